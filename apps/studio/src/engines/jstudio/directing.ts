/** The edits that build a scene: actors and their places and clips, cuts, and its length. */
import type { Vector3 } from "three";
import type { PatchOperation } from "../../library/types";
import { cameraOf, drivesAt, settingsOf, type Cutscene } from "./cutscene";
import { change } from "./editing";
import { isEditable, setKey, setValue } from "./keys";
import type { SceneObject } from "./scenes";
import { placementAt, type Figure } from "./staging";
import { addObject, addStep, frameAt, lastUntil, lengthOf, objectNamed, type Settings } from "./steps";

/** The creatures that a scene can name, with what each is. */
export const creatures = [
  ["*theOrima", "Olimar"],
  ["*theLouie", "Louie"],
  ["*orima", "The captain being played"],
  ["*pikmin", "The Pikmin that set the scene off"],
  ["*ufo", "The ship"],
  ["*onyon_R", "The red Onion"],
  ["*onyon_Y", "The yellow Onion"],
  ["*onyon_B", "The blue Onion"],
  ["*pod", "The pod, in a cave"],
] as const;

const isVessel = (name: string): boolean => /^\*(ufo|onyon|pod)/.test(name);
const numbersOf = (point: Vector3): number[] => point.toArray().map((part) => Number(part.toFixed(3)) + 0);

function actorIn(scene: Cutscene, name: string): SceneObject {
  const actor = objectNamed(scene, name);
  if (!actor) throw new Error(`${name} is no longer in the scene, so it was not changed.`);
  return actor;
}

/** The ship and the Onions stay where the map has them. Any other creature stands at the point. */
export const addActor = (shown: Cutscene, name: string, point: Vector3) =>
  change(shown, `Add ${name}`, (scene) => {
    if (objectNamed(scene, name)) throw new Error(`${name} is in the scene already.`);
    const placed = { translation: numbersOf(point), rotation: [0, 0, 0], placement: "position_and_yaw", motion: 31 };
    return [
      addObject("actor", name, [{ set: isVessel(name) ? { placement: "none" } : placed }, { wait: lengthOf(scene) }]),
    ];
  });

export const addProp = (shown: Cutscene, model: string, point: Vector3) =>
  change(shown, `Add ${model}`, (scene) => {
    const stem = model.replace(/\.\w+$/, "").replace(/^[*@+]+/, "");
    const names = [stem, ...scene.objects.map((_, i) => `${stem}_${i + 2}`)];
    const set = { model, translation: numbersOf(point), rotation: [0, 0, 0] };
    return [
      addObject(
        "actor",
        names.find((name) => !objectNamed(scene, name)),
        [{ set }, { wait: lengthOf(scene) }],
      ),
    ];
  });

export const removeObject = (shown: Cutscene, name: string) =>
  change(shown, `Remove ${name}`, (scene) => [{ op: "remove", path: actorIn(scene, name).pointer }]);

/** Where a figure stands now, in the scene's own space. */
export interface Stance {
  point: Vector3;
  yaw: number;
}

function tracksOf(scene: Cutscene, object: string, channels: readonly string[], tick: number) {
  const found = channels.map((channel) =>
    scene.tracks.find((each) => each.object === object && each.channel === channel && drivesAt(each, tick)),
  );
  return found.every((track) => track && isEditable(scene, track)) ? found.filter((track) => !!track) : undefined;
}

/** The placement that is in force on a tick, as a setting of the JSON form. */
function placementSetting(scene: Cutscene, object: string, tick: number) {
  const steps = scene.steps.filter((step) => step.object === object && step.tick <= tick);
  return steps.flatMap(({ pointer }) => settingsOf(scene, pointer)).findLast(({ key }) => key === "placement");
}

/** A step that takes over from the game, on the frame since which the figure has had its placement. */
function takeOver(scene: Cutscene, figure: Figure, tick: number, set: Settings): PatchOperation[] {
  const since = figure.placements.findLast(({ start }) => start <= tick)?.start ?? 1;
  const turns = figure.body === "walker" ? { placement: "position_and_yaw" } : { placement: "position" };
  const all = figure.body === "prop" ? set : { ...set, ...turns };
  return addStep(scene, actorIn(scene, figure.object), frameAt(scene, since), { set: all }, Object.keys(all));
}

const position = ["translation.x", "translation.y", "translation.z"];
const isPlaced = (figure: Figure, tick: number): boolean => placementAt(figure, tick).startsWith("position");

/**
 * Puts an actor on a point. One that stood still stands there for as long. With `walks`, or if it moved already, it
 * arrives there on this tick.
 */
export const moveActor = (shown: Cutscene, figure: Figure, tick: number, from: Stance, to: Vector3, walks: boolean) =>
  change(shown, `Move ${figure.object}`, (scene) => {
    const values = numbersOf(to);
    const tracks = isPlaced(figure, tick) ? tracksOf(scene, figure.object, position, tick) : undefined;
    const stays = walks ? lastUntil(scene, actorIn(scene, figure.object), frameAt(scene, tick) + 1) : [];
    if (tracks)
      return [
        ...tracks.flatMap((track, i) => (walks ? setKey : setValue)(scene, track, tick, values[i] ?? 0)),
        ...stays,
      ];

    const since = figure.placements.findLast(({ start }) => start <= tick)?.start ?? 1;
    const seconds = (tick - (since > 1 ? since : 0)) / scene.rate;
    const path = numbersOf(from.point).map((start, i) => ({
      keys: [
        [0, start],
        [seconds, values[i]],
      ],
    }));
    const translation = walks && tick > since ? path : values;
    return [...stays, ...takeOver(scene, figure, tick, { translation, rotation: [0, from.yaw, 0] })];
  });

export const turnActor = (shown: Cutscene, figure: Figure, tick: number, from: Stance, yaw: number) =>
  change(shown, `Turn ${figure.object}`, (scene) => {
    const [track] = tracksOf(scene, figure.object, ["rotation.y"], tick) ?? [];
    const placement = placementSetting(scene, figure.object, tick);
    if (!track || !isPlaced(figure, tick)) {
      const keepsPath = isPlaced(figure, tick) && tracksOf(scene, figure.object, position, tick);
      return takeOver(scene, figure, tick, {
        ...(!keepsPath && { translation: numbersOf(from.point) }),
        rotation: [0, yaw, 0],
      });
    }
    const turns: PatchOperation[] = placement
      ? [{ op: "replace", path: placement.pointer, value: "position_and_yaw" }]
      : [];
    return [...turns, ...setValue(scene, track, tick, yaw)];
  });

/** A file of the scene's archive, or one of the creature's own motions. */
export type ClipChoice = { clip: string } | { motion: number };

export const playClip = (shown: Cutscene, object: string, tick: number, choice: ClipChoice) =>
  change(shown, "Choose a clip", (scene) =>
    addStep(scene, actorIn(scene, object), frameAt(scene, tick), { set: choice }, ["clip", "motion"]),
  );

export interface Shot {
  position: Vector3;
  target: Vector3;
  fov: number;
  roll: number;
}

/** A new shot that stands still, from this tick on. */
export const addCut = (shown: Cutscene, tick: number, { position: eye, target, fov, roll }: Shot) =>
  change(shown, "Add a cut", (scene) => {
    const set = { fov, roll, position: numbersOf(eye), target: numbersOf(target) };
    const camera = objectNamed(scene, cameraOf(scene));
    if (camera) return addStep(scene, camera, frameAt(scene, tick), { set }, Object.keys(set));
    return [addObject("camera", "camera", [{ set: { ...set, near_far: [1, 12_800] } }, { wait: lengthOf(scene) }])];
  });

/** A scene lasts until its last object ends. No step is lost, so it may stay longer than was asked. */
export const setLength = (shown: Cutscene, frames: number) =>
  change(shown, "Change the length", (scene) =>
    scene.objects
      .filter((object) => object.type === "camera" || object.role === "creature" || object.frames > frames)
      .flatMap((object) => lastUntil(scene, object, frames, true)),
  );
