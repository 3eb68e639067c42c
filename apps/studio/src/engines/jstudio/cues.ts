/** A scene's cues, and moving them by trading frames between the waits on either side. */
import type { PatchOperation } from "../../library/types";
import { lookUp, settingsOf, stepAt, stepNumber, type Cutscene, type Step, type StepJson } from "./cutscene";

/** The steps that one object runs on one frame. */
export interface Cue {
  /** That of its first step. */
  number: number;
  steps: [Step, ...Step[]];
  label: string;
}

export function cuesOf(scene: Cutscene, object: string): Cue[] {
  const byFrame = new Map<number, Cue["steps"]>();
  for (const step of scene.steps.filter((each) => each.object === object)) {
    const earlier = byFrame.get(step.frame);
    byFrame.set(step.frame, earlier ? [...earlier, step] : [step]);
  }
  return [...byFrame.values()].map((steps) => {
    const pointers = steps.map(({ pointer }) => pointer);
    const caption = scene.captions.find(({ step }) => pointers.includes(step));
    const told = scene.script.filter(({ pointer }) => pointers.includes(pointer)).map(({ text }) => text);
    const keys = pointers.flatMap((pointer) => settingsOf(scene, pointer)).map(({ key }) => key);
    return {
      number: stepNumber(scene, steps[0].pointer),
      steps,
      label: caption?.text || told.join("; ") || `sets ${keys.join(", ")}`,
    };
  });
}

/** The cue that has an object's step of this number. */
export const findCue = (scene: Cutscene, object: string, number: number | undefined): Cue | undefined =>
  cuesOf(scene, object).find(({ steps }) => steps.some(({ pointer }) => stepNumber(scene, pointer) === number));

/** The waits around a step, and how far it can move before it meets another. */
function surroundings(scene: Cutscene, { pointer }: Step) {
  const sequence = pointer.slice(0, pointer.lastIndexOf("/"));
  const at = Number(pointer.slice(sequence.length + 1));
  const waits = (lookUp(scene, sequence) as StepJson[]).flatMap(({ wait }, index) =>
    wait === undefined ? [] : [{ index, wait, path: `${sequence}/${index}` }],
  );
  const before = waits.findLast(({ index }) => index < at);
  const after = waits.find(({ index }) => index > at);
  const isLast = !after || after.index === (lookUp(scene, sequence) as StepJson[]).length - 1;
  return {
    sequence,
    before,
    after,
    least: before ? Math.min(Number(before.index > 0) - before.wait, 0) : 0,
    most: isLast ? Infinity : Math.max(after.wait - 1, 0),
  };
}

function shiftStep(scene: Cutscene, step: Step, frames: number): PatchOperation[] {
  const { sequence, before, after } = surroundings(scene, step);
  const patch: PatchOperation[] = [];
  if (after) patch.push({ op: "replace", path: `${after.path}/wait`, value: Math.max(after.wait - frames, 1) });
  if (before) patch.push({ op: "replace", path: `${before.path}/wait`, value: before.wait + frames });
  else patch.push({ op: "add", path: `${sequence}/0`, value: { wait: frames } });
  return patch;
}

/** A message's hold: the next one, unless another message comes first. */
function holdFor(scene: Cutscene, { steps }: Cue): Step | undefined {
  const [{ frame, object }] = steps;
  if (!scene.captions.some(({ step }) => steps.some(({ pointer }) => pointer === step))) return undefined;
  const isMessage = ({ pointer }: Step): boolean => scene.captions.some(({ step }) => step === pointer);
  const until = scene.steps.find((step) => step.frame > frame && isMessage(step))?.frame ?? Infinity;
  const follows = (step: Step) => step.object !== object && step.frame >= frame && step.frame < until;
  return scene.steps.find((step) => follows(step) && stepAt(scene, step.pointer).suspend === 1);
}

/**
 * The frame that brings a cue nearest to a tick. No frame passes during a hold, so a cue stops at the nearer end of
 * one. Its own hold goes along with it, and is never in its way.
 */
export function frameNear(scene: Cutscene, cue: Cue, tick: number): number {
  const ownHold = holdFor(scene, cue);
  const holds = scene.holds.map(({ start, end }) => ({ frame: scene.frames[start] ?? 0, ticks: end - start }));
  const own = ownHold && holds.find(({ frame }) => frame >= ownHold.frame);
  let held = 0;
  for (const { frame, ticks } of holds.filter((hold) => hold !== own)) {
    const into = tick - held - frame;
    if (into <= ticks) return into <= 0 ? tick - held : frame + Number(into > ticks / 2);
    held += ticks;
  }
  return tick - held;
}

/** The object's other cues stay where they are. A message takes its hold along. */
export function moveCue(scene: Cutscene, cue: Cue, frame: number): PatchOperation[] {
  const moved = [cue.steps[0], holdFor(scene, cue)].filter((step) => !!step);
  const rooms = moved.map((step) => surroundings(scene, step));
  const wanted = Math.max(frame - cue.steps[0].frame, ...rooms.map(({ least }) => least));
  const frames = Math.min(wanted, ...rooms.map(({ most }) => most));
  return frames === 0 ? [] : moved.flatMap((step) => shiftStep(scene, step, frames));
}
