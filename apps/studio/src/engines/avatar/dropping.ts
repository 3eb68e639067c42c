/** Avatars, and the voices for them, that are dropped on the page. */
import { signal } from "@preact/signals";
import { fileName } from "../../library/paths";
import { isSound } from "../../playback/sound";
import { keepFiles } from "../../workspace/opening";
import { select } from "../../workspace/selection";
import { gameFiles } from "../../workspace/state";
import { run } from "../../workspace/verbs";
import { readVoices } from "../../workspace/voices";
import type { Drop, DroppedFile } from "../view";
import { speechRequest } from "./speech";

/** An avatar belongs to no engine of the library, so it gets this one when it is opened. */
export const engine = "avatar";

export const chosenVoice = signal<string>();

async function hasMouth(avatar: string, dropped: readonly DroppedFile[]): Promise<boolean> {
  const attach = new Map(dropped.map(({ path, content }) => [path, content]));
  await run({ verb: "info", inputs: [avatar], attach });
  return run(speechRequest({ avatar }, undefined, attach)).then(
    () => true,
    () => false,
  );
}

const noMouthIn = ({ path }: DroppedFile): string =>
  `${fileName(path)} has no shape keys or jaw bone that troupe knows as a mouth.`;

/** Beside a game, a glTF file is more likely to be a scene to import, so only a VRM file is taken there. */
export async function acceptDrop({ files, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  const isSure = ({ path }: DroppedFile): boolean => shown !== undefined || /\.vrm$/i.test(path);
  const models = files.filter((file) => file.format === "gltf" && (isSure(file) || gameFiles.peek().length === 0));
  const avatars: DroppedFile[] = [];
  for (const model of isAlone ? models : []) {
    if (await hasMouth(model.path, files)) avatars.push(model);
    else if (isSure(model)) throw new Error(noMouthIn(model));
  }
  // A model in a folder may lie there just by chance.
  const picked = models.find(({ path }) => !path.includes("/"));
  if (isAlone && picked && avatars.length === 0) {
    throw new Error(`${noMouthIn(picked)} If it isn't an avatar, open the game file that it belongs with first.`);
  }
  if (!isAlone || (avatars.length === 0 && !shown)) return files;

  const voices = await readVoices(files.filter(isSound));
  // A .gltf file may have its data and pictures in files of their own.
  const parts = avatars.length > 0 ? files.filter((file) => !isSound(file) && !avatars.includes(file)) : [];
  const opened = avatars.map((file) => ({ ...file, engine, info: { path: file.path, format: file.format, engine } }));
  keepFiles([...parts, ...voices, ...opened]);
  if (voices[0]) chosenVoice.value = voices[0].path;
  if (avatars[0]) select({ file: avatars[0].path, key: "speech" });
  return avatars.length > 0 ? [] : files.filter((file) => !isSound(file));
}
