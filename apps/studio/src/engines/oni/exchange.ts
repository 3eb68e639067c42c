/** A character's way to glTF and back. */
import { fileName, folderOf } from "../../library/paths";
import type { Files } from "../../library/types";
import { editNow, type Edit } from "../../workspace/edit";
import { tell } from "../../workspace/messages";
import { exportFiles } from "../../workspace/saving";
import { files, pathsWhere } from "../../workspace/state";
import { conversion, scratch } from "../../workspace/verbs";
import { listed } from "../../workspace/wording";
import type { Drop, DroppedFile } from "../view";
import { inputsFor, isBody, shortName, type Asset, type BodyDetails } from "./assets";
import { assetAt, bodyOnStage, loadSkeleton } from "./cast";
import { isLevel } from "./levels";

/** The character with all its animations, and with the one in view even if its list lacks that. */
export const exportGltf = (body: Asset, animation: Asset | undefined, lod: number) =>
  exportFiles(() =>
    conversion(inputsFor(body, animation), `${fileName(shortName(body))}.glb`, { select: body.name, lod }),
  );

/** The open loose files by their names, whatever their folders. Of two with one name, the nearer to the body counts. */
function looseFiles(body: Asset): Map<string, string> {
  const nearness = (path: string): number => Array.from(path).findIndex((letter, i) => letter !== body.file[i]) >>> 0;
  const paths = pathsWhere((file) => file.engine === "oni" && !isLevel(file));
  return new Map(paths.sort((a, b) => nearness(a) - nearness(b)).map((path) => [fileName(path), path]));
}

/** What the scene has replaces its namesake. Returns the animations that got new motion. */
async function importScene(change: Edit, body: Asset, scene: string, attach: Files): Promise<string[]> {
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
      options: { game: "oni", base: body.inLevel ? body.file : scratch("base") },
      attach: new Map([...attach, ...(body.inLevel ? [] : base)]),
    },
    (output) => (body.inLevel ? output : (loose.get(output) ?? folderFor(output) + output)),
  );
  const animations = (report.animations ?? []) as { name: string; changed: boolean }[];
  return animations.filter(({ changed }) => changed).map(({ name }) => name);
}

function movedBones(before: BodyDetails | undefined, after: BodyDetails | undefined): string[] {
  const isMoved = (now: number[], i: number) =>
    now.some((value, axis) => Math.abs(value - (before?.bones[i]?.translation[axis] ?? NaN)) > 1e-4);
  return after?.bones.filter(({ translation }, i) => isMoved(translation, i)).map(({ name }) => name) ?? [];
}

async function importScenes(
  body: Asset,
  scenes: readonly DroppedFile[],
  dropped: readonly DroppedFile[],
): Promise<void> {
  const [before, known] = [await loadSkeleton(body), files.peek()];
  const attach = new Map(dropped.map(({ path, content }) => [scratch("dropped", path), content]));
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

/** A scene that only happens to lie in a character's folder is left alone. */
export async function acceptScenes({ files: dropped, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  const scenes = dropped.filter(({ format, path }) => format === "gltf" && (isAlone || !path.includes("/")));
  const asset = assetAt(shown);
  const body = asset && isBody(asset) ? asset : bodyOnStage.peek();
  if (!shown || !body || scenes.length === 0) return dropped;
  await importScenes(body, scenes, dropped);
  return [];
}
