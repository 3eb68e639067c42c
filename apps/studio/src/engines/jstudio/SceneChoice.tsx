import { computed } from "@preact/signals";
import { Choice } from "../../ui/fields";
import { pickFile } from "../../workspace/opening";
import { gameFiles } from "../../workspace/state";
import { isGameScene, sceneName } from "./scenes";

const choices = computed(() =>
  gameFiles.value
    .filter(isGameScene)
    .map((path) => [path, sceneName(path)] as const)
    .sort((a, b) => a[1].localeCompare(b[1])),
);

/** The game keeps each scene in a folder of its own, four levels down, so this is the quick way to another. */
export function SceneChoice({ file }: { file: string }) {
  if (choices.value.length < 2 || !isGameScene(file)) return null;
  return <Choice label="Scene" value={file} choices={choices.value} onChange={pickFile} />;
}
