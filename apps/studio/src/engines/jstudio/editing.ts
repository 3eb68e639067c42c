/** What is picked in a scene, and how an edit reaches its file. */
import type { Vector3 } from "three";
import type { PatchOperation } from "../../library/types";
import { edit } from "../../workspace/edit";
import { findCue, type Cue } from "./cues";
import { cameraOf, drivesAt, keysOf, loadCutscene, memberOf, stepNumber, type Cutscene, type Track } from "./cutscene";
import { findKeys, nameOfKey, setKey, setValue, type KeyGroup, type KeyName } from "./keys";

/** An object, and perhaps one of its cues or keys. */
export interface Picked {
  object: string;
  step?: number;
  key?: KeyName;
}

/** `shown` only says which scene is meant. The patch is worked out from that scene as the last edit left it. */
export const change = (shown: Cutscene, label: string, patchFor: (scene: Cutscene) => PatchOperation[]) =>
  edit(label, async (made) => {
    const scene = await loadCutscene(shown, shown.setting);
    await made.patch(scene.file, patchFor(scene), { base: scene.file, as: memberOf(scene.key) }, scene.json);
  });

function stillThere<T>(found: T | undefined, what: string): T {
  if (found === undefined) throw new Error(`That ${what} is no longer in the scene, so it was not changed.`);
  return found;
}

export const changeCue = (
  shown: Cutscene,
  cue: Cue,
  label: string,
  patchFor: (scene: Cutscene, cue: Cue) => PatchOperation[],
) =>
  change(shown, label, (scene) => patchFor(scene, stillThere(findCue(scene, cue.steps[0].object, cue.number), "cue")));

export const changeKeys = (
  shown: Cutscene,
  key: KeyName,
  label: string,
  patchFor: (scene: Cutscene, keys: KeyGroup) => PatchOperation[],
) => change(shown, label, (scene) => patchFor(scene, stillThere(findKeys(scene, key), "key")));

function trackAt(scene: Cutscene, object: string | undefined, channel: string, tick: number): Track {
  const track = scene.tracks.find((each) => each.object === object && each.channel === channel && drivesAt(each, tick));
  if (!track) throw new Error(`The scene leaves ${channel} to the game on tick ${tick}, so it can't be set there.`);
  return track;
}

export const changeValue = (shown: Cutscene, { object, channel }: Track, tick: number, value: number) =>
  change(shown, `Change ${channel}`, (scene) => setValue(scene, trackAt(scene, object, channel, tick), tick, value));

export const setCameraKey = (shown: Cutscene, tick: number, view: Record<"position" | "target", Vector3>) =>
  change(shown, "Set a camera key", (scene) =>
    Object.entries(view).flatMap(([name, point]) =>
      (["x", "y", "z"] as const).flatMap((axis) =>
        setKey(scene, trackAt(scene, cameraOf(scene), `${name}.${axis}`, tick), tick, Number(point[axis].toFixed(3))),
      ),
    ),
  );

/** What a finding's pointer names, and its tick if it has one. */
export function placeOf(scene: Cutscene, pointer: string): (Picked & { tick?: number }) | undefined {
  const within = (part?: string): boolean => part !== undefined && `${pointer}/`.startsWith(`${part}/`);
  const track = scene.tracks.find(({ curve }) => within(curve));
  if (track) {
    const index = Number(/\/keys\/(\d+)/.exec(pointer)?.[1] ?? 0);
    const found = keysOf(scene, track)[index];
    const key = found && nameOfKey(scene, { track, index, key: found });
    return { object: track.object, key, tick: key?.tick ?? track.start };
  }
  const step = scene.steps.find((each) => within(each.pointer));
  if (step) return { object: step.object, step: stepNumber(scene, step.pointer), tick: step.tick };
  const object = scene.objects.find((each) => within(each.pointer));
  return object && { object: object.name };
}
