/** What the game would bring to a scene, and the user chooses here: its text, its stage and its place. */
import { computed, signal } from "@preact/signals";
import { keepFiles } from "../../workspace/opening";
import { readFiles } from "../../workspace/reading";
import { selectIn } from "../../workspace/selection";
import { infos, pathsWhere, type FileInfo } from "../../workspace/state";
import type { Check, Drop, DroppedFile } from "../view";
import { loadBackdrop } from "./backdrop";
import { isGameScene, placesOf, sceneFiles, sceneName, textFiles, type Origin } from "./scenes";

/** One of some files: the first until the user picks another, or picks "" for none. */
function oneOf(list: () => readonly string[]) {
  const [wanted, offered] = [signal<string>(), computed(list)];
  const chosen = computed(() =>
    wanted.value === "" ? undefined : (offered.value.find((path) => path === wanted.value) ?? offered.value[0]),
  );
  return { wanted, offered, chosen };
}

export const text = oneOf(() => textFiles(infos.value));
export const stage = oneOf(() => pathsWhere(({ format }) => format === "gltf"));

/** For how many ticks a text box stays open. */
export const hold = signal(90);

const typedOrigins = signal<ReadonlyMap<string, Origin>>(new Map());

export const originOf = (file: string): Origin =>
  typedOrigins.value.get(file) ?? placesOf(infos.value, file)[0]?.[0] ?? [0, 0, 0, 0];

export const setOrigin = (file: string, origin: Origin): void =>
  void (typedOrigins.value = new Map(typedOrigins.peek()).set(file, origin));

/** Each scene is checked with the chosen text, whether or not it is in view. */
export function sceneChecks(all: readonly FileInfo[]): Check[] {
  const [messages, scenes] = [text.chosen.value, new Set(sceneFiles(all))];
  return all.map(({ path }) =>
    messages && scenes.has(path) ? { files: [path], options: { messages }, uses: [messages] } : { files: [path] },
  );
}

/** A game's folder is read file by file, as they are picked. Its landing, or else its first scene, is shown at once. */
async function showFirstScene(game: readonly string[]): Promise<void> {
  const scenes = game.filter(isGameScene);
  const first = scenes.find((path) => sceneName(path) === "s00_coursein") ?? scenes[0];
  if (first === undefined) return;
  // What was dropped beside the folder, such as a text, is meant to be used.
  await readFiles([first, ...game.filter((path) => !path.includes("/"))]);
  selectIn([first]);
}

export async function acceptStage({ files, game, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  await showFirstScene(game);
  const scene = files.find(({ format }) => format === "gltf");
  if (!scene || !shown || !isAlone) return files;
  // A file that can't be read throws here, and leaves the old stage standing.
  await loadBackdrop(shown, scene.path, new Map(files.map(({ path, content }) => [path, content])));
  keepFiles(files);
  stage.wanted.value = scene.path;
  return [];
}
