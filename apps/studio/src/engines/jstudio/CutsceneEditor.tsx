import { useEffect, useState } from "preact/hooks";
import { seek } from "../../playback/transport";
import { EditorLayout } from "../../ui/EditorLayout";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { focusedFinding, idOfPlace } from "../../workspace/selection";
import { files, versionOf } from "../../workspace/state";
import type { Item } from "../view";
import { loadBackdrop, placeBackdrop } from "./backdrop";
import { cameraOf, loadCutscene, timeOf, type Cutscene } from "./cutscene";
import { CutsceneInspector } from "./CutsceneInspector";
import { placeOf, type Picked } from "./editing";
import { lanesOf } from "./lanes";
import { Subtitle } from "./Subtitle";
import { hold, originOf, stage, text } from "./surroundings";
import { SurroundingsSection } from "./SurroundingsSection";
import { useScreen } from "./useScreen";

/** The user's pick while the scene has that object, and else its camera. A finding that is jumped to picks its place. */
function usePicked(scene: Cutscene | undefined, subject: string) {
  const [wanted, setWanted] = useState<Picked & { subject: string }>();
  const pick = (picked: Picked): void => setWanted({ ...picked, subject });
  const finding = focusedFinding.value;
  useEffect(() => {
    const place = scene && finding && placeOf(scene, finding.pointer);
    if (!place) return;
    pick(place);
    if (place.tick !== undefined) seek(timeOf(scene, place.tick));
  }, [finding, scene !== undefined]);

  const isThere = wanted?.subject === subject && scene?.objects.some(({ name }) => name === wanted.object);
  const picked: Picked = isThere ? wanted : { object: (scene && cameraOf(scene)) ?? scene?.objects[0]?.name ?? "" };
  return { picked, pick };
}

export function CutsceneEditor({ item }: { item: Item }) {
  const subject = idOfPlace(item);
  const setting = { hold: hold.value, messages: text.chosen.value };
  const version = versionOf([item.file, setting.messages]);
  const { value: scene, last, error } = useLibrary(() => loadCutscene(item, setting), subject, [version, setting.hold]);
  usePerformance(subject, {
    duration: scene ? timeOf(scene, scene.ticks) : 0,
    rate: scene?.rate ?? 30,
    firstTick: scene?.take.first_tick,
  });
  const { picked, pick } = usePicked(scene, subject);

  const path = stage.chosen.value;
  const backdrop = useLibrary(async () => (path ? loadBackdrop(item, path, files.peek()) : undefined), path ?? "", [
    versionOf([path]),
  ]);
  if (backdrop.value) placeBackdrop(backdrop.value, originOf(item.file));

  return (
    <EditorLayout
      {...useScreen(scene, last, picked.object, backdrop.value)}
      subtitle={scene?.captions.length ? <Subtitle scene={scene} /> : undefined}
      inspector={
        <>
          {scene && <CutsceneInspector key={subject} {...{ scene, picked, pick }} />}
          {(scene ?? error) && <SurroundingsSection file={item.file} />}
        </>
      }
      lanes={scene ? lanesOf(scene, picked, pick) : []}
      error={error ?? backdrop.error}
    />
  );
}
