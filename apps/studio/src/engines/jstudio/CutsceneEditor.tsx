import { useEffect, useState } from "preact/hooks";
import { seek } from "../../playback/transport";
import { EditorLayout } from "../../ui/EditorLayout";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { editorFindings } from "../../workspace/findings";
import { focusedFinding } from "../../workspace/selection";
import type { Item } from "../view";
import { placeBackdrop } from "./backdrop";
import { loadCutscene, timeOf, type Cutscene } from "./cutscene";
import { CutsceneInspector } from "./CutsceneInspector";
import { placeOf, type Picked } from "./editing";
import { lanesOf } from "./lanes";
import { Screen } from "./Screen";
import { SurroundingsSection } from "./SurroundingsSection";
import { useSurroundings } from "./useSurroundings";

/** The user's pick while the scene has that object, and else its camera. A finding that is jumped to picks its place. */
function usePicked(scene: Cutscene | undefined, item: Item) {
  const [wanted, pick] = useState<Picked>();
  const finding = focusedFinding.value;
  const isLoaded = scene?.file === item.file && scene.member === item.key;
  useEffect(() => pick(undefined), [item.file, item.key]);
  useEffect(() => {
    const place = isLoaded && finding && placeOf(scene, finding.pointer);
    if (!place) return;
    pick(place);
    if (place.tick !== undefined) seek(timeOf(scene, place.tick));
  }, [finding, isLoaded]);

  const isThere = wanted && scene?.objects.some(({ name }) => name === wanted.object);
  return { picked: isThere ? wanted : { object: scene?.film.cameraName ?? scene?.objects[0]?.name ?? "" }, pick };
}

export function CutsceneEditor({ item }: { item: Item }) {
  const surroundings = useSurroundings(item);
  const { hold, text, backdrop, origin } = surroundings;
  const { value: scene, error } = useLibrary(
    () => loadCutscene(item, hold, text.chosen),
    [item.file, item.key, hold, text.chosen],
  );
  usePerformance(`${item.file}/${item.key}`, {
    duration: scene ? timeOf(scene, scene.ticks) : 0,
    rate: scene?.rate ?? 30,
    firstTick: scene?.take.first_tick,
  });
  const { picked, pick } = usePicked(scene, item);
  useEffect(() => {
    editorFindings.value = scene?.messageFindings ?? [];
    return () => void (editorFindings.value = []);
  }, [scene]);
  if (backdrop.value) placeBackdrop(backdrop.value, origin);

  return (
    <EditorLayout
      stage={scene && <Screen scene={scene} backdrop={backdrop.value} />}
      inspector={
        <>
          {scene && <CutsceneInspector {...{ scene, picked, pick }} />}
          <SurroundingsSection surroundings={surroundings} />
        </>
      }
      lanes={scene ? lanesOf(scene, picked, pick) : []}
      error={error ?? backdrop.error}
    />
  );
}
