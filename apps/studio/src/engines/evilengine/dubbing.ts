/** New takes for lines, and making a line again with other settings. */
import { signal } from "@preact/signals";
import { runOn } from "../../library/client";
import { fileName, fileStem, withoutExtension } from "../../library/paths";
import type { Files, Options, Request } from "../../library/types";
import { isSound, readableSound } from "../../playback/sound";
import { edit, editNow, type Edit } from "../../workspace/edit";
import { readFiles } from "../../workspace/reading";
import { select, selected } from "../../workspace/selection";
import { asOpened, openFile } from "../../workspace/state";
import { asFolder, convert, scratch, withoutScratch } from "../../workspace/verbs";
import type { Drop, DroppedFile, Place } from "../view";
import { dubLabel, reportDub, type DubbedLine, type DubReport } from "./dub-report";
import { archives, loadedWith } from "./levels";
import { findLine, soundsWhere, type Line } from "./lines";
import { keepNote, noteOf, notesIn, type Settings } from "./notes";

/** For lines that have no take yet. */
export const matchesLoudness = signal(false);

export function settingsOf(line: Line | undefined): Settings {
  const { style = "game", gain = 1, take, matchLoudness = false } = (line && noteOf(line)) ?? {};
  return { style, gain, matchLoudness: take ? matchLoudness : matchesLoudness.value };
}

/** The archives that a change to one line may reach. */
function filesAround({ name, sound, curveFile }: Line): string[] {
  if (!sound)
    throw new Error(`The open files have a curve for ${name}, but not its sound. Open the archive that has the sound.`);
  const all = [sound.file, ...loadedWith(sound.file), curveFile ?? sound.file];
  return [...new Set(all)].filter((path) => archives.peek().includes(path));
}

function dubRequest(change: Edit, game: readonly string[], takes: Files, options: Options): Request {
  return {
    verb: "dub",
    inputs: [scratch("game"), scratch("takes")],
    output: scratch("dubbed"),
    options,
    attach: new Map([...asFolder("game", game, change.files), ...asFolder("takes", takes.keys(), takes)]),
  };
}

function reportIn(json: unknown): DubReport {
  const { lines, undubbed } = json as DubReport;
  return {
    lines: lines.map((line) => ({ ...line, archive: withoutScratch(line.archive), take: withoutScratch(line.take) })),
    undubbed: undubbed.map((line) => ({ ...line, archive: withoutScratch(line.archive) })),
  };
}

async function oldSound({ id, archive }: DubbedLine): Promise<Blob> {
  return convert([scratch("opened", archive)], "wav", { select: id }, asFolder("opened", [archive], asOpened.peek()));
}

/** A take is matched with the game's own line, and never with an earlier take. So that line goes back in first. */
async function putOldSoundsBack(change: Edit, game: readonly string[], takes: Files, options: Options): Promise<void> {
  if (game.every((path) => Object.keys(notesIn(path)).length === 0)) return;
  const plan = await runOn(change.files, dubRequest(change, game, takes, { ...options, "dry-run": true }));
  const old = new Map<string, Blob>();
  for (const line of reportIn(plan.report).lines) {
    if (notesIn(line.archive)[line.id]?.take) old.set(`${line.archive}/${line.id}.wav`, await oldSound(line));
  }
  if (old.size === 0) return;
  const { outputs } = await runOn(change.files, dubRequest(change, game, old, {}));
  for (const [path, content] of outputs) change.put(withoutScratch(path), content);
}

/** Each take goes to the line that it is named after, or to the line `as`. */
async function dubInto(change: Edit, game: readonly string[], takes: Files, settings: Settings, as?: string) {
  const matching: Options = { as, "skip-unmatched": takes.size > 1 };
  const { style, gain, matchLoudness } = settings;
  const readable = new Map<string, Blob>();
  for (const [path, take] of takes) readable.set(path, await readableSound(take));
  if (matchLoudness) await putOldSoundsBack(change, game, readable, matching);
  const options = { ...matching, style, gain, "match-loudness": matchLoudness };
  const report = reportIn((await change.apply(dubRequest(change, game, readable, options))).report);
  for (const { archive, id, take } of report.lines)
    keepNote(change, archive, id, { ...settings, take: takes.get(take) });
  return report;
}

/** Dubs as one step, with the settings of the line that was on show, and says what it did. */
async function dub(game: readonly string[], takes: Files, shown: Line | undefined, as?: string): Promise<DubbedLine[]> {
  let report: DubReport = { lines: [], undubbed: [] };
  await editNow("Dub", async (change) => {
    report = await dubInto(change, game, takes, settingsOf(shown), as);
    change.label = dubLabel(report.lines);
  });
  reportDub(report);
  return report.lines;
}

export async function dubFromMicrophone(place: Place, take: Blob): Promise<void> {
  const line = findLine(place);
  await dub(filesAround(line), new Map([[`${line.name}.wav`.replaceAll("/", "_"), take]]), line, line.id);
}

/** The line for one loose recording: that of its name, the nearest first; or else the one on show. */
async function lineFor(path: string, shown: Line | undefined): Promise<Line | undefined> {
  const words = [fileName(path), fileStem(path), withoutExtension(fileStem(path))].map((word) =>
    word.trim().toLowerCase(),
  );
  const named = () => soundsWhere(({ id, name }) => [id, name].some((word) => words.includes(word.toLowerCase())));
  if (named().length === 0) await readFiles(archives.peek());
  const found = named();
  if (found.length === 0) return shown;
  const sound = found.find(({ file }) => file === shown?.sound?.file) ?? (found.length === 1 ? found[0] : undefined);
  return sound && findLine({ file: sound.file, key: sound.id });
}

/** Only a recording that is dropped all by itself may have any name. A take in a folder must be named after its line. */
export async function acceptTakes({ files, game, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  const recordings = files.filter(isSound);
  const [first, another] = recordings;
  const isForArchives = isAlone ? archives.peek().length > 0 : game.some((path) => archives.peek().includes(path));
  if (!first || !isForArchives) return files;

  const onShow = shown && findLine(shown);
  const takes = new Map(recordings.map(({ path, content }) => [path, content]));
  const line = isAlone && !another && !first.path.includes("/") ? await lineFor(first.path, onShow) : undefined;
  const before = selected.peek()?.id;
  const lines = await (line ? dub(filesAround(line), takes, onShow, line.id) : dub(archives.peek(), takes, onShow));
  const isOnShow = lines.some(({ id, archive }) => id === shown?.key && archive === onShow?.sound?.file);
  const [dubbed] = lines;
  if (dubbed && !isOnShow && selected.peek()?.id === before) select({ file: dubbed.archive, key: dubbed.id });
  return files.filter((file) => !isSound(file));
}

async function remakeCurve(change: Edit, line: Line, settings: Settings): Promise<void> {
  const game = filesAround(line);
  const options = { select: line.id, style: settings.style, gain: settings.gain };
  const attach = asFolder("game", game, change.files);
  await change.apply({ verb: "lipsync", inputs: [scratch("game")], output: scratch("remade"), options, attach });
  keepNote(change, line.sound?.file ?? "", line.id, { ...settings, take: noteOf(line)?.take });
}

/** Makes a line again: from its take if it has one, and else only its curve, from the game's sound. */
export const remake = (place: Place, what: string, changes: Partial<Settings> = {}) =>
  edit(what, async (change) => {
    const line = findLine(place);
    const [take, settings] = [noteOf(line)?.take, { ...settingsOf(line), ...changes }];
    change.label = `${what} of ${line.name}`;
    if (take) await dubInto(change, filesAround(line), new Map([[`${line.id}.wav`, take]]), settings, line.id);
    else if (changes.matchLoudness === undefined) await remakeCurve(change, line, settings);
  });

/** Makes every dubbed line again, with the settings of this one. */
export const applyToAllTakes = (place: Place) =>
  edit("Use one line's settings for all takes", async (change) => {
    const settings = settingsOf(findLine(place));
    const takes = [...openFile.peek().keys()].flatMap((path) =>
      Object.entries(notesIn(path)).flatMap(([id, note]) =>
        note?.take ? [[`${path}/${id}.wav`, note.take] as const] : [],
      ),
    );
    await dubInto(change, archives.peek(), new Map(takes), settings);
  });
