/** The timeline: a lane of cues for each object, and the picked one's curves below it. */
import { channelCurve, type Lane, type Mark } from "../../ui/timeline/lane";
import { cuesOf, moveCue } from "./cues";
import { timeOf, trackGroups, type Cutscene, type Track } from "./cutscene";
import { change, type Picked } from "./editing";
import { keyPointer, keysByTick, moveKeys } from "./keys";
import type { SceneObject } from "./scenes";

const axisColours = ["accent", "second", "soft"] as const;
const firstTypes = ["message", "control", "camera"];

type Pick = (picked: Picked) => void;

/** The tick that a mark's own is moved to by a drag to `time`. */
const draggedTick = (scene: Cutscene, tick: number, time: number): number =>
  tick + Math.round((time - timeOf(scene, tick)) * scene.rate);

/** Past the end, no tick is held. */
function frameAt({ frames, ticks }: Cutscene, tick: number): number {
  const last = Math.min(tick, ticks);
  return (frames[last] ?? 0) + tick - last;
}

function cueLane(scene: Cutscene, { name, type }: SceneObject, picked: Picked, pick: Pick): Lane {
  const marks = cuesOf(scene, name).map((cue): Mark => {
    const [{ pointer, tick }] = cue.steps;
    return {
      id: pointer,
      time: timeOf(scene, tick),
      label: type === "camera" ? cue.label.replace(/, from .*/, "") : cue.label,
      shape: "cue",
      selected: cue.steps.some((step) => step.pointer === picked.pointer),
      onSelect: () => pick({ object: name, pointer }),
      onMove: (time) =>
        change(scene, "Move a cue", moveCue(scene, cue, frameAt(scene, draggedTick(scene, tick, time)))),
    };
  });
  const isTwin = (other: SceneObject): boolean => other.name !== name && [other.type, other.name].includes(type);
  const holds = type === "control" ? scene.holds : [];
  const spans = holds.map(({ start, end }) => ({
    start: timeOf(scene, start),
    end: timeOf(scene, end),
    label: "\u00a0",
  }));
  // The games give these two Japanese names, which say no more than their type.
  const goesByType = ["message", "control"].includes(type) && !scene.objects.some(isTwin);
  return { label: goesByType ? type : name, height: 26, marks, spans };
}

function curveLane(scene: Cutscene, object: string, [group, tracks]: [string, Track[]], picked: Picked, pick: Pick) {
  const channels = [...new Set(tracks.map(({ channel }) => channel))].sort();
  const marks = keysByTick(scene, tracks).map(({ tick, places }): Mark => {
    const pointers = places.map(keyPointer);
    // A key that closes a shot stands on the shot's last tick, clear of the one that opens the next.
    const shown = Math.min(tick, ...places.map(({ track }) => track.end - 1));
    return {
      id: `${places[0]?.track.step} ${pointers[0]}`,
      time: timeOf(scene, shown),
      label: `${group} key at tick ${tick}`,
      shape: "key",
      selected: pointers.some((pointer) => pointer === picked.pointer),
      onSelect: () => pick({ object, pointer: pointers[0] }),
      onMove: (time) => change(scene, "Move a key", moveKeys(scene, places, draggedTick(scene, shown, time) - shown)),
    };
  });
  const curves = channels.map((channel, i) => channelCurve(scene.take, `${object}/${channel}`, axisColours[i % 3]));
  return { label: `↳ ${group}`, height: channels.length > 1 ? 42 : 30, curves, marks };
}

export function lanesOf(scene: Cutscene, picked: Picked, pick: Pick): Lane[] {
  const rank = ({ type }: SceneObject): number => [...firstTypes, type].indexOf(type);
  return [...scene.objects]
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((object) => {
      const groups = object.name === picked.object ? trackGroups(scene, object.name) : [];
      const moving = groups.filter(([, tracks]) => tracks.some(({ curve }) => curve !== undefined));
      return [
        cueLane(scene, object, picked, pick),
        ...moving.map((group) => curveLane(scene, object.name, group, picked, pick)),
      ];
    });
}
