/** New steps and objects, each as a JSON Patch of the scene's JSON form. */
import type { PatchOperation } from "../../library/types";
import { lookUp, type Cutscene, type StepJson } from "./cutscene";
import type { SceneObject } from "./scenes";

export type Settings = Record<string, unknown>;

export const frameAt = ({ frames }: Cutscene, tick: number): number => (tick <= 1 ? 0 : (frames[tick] ?? 0));

/** In frames, without its holds. */
export const lengthOf = ({ frames }: Cutscene): number => Math.max(frames.at(-1) ?? 1, 1);

export const objectNamed = (scene: Cutscene, name: string | undefined): SceneObject | undefined =>
  scene.objects.find((object) => object.name === name);

function sequenceOf(scene: Cutscene, { name, pointer }: SceneObject): StepJson[] {
  const sequence = lookUp(scene, `${pointer}/sequence`) as StepJson[];
  if (sequence.some((step) => "jump" in step || "end" in step))
    throw new Error(`The steps of ${name} have jumps, so the studio can't add to them.`);
  return sequence;
}

/**
 * Adds a step after those that an object has on a frame, and keeps the others on their frames. The settings that
 * `replaces` names go from that frame's old steps.
 */
export function addStep(
  scene: Cutscene,
  object: SceneObject,
  frame: number,
  step: StepJson,
  replaces: readonly string[] = [],
): PatchOperation[] {
  const [sequence, path] = [sequenceOf(scene, object), `${object.pointer}/sequence`];
  const patch: PatchOperation[] = [];
  const add = (index: number | "-", value: StepJson) => patch.push({ op: "add", path: `${path}/${index}`, value });
  let now = 0;
  for (const [index, { wait, set }] of sequence.entries()) {
    if (now === frame && set) patch.push(...withoutSettings(sequence[index] ?? {}, `${path}/${index}`, replaces));
    if (wait !== undefined && now + wait > frame) {
      patch.push({ op: "replace", path: `${path}/${index}/wait`, value: now + wait - frame });
      add(index, step);
      if (frame > now) add(index, { wait: frame - now });
      return patch;
    }
    now += wait ?? 0;
  }
  if (frame > now) add("-", { wait: frame - now });
  add("-", step);
  // An object's values only move, and its last step only counts, while it waits.
  add("-", { wait: step.set && object.type !== "message" ? Math.max(lengthOf(scene) - frame, 1) : 1 });
  return patch;
}

function withoutSettings(step: StepJson, pointer: string, keys: readonly string[]): PatchOperation[] {
  const groups = [step.set ?? {}].flat();
  return groups.flatMap((group, i) => {
    const within = Array.isArray(step.set) ? `/${i}` : "";
    const order = Array.isArray(step.set) ? step.order?.[i] : step.order;
    const gone = keys.filter((key) => key in group);
    const removals = gone.map((key): PatchOperation => ({ op: "remove", path: `${pointer}/set${within}/${key}` }));
    if (gone.length === 0 || !Array.isArray(order)) return removals;
    const value = order.flat().filter((key) => !gone.includes(key));
    return [...removals, { op: "replace", path: `${pointer}/order${within}`, value }];
  });
}

export const addObject = (type: string, name: string | undefined, sequence: StepJson[]): PatchOperation => ({
  op: "add",
  path: "/objects/-",
  value: { type, name, sequence },
});

/** Adds a step to the first object of a type, which is made if the scene has none. */
export function addStepTo(scene: Cutscene, type: string, frame: number, step: StepJson): PatchOperation[] {
  const object = scene.objects.findLast((each) => each.type === type);
  if (object) return addStep(scene, object, frame, step);
  return [addObject(type, undefined, [...(frame > 0 ? [{ wait: frame }] : []), step, { wait: 1 }])];
}

/** Lets an object last at least until a frame. With `exactly`, it also stops there, unless it has later steps. */
export function lastUntil(scene: Cutscene, object: SceneObject, frame: number, exactly = false): PatchOperation[] {
  const sequence = lookUp(scene, `${object.pointer}/sequence`) as StepJson[];
  const [total, last] = [sequence.reduce((sum, { wait = 0 }) => sum + wait, 0), sequence.at(-1)?.wait];
  if (last === undefined || total === frame || (total > frame && !exactly)) return [];
  const path = `${object.pointer}/sequence/${sequence.length - 1}/wait`;
  return [{ op: "replace", path, value: Math.max(last + frame - total, 1) }];
}
