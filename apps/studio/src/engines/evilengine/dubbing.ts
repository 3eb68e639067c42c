/** New takes for lines, and making a line again with other settings. */
import { signal } from "@preact/signals";
import {
  boothFitting,
  dubLabel,
  isSideFile,
  ownTakes,
  readableTakes,
  type Fitting,
  type Settings,
} from "../../dubbing/takes";
import { runOn } from "../../library/client";
import { fileStem } from "../../library/paths";
import type { Files, Options, Request } from "../../library/types";
import { isSound } from "../../playback/sound";
import { edit, editNow, type Edit } from "../../workspace/edit";
import { messageOf } from "../../workspace/messages";
import { inTurn } from "../../workspace/queue";
import { readFiles } from "../../workspace/reading";
import { select, selected } from "../../workspace/selection";
import { asOpened, files, openFile } from "../../workspace/state";
import { asFolder, convert, run, scratch, withoutScratch } from "../../workspace/verbs";
import type { Drop, DroppedFile, Place } from "../view";
import { reportDub, type DubbedLine, type DubReport } from "./dub-report";
import { archives, loadedWith } from "./levels";
import { findLine, soundsWhere, type Line } from "./lines";
import { keepNote, noteOf, notesIn } from "./notes";

/** For lines that have no take yet. */
export const usualFitting = signal<Fitting>({ matchLoudness: false });

export function settingsOf(line: Line | undefined): Settings {
  const note = line && noteOf(line);
  const { trim, fit, matchLoudness } = note?.take ? note : usualFitting.value;
  return { style: note?.style ?? "game", gain: note?.gain ?? 1, trim, fit, matchLoudness };
}

/** The archives that a change to one line may reach. */
function filesAround({ name, sound, curveFile }: Line): string[] {
  if (!sound)
    throw new Error(`The open files have a curve for ${name}, but not its sound. Open the archive that has the sound.`);
  const all = [sound.file, ...loadedWith(sound.file), curveFile ?? sound.file];
  return [...new Set(all)].filter((path) => archives.peek().includes(path));
}

function dubRequest(open: Files, game: readonly string[], takes: Files, options: Options): Request {
  return {
    verb: "dub",
    inputs: [scratch("game"), scratch("takes")],
    output: scratch("dubbed"),
    options,
    attach: new Map([...asFolder("game", game, open), ...asFolder("takes", takes.keys(), takes)]),
  };
}

function reportIn(json: unknown): DubReport {
  const { lines, undubbed, not_chosen, side_files } = json as DubReport;
  return {
    lines: lines.map((line) => ({ ...line, archive: withoutScratch(line.archive), take: withoutScratch(line.take) })),
    undubbed: undubbed.map((line) => ({ ...line, archive: withoutScratch(line.archive) })),
    not_chosen: not_chosen.map(({ take }) => ({ take: withoutScratch(take) })),
    side_files: side_files.map(withoutScratch),
  };
}

async function oldSound({ id, archive }: DubbedLine): Promise<Blob> {
  return convert([scratch("opened", archive)], "wav", { select: id }, asFolder("opened", [archive], asOpened.peek()));
}

/** A take is matched with the game's own line, and never with an earlier take. So that line goes back in first. */
async function putOldSoundsBack(change: Edit, game: readonly string[], takes: Files, options: Options): Promise<void> {
  if (game.every((path) => Object.keys(notesIn(path)).length === 0)) return;
  const plan = await runOn(change.files, dubRequest(change.files, game, takes, { ...options, "dry-run": true }));
  const old = new Map<string, Blob>();
  for (const line of reportIn(plan.report).lines) {
    if (notesIn(line.archive)[line.id]?.take) old.set(`${line.archive}/${line.id}.wav`, await oldSound(line));
  }
  if (old.size === 0) return;
  const { outputs } = await runOn(change.files, dubRequest(change.files, game, old, {}));
  for (const [path, content] of outputs) change.put(withoutScratch(path), content);
}

/** Each take goes to the line that it is named after, or to the line `as`. */
async function dubInto(change: Edit, game: readonly string[], takes: Files, settings: Settings, as?: string) {
  const matching: Options = { as, "skip-unmatched": takes.size > 1, pick: "newest" };
  const { style, gain, trim, fit, matchLoudness } = settings;
  const readable = await readableTakes(takes);
  if (matchLoudness) await putOldSoundsBack(change, game, readable, matching);
  const options = { ...matching, style, gain, trim, fit, "match-loudness": matchLoudness };
  const report = reportIn((await change.apply(dubRequest(change.files, game, readable, options))).report);
  const takeOf = ownTakes(takes);
  for (const line of report.lines.filter(({ kind }) => kind !== "cutscene")) {
    keepNote(change, line.archive, line.id, { ...settings, take: await takeOf(line) });
  }
  return report;
}

/** Dubs as one step, and says what it did. */
async function dub(game: readonly string[], takes: Files, settings: Settings, as?: string): Promise<DubReport> {
  let report: DubReport = { lines: [], undubbed: [], not_chosen: [], side_files: [] };
  await editNow("Dub", async (change) => {
    report = await dubInto(change, game, takes, settings, as);
    change.label = dubLabel(report.lines);
  });
  reportDub(report);
  return report;
}

export async function dubFromMicrophone(place: Place, take: Blob): Promise<void> {
  const line = findLine(place);
  await dub(filesAround(line), new Map([[`${line.name}.wav`.replaceAll("/", "_"), take]]), settingsOf(line), line.id);
}

export const dubFromBooth = (takes: Files): Promise<unknown> =>
  inTurn(() => dub(archives.peek(), takes, { ...settingsOf(undefined), ...boothFitting }));

/** The ID of the line that the library finds in a take's name, or nothing if it finds none. */
async function idNamedBy(take: Files): Promise<string | undefined> {
  // Asking reads every archive, which a take with just the name of a known line doesn't need.
  const title = fileStem([...take.keys()].join()).toLowerCase();
  const exact = new Set(soundsWhere(({ name }) => name.toLowerCase() === title).map(({ id }) => id));
  if (exact.size === 1) return [...exact][0];
  try {
    const { report } = await run(
      dubRequest(files.peek(), archives.peek(), await readableTakes(take), { "dry-run": true }),
    );
    return reportIn(report).lines[0]?.id;
  } catch (error) {
    if (messageOf(error).includes(" has no sound ")) return undefined;
    throw error;
  }
}

/** The line for one loose recording: that of its name, the nearest first; or else the one on show. */
async function lineFor(take: Files, shown: Line | undefined): Promise<Line | undefined> {
  const named = await idNamedBy(take);
  if (named === undefined) return shown;
  const copies = () => soundsWhere(({ id }) => id === named);
  if (copies().length === 0) await readFiles(archives.peek());
  const found = copies();
  const sound = found.find(({ file }) => file === shown?.sound?.file) ?? (found.length === 1 ? found[0] : undefined);
  return sound && findLine({ file: sound.file, key: sound.id });
}

/** Only a recording that is dropped all by itself may have any name. A take in a folder must be named after its line. */
export async function acceptTakes({ files: dropped, game, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  const first = dropped.find(isSound);
  const isForArchives = isAlone ? archives.peek().length > 0 : game.some((path) => archives.peek().includes(path));
  if (!first || !isForArchives) return dropped;

  const onShow = shown && findLine(shown);
  const sent = dropped.filter((file) => isSound(file) || isSideFile(file.path));
  const takes = new Map(sent.map(({ path, content }) => [path, content]));
  const before = selected.peek()?.id;
  const line = isAlone && takes.size === 1 && !first.path.includes("/") ? await lineFor(takes, onShow) : undefined;
  const { lines, side_files } = await dub(
    line ? filesAround(line) : archives.peek(),
    takes,
    settingsOf(onShow),
    line?.id,
  );
  const dubbed = lines.map(({ archive, id, name, kind }) => ({ file: archive, key: kind === "cutscene" ? name : id }));
  const isOnShow = dubbed.some(({ file, key }) => key === shown?.key && file === onShow?.sound?.file);
  if (dubbed[0] && !isOnShow && selected.peek()?.id === before) select(dubbed[0]);
  return dropped.filter((file) => !isSound(file) && !side_files.includes(file.path));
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
    else if (Object.keys(changes).every((key) => key === "style" || key === "gain"))
      await remakeCurve(change, line, settings);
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
