/** The edits to a line: a new take, a remade curve, a drawn stroke. */
import { signal } from "@preact/signals";
import { decodeText, encodeText, fileName } from "../../library/bytes";
import type { Bytes, Files, Options, Request } from "../../library/types";
import { readableSound } from "../../playback/sound";
import type { StrokePoint } from "../../ui/timeline/lane";
import { notify } from "../../workspace/notices";
import { select } from "../../workspace/selection";
import { files } from "../../workspace/state";
import { convert, edit, run, scratch, wholeWorkspace } from "../../workspace/verbs";

export interface Settings {
  style: "game" | "natural";
  gain: number;
  matchLoudness: boolean;
}

export const settings = signal<Settings>({ style: "game", gain: 1, matchLoudness: false });

interface DubbedLine {
  id: string;
  name: string;
  archive: string;
}

/** The last dub, kept so that a change of settings can make it again from the recordings themselves. */
let lastDub: { takes: Files; as?: string; result: Files } | undefined;

const curveOptions = (): Options => ({ style: settings.value.style, gain: settings.value.gain });

function dubRequest(takes: Files, options: Options): Request {
  return {
    verb: "dub",
    inputs: [wholeWorkspace.input, ...takes.keys()],
    output: wholeWorkspace.output,
    options: { ...curveOptions(), "match-loudness": settings.value.matchLoudness, ...options },
    attach: takes,
  };
}

async function applyDub(takes: Files, as?: string): Promise<DubbedLine[]> {
  const label = takes.size === 1 ? "Dub a line" : `Dub ${takes.size} lines`;
  const { report, text } = await edit(label, dubRequest(takes, { as, "skip-unmatched": takes.size > 1 }));
  lastDub = { takes, as, result: files.peek() };
  if (takes.size > 1) notify(text.replaceAll(scratch(""), ""), "report");
  return report.lines as DubbedLine[];
}

async function matchesByName(takes: Files): Promise<boolean> {
  const plan = run(dubRequest(takes, { "dry-run": true }));
  return plan.then(
    () => true,
    () => false,
  );
}

/** Each recording replaces the line that it is named after. A single one with another name replaces `shown`. */
export async function dub(recordings: readonly { path: string; bytes: Bytes }[], shown: string): Promise<void> {
  const takes = new Map<string, Bytes>();
  for (const { path, bytes } of recordings) {
    takes.set(scratch(recordings.length === 1 ? fileName(path) : path), await readableSound(bytes));
  }
  const byName = takes.size > 1 || (await matchesByName(takes));
  const lines = await applyDub(takes, byName ? undefined : shown);
  const [first] = lines;
  if (first && !lines.some(({ id }) => id === shown)) select({ file: first.archive, key: first.id });
}

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  settings.value = { ...settings.value, ...change };
  if (lastDub?.result === files.peek()) await applyDub(lastDub.takes, lastDub.as);
}

export const remakeCurve = (archive: string, id: string) =>
  edit("Remake a curve", {
    verb: "lipsync",
    inputs: [archive],
    output: archive,
    options: { select: id, ...curveOptions() },
  });

/** The stroke's height where it last passed a time, or nothing if it never did. */
function heightAt(stroke: readonly StrokePoint[], time: number, reach: number): number | undefined {
  let height: number | undefined;
  stroke.forEach((to, i) => {
    const from = stroke[i - 1] ?? to;
    if (time < Math.min(from.time, to.time) - reach || time > Math.max(from.time, to.time) + reach) return;
    const along = from.time === to.time ? 1 : Math.min(Math.max((time - from.time) / (to.time - from.time), 0), 1);
    height = from.height + along * (to.height - from.height);
  });
  return height;
}

/** Edits the curve's CSV, as a user of the command line would. */
export async function drawOnCurve(file: string, id: string, stroke: readonly StrokePoint[], rate: number) {
  const [header, ...rows] = decodeText(await convert([file], "csv", { select: id }))
    .trim()
    .split("\n");
  const drawn = rows.map((row) => {
    const [time] = row.split(",");
    const height = heightAt(stroke, Number(time), 0.5 / rate);
    return height === undefined ? row : [time, Math.round(255 * height)].join(",");
  });
  const csv = scratch("drawn.csv");
  const attach = new Map([[csv, encodeText([header, ...drawn].join("\n"))]]);
  return edit("Draw on a curve", {
    verb: "convert",
    inputs: [csv],
    output: file,
    options: { base: file, as: id },
    attach,
  });
}
