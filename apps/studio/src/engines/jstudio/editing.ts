/** What is picked in the scene on show, and how an edit reaches its file. */
import type { Vector3 } from "three";
import type { PatchOperation } from "../../library/types";
import { notify } from "../../workspace/notices";
import { files } from "../../workspace/state";
import { patchDocument } from "../../workspace/verbs";
import { drivesAt, memberOf, type Cutscene } from "./cutscene";
import { keyPointer, keysByTick, setKey } from "./keys";

/** An object, and perhaps one of its steps or keys, by its pointer. */
export interface Picked {
  object: string;
  pointer?: string;
}

let isChanging = false;

/** A patch points into the scene as it was loaded, so a held-down key can't send a second before the first shows. */
export async function change(scene: Cutscene, label: string, patch: PatchOperation[]): Promise<void> {
  if (patch.length === 0) return;
  if (isChanging || files.peek().get(scene.file) !== scene.bytes) {
    notify("That edit was left out, because the one before it was still being made.");
    return;
  }
  const member = memberOf(scene.member);
  isChanging = true;
  try {
    await patchDocument(label, scene.file, patch, { read: { select: member }, write: { as: member } });
  } finally {
    isChanging = false;
  }
}

export async function setCameraKey(scene: Cutscene, tick: number, view: Record<"position" | "target", Vector3>) {
  const patch = Object.entries(view).flatMap(([name, point]) =>
    (["x", "y", "z"] as const).flatMap((axis) => {
      const channel = `${name}.${axis}`;
      const track = scene.tracks.find(
        (each) => each.object === scene.film.cameraName && each.channel === channel && drivesAt(each, tick),
      );
      if (!track) throw new Error(`The scene leaves the camera's ${channel} to the game here, so it can't take a key.`);
      return setKey(scene, track, tick, Number(point[axis].toFixed(3)));
    }),
  );
  await change(scene, "Set a camera key", patch);
}

/** What a finding's pointer names, and its tick if it has one. */
export function placeOf(scene: Cutscene, pointer: string): (Picked & { tick?: number }) | undefined {
  const within = (part?: string): boolean => part !== undefined && `${pointer}/`.startsWith(`${part}/`);
  const step = scene.steps.find((each) => within(each.pointer));
  if (step) return step;
  const track = scene.tracks.find(({ curve }) => within(curve));
  if (track) {
    const place = keysByTick(scene, [track])[0]?.places[0];
    return { object: track.object, pointer: place && keyPointer(place), tick: track.start };
  }
  const object = scene.objects.find((each) => within(each.pointer));
  return object && { object: object.name };
}
