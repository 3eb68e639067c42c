/** A character's way to glTF and back. */
import { fileName, folderOf } from "../../library/paths";
import type { Files, Options } from "../../library/types";
import { editNow, type Edit } from "../../workspace/edit";
import { tell } from "../../workspace/messages";
import { select } from "../../workspace/selection";
import { exportFiles } from "../../workspace/saving";
import { files, pathsWhere } from "../../workspace/state";
import { conversion, run, scratch } from "../../workspace/verbs";
import { listed } from "../../workspace/wording";
import type { Drop, DroppedFile } from "../view";
import {
  detailsOf,
  inputsFor,
  isAnimation,
  isBody,
  openAssets,
  shortName,
  type Asset,
  type BodyDetails,
} from "./assets";
import { assetAt, bodyOnStage, loadSkeleton } from "./cast";
import { isLevel } from "./levels";
import { noteChanges } from "./packaging";

/** The character with all its animations, and with the one in view even if its list lacks that; or both sides of a throw. */
export const exportGltf = (body: Asset, animation: Asset | undefined, lod: number, victim: boolean) =>
  exportFiles(() => {
    const shown = victim && animation ? animation : body;
    const names = [...new Set([body.name, shown.name])];
    return conversion(inputsFor(body, animation), `${fileName(shortName(shown))}.glb`, { select: names, lod, victim });
  });

/** The open loose files by their names, whatever their folders. Of two with one name, the nearer to the body counts. */
function looseFiles(body: Asset): Map<string, string> {
  const nearness = (path: string): number => Array.from(path).findIndex((letter, i) => letter !== body.file[i]) >>> 0;
  const paths = pathsWhere((file) => file.engine === "oni" && !isLevel(file));
  return new Map(paths.sort((a, b) => nearness(a) - nearness(b)).map((path) => [fileName(path), path]));
}

/** What the scene has replaces its namesake. Returns the animations that got new motion. */
async function importScene(
  change: Edit,
  body: Asset,
  scene: string,
  attach: Files,
  options?: Options,
): Promise<string[]> {
  const loose = looseFiles(body);
  const base = [...loose].map(([name, path]) => [scratch("base", name), change.files.get(path) ?? new Blob()] as const);
  // A new file goes where the others of its type are.
  const folderFor = (name: string) =>
    folderOf([...loose].find(([other]) => other.startsWith(name.slice(0, 4)))?.[1] ?? body.file);
  const { report } = await change.apply(
    {
      verb: "convert",
      inputs: [scene],
      output: body.inLevel ? body.file : scratch("imported"),
      options: { game: "oni", base: body.inLevel ? body.file : scratch("base"), ...options },
      attach: new Map([...attach, ...(body.inLevel ? [] : base)]),
    },
    (output) => (body.inLevel ? output : (loose.get(output) ?? folderFor(output) + output)),
  );
  noteChanges(change, body, report);
  const animations = (report.animations ?? []) as { name: string; changed?: boolean }[];
  return animations.filter(({ changed = true }) => changed).map(({ name }) => name);
}

function movedBones(before: BodyDetails | undefined, after: BodyDetails | undefined): string[] {
  const isMoved = (now: number[], i: number) =>
    now.some((value, axis) => Math.abs(value - (before?.bones[i]?.translation[axis] ?? NaN)) > 1e-4);
  return after?.bones.filter(({ translation }, i) => isMoved(translation, i)).map(({ name }) => name) ?? [];
}

async function importScenes(body: Asset, scenes: readonly DroppedFile[], attach: Map<string, Blob>): Promise<void> {
  const [before, known] = [await loadSkeleton(body), files.peek()];
  const moves: string[] = [];
  const changed = await editNow(`Import ${listed(scenes.map(({ path }) => fileName(path)))}`, async (change) => {
    for (const { path, content } of scenes) {
      // Blender leaves out troupe's notes unless it is asked. The body then goes by the name of the file.
      const named = scratch("dropped", `${folderOf(path)}${encodeURIComponent((before?.owner ?? body).name)}.glb`);
      const isRenamed = scenes.length === 1;
      moves.push(
        ...(await importScene(change, body, isRenamed ? named : scratch("dropped", path), attach.set(named, content))),
      );
    }
  });
  const bones = movedBones(before?.details, (await loadSkeleton(body))?.details);
  const [old, added] = [changed.filter((path) => known.has(path)), changed.filter((path) => !known.has(path))];
  const sentences = [
    old.length > 0 && `The import changed ${listed(old)}.`,
    added.length > 0 && `The import added ${listed(added)}.`,
    bones.length > 0 && `It moved the offset of ${listed(bones)}.`,
    moves.length > 0 && `It gave new motion to ${listed(moves)}.`,
  ];
  if (changed.length === 0) tell("The glTF file holds nothing that differs from the open files.");
  else tell(sentences.filter(Boolean).join(" "), { Files: changed.length > 4 ? changed : [] });
}

/** Whether a file has a skeleton that is not Oni's, by the name of its left hand. */
async function isClip({ path, format }: DroppedFile, attach: Files): Promise<boolean> {
  if (format === "bvh") return true;
  const { report } = await run({ verb: "info", inputs: [scratch("dropped", path)], attach });
  const [{ nodes = [], clips = [] } = {}] = report.files as { nodes?: string[]; clips?: string[] }[];
  return clips.length > 0 && !nodes.some((name) => /left[_ -]?(hand)?fist|^bone_0/i.test(name));
}

/** Each clip becomes a move of the body, which the game picks where it would pick `like`. */
async function retargetClips(
  body: Asset,
  like: Asset | undefined,
  clips: readonly DroppedFile[],
  attach: Files,
): Promise<void> {
  const moves: string[] = [];
  const list = (await detailsOf(body))?.animations;
  const trac = openAssets.peek().find(({ name }) => name === list)?.name;
  const options = { retarget: body.name, like: like?.name, trac };
  await editNow(`Import ${listed(clips.map(({ path }) => fileName(path)))}`, async (change) => {
    for (const { path } of clips)
      moves.push(...(await importScene(change, body, scratch("dropped", path), attach, options)));
  });
  const first = openAssets.peek().find(({ name }) => name === moves[0]);
  if (first) select({ file: first.file, key: first.name });
  const sentences = [
    `The clip became ${listed(moves)}.`,
    like && `A new move gets the type and states of ${like.name}.`,
    trac ? `It is in the character's list, ${trac}.` : "The game won't play it until a character's list has it.",
  ];
  tell(sentences.filter(Boolean).join(" "));
}

/** A scene that only happens to lie in a character's folder is left alone. */
export async function acceptScenes({ files: dropped, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  const moving = dropped.filter(
    ({ format, path }) => ["gltf", "bvh"].includes(format) && (isAlone || !path.includes("/")),
  );
  const asset = assetAt(shown);
  const body = asset && isBody(asset) ? asset : bodyOnStage.peek();
  if (!shown || !body || moving.length === 0) return dropped;
  const attach = new Map(dropped.map(({ path, content }) => [scratch("dropped", path), content]));
  const [clips, scenes] = [new Array<DroppedFile>(), new Array<DroppedFile>()];
  for (const file of moving) ((await isClip(file, attach)) ? clips : scenes).push(file);
  if (scenes.length > 0) await importScenes(body, scenes, attach);
  if (clips.length > 0) await retargetClips(body, asset && isAnimation(asset) ? asset : undefined, clips, attach);
  return [];
}
