/** The edits to the line on stage, and the ways to take it away. */
import { signal } from "@preact/signals";
import { encodeJson, fileName, fileStem } from "../../library/bytes";
import { serial } from "../../library/serial";
import type { Files, PatchOperation } from "../../library/types";
import { isSound, readableSound } from "../../playback/sound";
import { notify } from "../../workspace/notices";
import { keepFiles, type DroppedFile } from "../../workspace/opening";
import { download } from "../../workspace/saving";
import { select } from "../../workspace/selection";
import { files } from "../../workspace/state";
import { convert, edit, patchDocument, readDocument, run, scratch } from "../../workspace/verbs";
import type { Head } from "./heads";
import { tableFile } from "./info";
import { folderOf, shownLine, type Line } from "./line";
import { findRecordings } from "./voices";

type Change = Partial<Pick<Line, "string" | "character" | "voice">>;

export const mood = signal<"neutral" | "angry" | "happy">("neutral");

/** Each edit looks the line up when its turn comes, since the one before may have given it a home. */
const inTurn = serial();

function unusedName(stem: string): string {
  let name = `${stem}.json`;
  for (let n = 2; files.peek().has(name); n++) name = `${stem}-${n}.json`;
  return name;
}

/** Where a draft's sheet is attached. Its voice is named from the same folder. */
const draftPath = ".draft.json";

function draftSheet({ string, character, voice }: Line): Files {
  const cues = [{ tick: 0, character, call: "set", string, voice }];
  return new Map([[draftPath, encodeJson({ schema: "troupe.face-cues/1", cues })]]);
}

async function patchFor({ info, list, index }: NonNullable<Line["home"]>, change: Change): Promise<PatchOperation[]> {
  const cue = info.cues?.[index];
  const voice = "voice" in change ? (change.voice ?? "").replace(folderOf(info.path), "") : undefined;
  if (cue) {
    const { tick, character = cue.character, string } = { ...change, tick: cue.tick };
    const call = string === undefined ? cue : { tick, call: "set", string };
    return [{ op: "replace", path: `/cues/${index}`, value: { ...call, character, voice: voice ?? cue.voice } }];
  }
  const base = list in (await readDocument<object>(info.path)) ? `/voices/${index}` : "";
  return Object.entries(change).map(([key, value]) => ({ op: "add", path: `${base}/${key}`, value }));
}

async function apply(label: string, change: Change): Promise<void> {
  const line = shownLine.peek();
  // A planned line's steps, length and ID are those of its own voice, so another voice begins another line.
  if (line.home && (line.home.list === "cues" || !("voice" in change))) {
    await patchDocument(label, line.home.info.path, await patchFor(line.home, change));
    return;
  }
  const file = unusedName("face");
  await edit(label, { verb: "convert", inputs: [draftPath], output: file, attach: draftSheet({ ...line, ...change }) });
  select({ file, key: "cues/0" });
}

export const changeLine = (label: string, change: Change): Promise<void> => inTurn(() => apply(label, change));

/** What is in the field while its edit is still on the way. */
export const typed = signal<string>();

export function typeString(string: string): Promise<void> {
  typed.value = string;
  return inTurn(async () => {
    try {
      if (typed.peek() === string) await apply("Type a face string", { string });
    } finally {
      if (typed.peek() === string) typed.value = undefined;
    }
  });
}

const planOptions = () => ({
  game: "sonic",
  character: shownLine.peek().character,
  mood: mood.peek(),
  table: tableFile.peek(),
});

async function plannedString(voice: string): Promise<string> {
  const { report } = await run({ verb: "lipsync", inputs: [voice], options: planOptions() });
  for (const { message } of report.findings ?? []) notify(message);
  return report.string as string;
}

export const generateString = (voice: string): Promise<void> =>
  inTurn(async () => apply("Make a string from the voice", { string: await plannedString(voice) }));

export const moveCue = (file: string, index: number, tick: number) =>
  patchDocument("Move a cue", file, [{ op: "replace", path: `/cues/${index}/tick`, value: tick }]);

async function planVoices(paths: string[]): Promise<void> {
  const file = unusedName("lines");
  await edit(`Make ${paths.length} faces`, { verb: "lipsync", inputs: paths, output: file, options: planOptions() });
  select({ file, key: "voices/0" });
}

/** One voice joins the line on stage, and gives a draft its string. Several become a table of lines. */
export async function takeVoices(dropped: DroppedFile[]): Promise<DroppedFile[]> {
  const sounds = dropped.filter(isSound);
  const { home } = shownLine.peek();
  const inSheet = sounds.length === 1 && home?.list === "cues";
  const folder = inSheet ? folderOf(home.info.path) : "";
  const voices = await Promise.all(
    sounds.map(async (file) => ({ ...file, path: folder + file.path, bytes: await readableSound(file.bytes) })),
  );
  const [first] = voices;
  if (!first) return dropped;

  // A recording that can't be read is refused here, before it can replace an open one.
  const attach = new Map(voices.map(({ path, bytes }) => [path, bytes]));
  await run({ verb: "info", inputs: [...attach.keys()], attach });
  await keepFiles(voices);
  await findRecordings();
  const voice = first.path;
  if (voices.length > 1) await planVoices([...attach.keys()]);
  else await changeLine("Add a voice", inSheet ? { voice } : { voice, string: await plannedString(voice) });
  return dropped.filter((file) => !isSound(file));
}

/** Brings the shape keys of a sculpted export back into the head's motion. */
export async function importSculpting({ inputs, motion }: Head, { path, bytes }: DroppedFile): Promise<void> {
  if (!motion) throw new Error("Shape keys go back into a head of your own. Open its .sa1mdl and .saanim first.");
  const scene = scratch(fileName(path));
  const { text } = await edit("Import shape keys", {
    verb: "convert",
    inputs: [scene, ...inputs],
    output: motion,
    options: { base: motion },
    attach: new Map([[scene, bytes]]),
  });
  notify(text);
}

/** Downloads the line's whole file as a C header or as JSON. */
export const downloadAs = (extension: "h" | "json"): Promise<void> =>
  inTurn(async () => {
    const line = shownLine.peek();
    const file = line.home?.info.path;
    const made = await convert([file ?? draftPath], extension, { table: tableFile.peek() }, draftSheet(line));
    download(`${fileStem(file ?? "face")}.${extension}`, made);
  });

export async function copyString(string: string): Promise<void> {
  await navigator.clipboard.writeText(string);
  notify(`Copied ${string}`);
}
