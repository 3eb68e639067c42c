/** Takes going into the mod, and making a line again with other settings. */
import { computed, signal } from "@preact/signals";
import { dubLabel, ownTakes, readableTakes, type Fitting, type Settings, type UsedTake } from "../../../dubbing/takes";
import { runOn } from "../../../library/client";
import type { Files, Finding, Options, Request } from "../../../library/types";
import { edit, editNow, type Edit } from "../../../workspace/edit";
import { reportFindings, tell, warn } from "../../../workspace/messages";
import { stored } from "../../../workspace/state";
import { asFolder, scratch, withoutScratch } from "../../../workspace/verbs";
import { listed } from "../../../workspace/wording";
import type { Place } from "../../view";
import { game, isWma, language } from "./game";
import { voiceAt, voices } from "./lines";
import { dubbedLines, modFolder, nameOfMod, noteOf, type DubbedLine, type Direction, type LineNote } from "./mod";

/** What `troupe dub --json` says. */
export interface DubReport {
  lines: (DubbedLine & UsedTake)[];
  not_chosen: { take: string }[];
  /** The labels and work lists that were followed. */
  side_files: string[];
  findings: Finding[];
}

/** For lines that have no take yet. These are the command line's defaults. */
export const usualFitting = signal<Fitting>({ trim: false, fit: false, matchLoudness: true });

export const canMatchLoudness = computed(
  () => game.value?.script?.lines.some((line) => line.source !== "" && !isWma(line)) ?? false,
);

export function settingsOf(name: string | undefined): Settings {
  const line = dubbedLines.value.get(name ?? "");
  const note = noteOf(line);
  const asItIs: Fitting = { matchLoudness: false };
  const { trim, fit, matchLoudness } = note?.take ? note : line ? asItIs : usualFitting.value;
  return { style: note?.style ?? "game", gain: note?.gain ?? 1, trim, fit, matchLoudness };
}

/** Runs `dub` into the mod. Its findings are left to the caller. */
async function runDub(change: Edit, request: Pick<Request, "inputs" | "options" | "attach">): Promise<DubReport> {
  const options = { game: "sonic", to: "mod", voices: language.peek(), ...request.options };
  const output = modFolder.peek().slice(0, -1);
  const { outputs, report } = await runOn(change.files, { ...request, verb: "dub", output, options });
  for (const [path, content] of outputs) change.put(path, content);
  return report as unknown as DubReport;
}

/** A finding on a take stays with its line, since the take is no open file. All others become messages. */
async function keepNotes(change: Edit, report: DubReport, settings: Settings, takes: Files): Promise<void> {
  const takeOf = ownTakes(takes);
  const left = new Set(report.findings);
  for (const line of report.lines) {
    const own = line.label_start === null ? report.findings.filter(({ file }) => file === line.take) : [];
    for (const finding of own) left.delete(finding);
    const findings = own.map((finding) => ({ ...finding, file: line.file }));
    const take = await takeOf({ ...line, take: withoutScratch(line.take) });
    const earlier = take ? undefined : noteOf(dubbedLines.peek().get(line.name));
    change.note(line.file, "line", { ...earlier, ...(take && { ...settings, take }), ...mouthOf(settings), findings });
  }
  reportFindings([...left]);
}

const mouthOf = ({ style, gain }: Settings): Pick<LineNote, "style" | "gain"> => ({ style, gain });

/** The library opens every voice of a game, and there are thousands. For one line it is shown only that line's. */
function gameFor(open: Files, line: string | undefined): { inputs: string[]; attach: Files } {
  const [program, source = ""] = [game.peek()?.path, voices.peek().get(line ?? "")?.source];
  if (program === undefined) return { inputs: [], attach: new Map() };
  if (!open.has(source)) return { inputs: [program], attach: new Map() };
  return { inputs: [scratch("game", program)], attach: asFolder("game", [program, source], open) };
}

/** Each take goes to the line that it is named after, or to the line `as`. */
async function dubInto(change: Edit, takes: Files, settings: Settings, as?: string, direction?: Partial<Direction>) {
  const { inputs, attach } = gameFor(change.files, as);
  const options: Options = {
    ...{ as, pick: "newest", "skip-unmatched": takes.size > 1, ...mouthOf(settings), ...direction },
    trim: settings.trim,
    fit: inputs.length > 0 && settings.fit,
    "keep-loudness": !(settings.matchLoudness && canMatchLoudness.peek()),
  };
  const report = await runDub(change, {
    inputs: [...inputs, scratch("takes")],
    options,
    attach: new Map([...attach, ...asFolder("takes", takes.keys(), await readableTakes(takes))]),
  });
  await keepNotes(change, report, settings, takes);
  return report;
}

function reportDub({ lines, not_chosen }: DubReport): void {
  const names = lines.map(({ name }) => name).sort();
  tell(
    names.length > 0 ? `Dubbed ${listed(names)} in the mod ${nameOfMod(modFolder.peek())}.` : "No line was dubbed.",
    {
      Dubbed: lines.length > 1 ? lines.map(({ name, take }) => `${name}, from ${withoutScratch(take)}`) : [],
      "Takes that were not chosen": not_chosen.map(({ take }) => withoutScratch(take)),
    },
  );
}

/** Makes one step of what `make` does, and says what that was. Call it from a task of the queue. */
async function dubStep(make: (change: Edit) => Promise<DubReport>): Promise<DubReport> {
  let report: DubReport = { lines: [], not_chosen: [], side_files: [], findings: [] };
  await editNow("Dub", async (change) => {
    report = await make(change);
    change.label = dubLabel(report.lines);
  });
  reportDub(report);
  return report;
}

export const dub = (takes: Files, settings: Settings, as?: string): Promise<DubReport> =>
  dubStep((change) => dubInto(change, takes, settings, as));

export async function dubFromMicrophone(place: Place, take: Blob): Promise<void> {
  const { name = "" } = voiceAt(place) ?? {};
  await dub(new Map([[`${name}.wav`, take]]), settingsOf(name), name);
}

/** Plans mouths for voices that a mod has already. They stay byte for byte. */
async function planMouths(change: Edit, from: string, settings: Settings, options: Options): Promise<DubReport> {
  const report = await runDub(change, { inputs: [from.slice(0, -1)], options: { ...mouthOf(settings), ...options } });
  await keepNotes(change, report, settings, new Map());
  return report;
}

export const giveMouths = (voiceMod: string): Promise<DubReport> =>
  dubStep((change) => planMouths(change, voiceMod, settingsOf(undefined), { "skip-unmatched": true }));

/** Makes a line again: from its take if that is at hand, and else from the voice that the mod has. */
export const remake = (name: string, what: string, changes: Partial<Settings & Direction>) =>
  edit(`${what} of ${name}`, async (change) => {
    const line = dubbedLines.peek().get(name);
    if (!line) return;
    const { policy, mood, ...others } = changes;
    const settings = { ...settingsOf(name), ...others };
    const isFitted = [settings.trim, settings.fit, settings.matchLoudness].includes(true);
    const take = noteOf(line)?.take ?? (isFitted ? change.files.get(line.file) : undefined);
    if (take) await dubInto(change, new Map([[`${name}.wav`, take]]), settings, name, { policy, mood });
    else await planMouths(change, modFolder.peek(), settings, { select: name, policy, mood });
  });

export const removeTake = (name: string) =>
  edit(`Take ${name} out of the mod`, async (change) => {
    const line = dubbedLines.peek().get(name);
    if (!line) return;
    change.remove(line.file);
    const attach = new Map([[scratch("takes", "takes.csv"), new Blob([`name,take\n${name},original\n`])]]);
    await runDub(change, { inputs: [scratch("takes")], attach });
    if (stored.peek().has(line.file))
      warn(`The studio deletes no file. In the mod that you saved, delete ${line.file}.`);
  });
