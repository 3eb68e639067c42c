/** What the library plans from a voice, and how a table of lines is kept true to it. */
import { signal } from "@preact/signals";
import type { Options } from "../../library/types";
import { reportFindings } from "../../workspace/messages";
import { run } from "../../workspace/verbs";
import { spell, tableFile, type Steps } from "./info";
import type { Line } from "./line";
import { prepareVoice } from "./voices";

export const mood = signal<"neutral" | "angry" | "happy">("neutral");

export interface Plan {
  string: string;
  steps: Steps;
  fit: Record<string, number | undefined>;
}

export const planOptions = (character: string): Options => ({
  game: "sonic",
  character,
  mood: mood.peek(),
  table: tableFile.peek(),
});

/** With `face`, the plan's fit also scores that string. */
export async function planFor(voice: string, options: Options): Promise<Plan> {
  await prepareVoice(voice);
  const { report } = await run({ verb: "lipsync", inputs: [voice], options });
  if (options.face === undefined) reportFindings(report.findings ?? []);
  return report as unknown as Plan;
}

/** A string's length, and how closely it follows the line's voice. Without the voice, nothing can be claimed. */
export async function stringFit({ voice }: Line, string: string, character: string): Promise<Record<string, number>> {
  const { ticks = 0, faults = [] } = await spell(string, character);
  const isPlayable = string !== "" && faults.every(({ severity }) => severity !== "error");
  const options = { game: "sonic", character, face: string, table: tableFile.peek() };
  const { given_r: r = 0 } = voice && isPlayable ? (await planFor(voice, options)).fit : {};
  return { "fit/string_ticks": ticks, "fit/string_r": r };
}

/** The members of a line that hold its steps. */
export const stepsOf = ({ steps, fit }: Plan): Record<string, unknown> => ({
  steps,
  "fit/steps_ticks": fit.steps_ticks,
  "fit/steps_r": fit.steps_r,
});
