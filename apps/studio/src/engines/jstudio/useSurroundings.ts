/** What the game would bring to a scene, and the user chooses here: its text, its stage and its place. */
import { useMemo, useState } from "preact/hooks";
import type { Files } from "../../library/types";
import { useDrop, useLibrary } from "../../ui/hooks";
import { files, infos } from "../../workspace/state";
import type { Item } from "../view";
import { isGltf, loadBackdrop } from "./backdrop";
import { placesOf, textFiles, type Origin } from "./scenes";

export type Surroundings = ReturnType<typeof useSurroundings>;

/** One of `offered`: the first until the user picks another, or picks "" for none. */
function useOneOf(offered: readonly string[]) {
  const [wanted, choose] = useState<string>();
  const chosen = wanted === "" ? undefined : (offered.find((path) => path === wanted) ?? offered[0]);
  return { offered, chosen, choose };
}

export function useSurroundings(item: Item) {
  const [hold, setHold] = useState(90);
  const [dropped, setDropped] = useState<Files>(new Map());
  const [typedOrigin, setTypedOrigin] = useState<{ file: string; origin: Origin }>();
  const text = useOneOf(textFiles(infos.value));
  const stage = useOneOf([...new Set([...dropped.keys(), ...files.value.keys()])].filter(isGltf));

  async function addStage(given: Files): Promise<void> {
    const path = [...given.keys()].find(isGltf);
    if (path === undefined) return;
    // A file that can't be read throws here, and leaves the old stage standing.
    await loadBackdrop(item, path, given);
    setDropped(new Map([...dropped, ...given]));
    stage.choose(path);
  }
  useDrop(async (given) => {
    if (!given.some(({ path }) => isGltf(path))) return given;
    await addStage(new Map(given.map(({ path, bytes }) => [path, bytes])));
    return [];
  });

  const { chosen = "" } = stage;
  const loading = useMemo(
    () => (chosen ? loadBackdrop(item, chosen, dropped) : Promise.resolve(undefined)),
    [chosen, dropped, files.value.get(chosen)],
  );
  const backdrop = useLibrary(() => loading, [loading]);
  const places = placesOf(infos.value, item.file);
  const origin: Origin = typedOrigin?.file === item.file ? typedOrigin.origin : (places[0]?.[0] ?? [0, 0, 0, 0]);
  const setOrigin = (to: Origin): void => setTypedOrigin({ file: item.file, origin: to });
  return { hold, setHold, text, stage, addStage, backdrop, places, origin, setOrigin };
}
