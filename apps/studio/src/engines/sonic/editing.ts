/** The edits to the line on stage, and the ways to take it away. */
import { fileName, fileStem, folderOf } from "../../library/paths";
import type { Files, PatchOperation } from "../../library/types";
import { edit, editNow, type Edit } from "../../workspace/edit";
import { tell } from "../../workspace/messages";
import { inTurn } from "../../workspace/queue";
import { exportFiles } from "../../workspace/saving";
import { select } from "../../workspace/selection";
import { files, openFile, type OpenFile } from "../../workspace/state";
import { conversion, convert } from "../../workspace/verbs";
import { faceInfos, tableFile } from "./info";
import { lineAt, sheetsBegun, shownLine, type Line } from "./line";
import { planFor, planOptions, stepsOf, stringFit } from "./planning";
import { prepareVoice } from "./voices";

/** New values for a line's members, by their paths within it. `undefined` removes one. */
type Members = Record<string, unknown>;

export function unusedPath(folder: string, name: string): string {
  let path = folder + name;
  for (let n = 2; files.peek().has(path); n++) path = folder + name.replace(/(\.[^.]*)?$/, `-${n}$1`);
  return path;
}

/** A sheet names its voice from its own folder. So a draft's sheet lies beside the voice. */
function draftSheet({ string, character, voice }: Line): [path: string, Files] {
  const cues = [{ tick: 0, character, call: "set", string, voice: voice && fileName(voice) }];
  const path = `${folderOf(voice ?? "")}.draft.json`;
  return [path, new Map([[path, new Blob([JSON.stringify({ schema: "troupe.face-cues/1", cues })])]])];
}

/** Writes a line as a new cue sheet, and goes on with that. */
export async function beginSheet(label: string, line: Line, series?: object): Promise<void> {
  const [draft, attach] = draftSheet(line);
  const place = { file: unusedPath(folderOf(draft), "face.json"), key: "cues/0" };
  const [begun, isOnStage] = [{ draft: line.id, place, isDone: false }, shownLine.peek().id === line.id];
  sheetsBegun.push(begun);
  await editNow(label, (change) => {
    change.series = series;
    return change.apply({ verb: "convert", inputs: [draft], output: place.file, attach });
  });
  begun.isDone = true;
  if (isOnStage) select(place);
}

/** The line that is on stage now, to be looked up again when an edit's turn comes. A draft may have a home by then. */
function lineOnStage(): () => Line {
  const [line, known] = [shownLine.peek(), sheetsBegun.filter(({ isDone }) => isDone)];
  return () => {
    const begun = sheetsBegun.findLast((each) => each.draft === line.id && !known.includes(each));
    const now = (begun && lineAt(begun.place)) ?? (line.place && lineAt(line.place));
    return now ?? { ...line, home: undefined, cue: undefined };
  };
}

async function setMembers(change: Edit, { info, list, index }: NonNullable<Line["home"]>, members: Members) {
  const json = await convert([info.path], "json");
  // A file with a single planned line has no list.
  const within = list in (JSON.parse(await json.text()) as object) ? `/${list}/${index}` : "";
  const patch = Object.entries(members).map(([key, value]): PatchOperation => {
    const path = `${within}/${key}`;
    return value === undefined ? { op: "remove", path } : { op: "add", path, value };
  });
  await change.patch(info.path, patch, {}, json);
}

/** Changes a line where it is kept, or else begins a sheet with it. */
async function changeLine(label: string, line: Line, members: Members, series?: object): Promise<void> {
  const { home } = line;
  if (!home) return beginSheet(label, { ...line, ...members }, series);
  await editNow(label, (change) => {
    change.series = series;
    return setMembers(change, home, members);
  });
}

/** The letters that are typed in one go: one step of undo, of which only the newest state needs to be made. */
let word: { string?: string } = {};

export const endWord = (): void => void (word = {});

export function typeString(string: string): Promise<void> {
  const [find, own] = [lineOnStage(), word];
  own.string = string;
  return inTurn(async () => {
    const line = find();
    if (own.string !== string || (line.cue && line.cue.call !== "set")) return;
    const fit = line.home?.list === "voices" ? await stringFit(line, string, line.character) : {};
    await changeLine("Type a face string", line, { string, ...fit }, own);
  });
}

function voiceOf({ voice }: Line): string {
  if (!voice)
    throw new Error("This is worked out from the line's voice, which is not open. Drop the voice here first.");
  return voice;
}

export function changeCharacter(character: string): Promise<void> {
  const [find, options] = [lineOnStage(), planOptions(character)];
  return inTurn(async () => {
    const line = find();
    // Each character has its own mouth shapes, so a planned line needs new steps.
    const planned = line.home?.list === "voices" && {
      ...stepsOf(await planFor(voiceOf(line), options)),
      ...(await stringFit(line, line.string, character)),
    };
    await changeLine("Change the character", line, { character, ...planned });
  });
}

export function generate(): Promise<void> {
  const [find, { mood }] = [lineOnStage(), planOptions("")];
  return inTurn(async () => {
    const line = find();
    const plan = await planFor(voiceOf(line), { ...planOptions(line.character), mood });
    const { string, steps, fit } = plan;
    const members =
      line.cue?.call === "steps" ? { steps } : line.home?.list === "voices" ? { string, steps, fit } : { string };
    await changeLine("Make a face from the voice", line, members);
  });
}

/** A recording from outside the sheet's folder is copied into it, and saved with it. */
export function giveCueVoice(home: NonNullable<Line["home"]>, path: string, { content, decoded }: OpenFile) {
  return editNow("Change the voice", (change) => {
    const folder = folderOf(home.info.path);
    const isInside = path.startsWith(folder) && files.peek().has(path);
    const inside = isInside ? path : unusedPath(folder, fileName(path));
    if (!isInside) change.put(inside, content, decoded);
    return setMembers(change, home, { voice: inside.slice(folder.length) });
  });
}

export function changeVoice(voice: string | undefined): Promise<unknown> {
  const find = lineOnStage();
  return inTurn(async () => {
    await prepareVoice(voice);
    const [line, file] = [find(), openFile.peek().get(voice ?? "")];
    // A planned line's steps, length and ID are those of its own voice, so another voice begins another line.
    if (line.home?.list !== "cues") return beginSheet("Change the voice", { ...line, voice });
    if (voice && file) return giveCueVoice(line.home, voice, file);
    return line.cue?.voice && changeLine("Remove the voice", line, { voice: undefined });
  });
}

export const moveCue = (file: string, index: number, ticks: number) =>
  edit("Move a cue", async (change) => {
    const cue = faceInfos.peek().find(({ path }) => path === file)?.cues?.[index];
    if (cue)
      await change.patch(file, [{ op: "replace", path: `/cues/${index}/tick`, value: Math.max(cue.tick + ticks, 0) }]);
  });

/** Downloads the line's whole file as a C header or as JSON. */
export function downloadAs(extension: "h" | "json"): Promise<void> {
  const find = lineOnStage();
  return exportFiles(() => {
    const line = find();
    const [file, attach] = line.home ? [line.home.info.path] : draftSheet(line);
    const name = `${line.home ? fileStem(file) : "face"}.${extension}`;
    return conversion([file], name, { table: extension === "h" && tableFile.peek() }, attach);
  });
}

export function copyString(): Promise<void> {
  const find = lineOnStage();
  return inTurn(async () => {
    const { string } = find();
    await navigator.clipboard.writeText(string);
    tell(`Copied ${string}`);
  });
}
