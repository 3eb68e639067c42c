/** Voices and sculpted heads that are dropped on the page. */
import { commonFolder, fileName, folderOf } from "../../library/paths";
import { isSound } from "../../playback/sound";
import { editNow } from "../../workspace/edit";
import { tell } from "../../workspace/messages";
import { keepFiles } from "../../workspace/opening";
import { select } from "../../workspace/selection";
import { gameFiles, openFile } from "../../workspace/state";
import { asFolder, scratch } from "../../workspace/verbs";
import { readVoices } from "../../workspace/voices";
import { counted, listed } from "../../workspace/wording";
import type { Drop, DroppedFile } from "../view";
import { voicesOf } from "./checks";
import { beginSheet, giveCueVoice, unusedPath } from "./editing";
import { headsIn, performer, type Head } from "./heads";
import { faceInfos } from "./info";
import { lineAt, shownLine, type Line } from "./line";
import { planFor, planOptions } from "./planning";
import { prepareVoice, recordings } from "./voices";

/** Puts recordings where the open sheets expect them, since a file that is dropped on its own has lost its folder. */
async function fillGaps(dropped: readonly DroppedFile[]): Promise<DroppedFile[]> {
  const named = [...new Set(faceInfos.peek().flatMap(voicesOf))];
  const open = recordings
    .peek()
    .flatMap((path) => ({ content: new Blob(), format: "", engine: "", ...openFile.peek().get(path), path }));
  const candidates = [...dropped.filter(isSound), ...open.filter(({ path }) => !named.includes(path))];
  const fills = named
    .filter((path) => !openFile.peek().has(path))
    .flatMap((path) => {
      const file =
        candidates.find((each) => path.endsWith(each.path)) ??
        candidates.find((each) => fileName(each.path) === fileName(path));
      return file && fileName(file.path) === fileName(path) ? { file, path } : [];
    });
  if (fills.length > 0) {
    keepFiles(await readVoices(fills.map(({ file, path }) => ({ ...file, path }))));
    tell(`Found the missing ${listed(fills.map(({ path }) => fileName(path)))}.`);
  }
  for (const path of named) await prepareVoice(path);
  return fills.map(({ file }) => file);
}

async function planVoices(paths: readonly string[], character: string): Promise<void> {
  const folder = commonFolder(paths);
  const file = unusedPath(folder, "lines.json");
  const [inputs, attach] = [[scratch("voices", folder)], asFolder("voices", paths)];
  await editNow(`Make ${counted(paths.length, "face")}`, (change) =>
    change.apply({ verb: "lipsync", inputs, output: file, options: planOptions(character), attach }),
  );
  select({ file, key: "voices/0" });
}

/** One voice joins the line on stage, and gives a draft its string. Several become a table of lines. */
async function takeVoices(line: Line, sounds: readonly DroppedFile[]): Promise<void> {
  const voices = await readVoices(sounds);
  const [first, another] = voices;
  const sheet = line.home?.list === "cues" && !another ? line.home : undefined;
  if (!first) return;
  if (!sheet || folderOf(sheet.info.path) === "") keepFiles(voices);
  if (another)
    return planVoices(
      voices.map(({ path }) => path),
      line.character,
    );
  if (sheet) return void (await giveCueVoice(sheet, first.path, first));
  const { string } = await planFor(first.path, planOptions(line.character));
  await beginSheet("Add a voice", { ...line, voice: first.path, string });
}

/** Brings the shape keys of a sculpted export back into the head's motion. */
async function importSculpting(
  { inputs, motion }: Head,
  scene: string,
  dropped: readonly DroppedFile[],
): Promise<void> {
  if (!motion) {
    throw new Error(
      "Shape keys go back into a head of your own. Open its .sa1mdl and .saanim first. " +
        `If ${fileName(scene)} is an avatar, close the open files and drop it before its recording.`,
    );
  }
  const attach = new Map(dropped.map(({ path, content }) => [scratch("dropped", path), content]));
  let moved: { expression: number }[] = [];
  await editNow("Import shape keys", async (change) => {
    const request = {
      inputs: [scratch("dropped", scene), ...inputs],
      output: motion,
      options: { base: motion },
      attach,
    };
    moved = ((await change.apply({ verb: "convert", ...request })).report.moved ?? []) as typeof moved;
  });
  const expressions = listed(
    moved.map(({ expression }) => String(expression)),
    20,
  );
  tell(
    moved.length > 0
      ? `The import changed these expressions of ${motion}: ${expressions}.`
      : "The import changed no expression.",
  );
}

export async function acceptDrop({ files, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  const used = await fillGaps(files);
  const left = files.filter((file) => !used.includes(file));
  if (!isAlone) await prepareVoice(shown && shownLine.peek().voice);
  // On the empty page, a voice begins a face.
  if (!isAlone || used.length > 0 || (!shown && gameFiles.peek().length > 0)) return left;

  const line = (shown && lineAt(shown)) ?? shownLine.peek();
  // A VRM file is an avatar, and never a sculpted head.
  const scene = shown && left.find(({ format, path }) => format === "gltf" && !/\.vrm$/i.test(path));
  if (scene) await importSculpting(performer(headsIn(faceInfos.peek()), line.character, shown), scene.path, left);
  await takeVoices(line, left.filter(isSound));
  return scene ? [] : left.filter((file) => !isSound(file));
}
