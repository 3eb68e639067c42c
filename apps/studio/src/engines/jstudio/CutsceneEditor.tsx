import { useEffect, useMemo, useState } from "preact/hooks";
import { seek } from "../../playback/transport";
import { EditorLayout } from "../../ui/EditorLayout";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { editorFindings } from "../../workspace/findings";
import { focusedFinding, idOfPlace } from "../../workspace/selection";
import { files, openFile, versionOf } from "../../workspace/state";
import type { Item } from "../view";
import { ActorSection } from "./ActorSection";
import { AddingSection } from "./AddingSection";
import { loadBackdrop, placeBackdrop } from "./backdrop";
import { cameraOf, loadCutscene, timeOf, type Cutscene } from "./cutscene";
import { CutsceneInspector } from "./CutsceneInspector";
import { placeOf, type Picked } from "./editing";
import { lanesOf } from "./lanes";
import { NewSceneSection } from "./NewSceneSection";
import { SceneChoice } from "./SceneChoice";
import { loadSet } from "./set";
import { figureOf, game, mapOf, stageFiles, withMotionNames, type Staging } from "./staging";
import { objectNamed } from "./steps";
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

/** The game's map and cast for a Pikmin 2 scene, if the game is open. What it lacks is shown among the findings. */
function useSet(item: Item, subject: string, holdTicks: number) {
  const { scenes } = (openFile.value.get(item.file)?.info ?? {}) as { scenes?: { game: string }[] };
  const folder = scenes?.[0]?.game === "pikmin2" ? game.value : undefined;
  const inputs = [folder, mapOf(item.file), holdTicks, versionOf([item.file, ...stageFiles.value])];
  const { value, error } = useLibrary(async () => (folder ? loadSet(item, holdTicks) : undefined), subject, inputs);
  useEffect(() => {
    editorFindings.value = value?.findings.filter(({ severity }) => severity !== "note") ?? [];
    return () => void (editorFindings.value = []);
  }, [value]);
  return { set: value, error };
}

/** The script calls a creature's motions by their numbers. */
function withNames(scene: Cutscene, staging: Staging): Cutscene {
  const named = (line: Cutscene["script"][number]) => withMotionNames(line.text, figureOf(staging, line.object));
  return { ...scene, script: scene.script.map((line) => ({ ...line, text: named(line) })) };
}

export function CutsceneEditor({ item }: { item: Item }) {
  const subject = idOfPlace(item);
  const setting = { hold: hold.value, messages: text.chosen.value };
  const version = versionOf([item.file, setting.messages]);
  const { value: plain, last, error } = useLibrary(() => loadCutscene(item, setting), subject, [version, setting.hold]);
  const { set, error: setError } = useSet(item, subject, setting.hold);
  const staging = set?.staging;
  const scene = useMemo(() => (plain && staging ? withNames(plain, staging) : plain), [plain, staging]);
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
  if (backdrop.value) placeBackdrop(backdrop.value, staging?.origin ?? originOf(item.file));
  const { screen, tools, picture } = useScreen(scene, last, picked.object, backdrop.value, set);
  const { object } = picked;

  return (
    <EditorLayout
      tools={
        <>
          {tools}
          <SceneChoice file={item.file} />
        </>
      }
      picture={picture}
      subtitle={scene?.captions.length ? <Subtitle scene={scene} /> : undefined}
      inspector={
        <>
          {scene && <CutsceneInspector key={subject} {...{ scene, picked, pick }} />}
          {scene && objectNamed(scene, object)?.type === "actor" && (
            <ActorSection
              key={subject + object}
              {...{ scene, object, staging, screen }}
              figure={staging && figureOf(staging, object)}
            />
          )}
          {scene && <AddingSection {...{ scene, screen, pick }} />}
          {(scene ?? error) && <SurroundingsSection file={item.file} staging={staging} />}
          {staging && game.value && <NewSceneSection game={game.value} file={item.file} staging={staging} />}
        </>
      }
      lanes={scene ? lanesOf(scene, picked, pick) : []}
      error={error ?? backdrop.error ?? setError}
    />
  );
}
