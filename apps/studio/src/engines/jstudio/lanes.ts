/** The timeline: a lane of cues for each object, and the picked one's curves below it. */
import { channelCurve, type Lane, type Mark } from "../../ui/timeline/lane";
import { cuesOf, findCue, frameNear, moveCue } from "./cues";
import { timeOf, trackGroups, type Cutscene, type Track } from "./cutscene";
import { changeCue, changeKeys, type Picked } from "./editing";
import { findKeys, keysByTick, moveKeys, nameOfKey } from "./keys";
import type { SceneObject } from "./scenes";

const axisColours = ["accent", "second", "soft"] as const;
const firstTypes = ["message", "control", "camera"];

type Pick = (picked: Picked) => void;

function cueLane(scene: Cutscene, { name, type }: SceneObject, picked: Picked, pick: Pick): Lane {
  const pickedCue = picked.object === name ? findCue(scene, name, picked.step) : undefined;
  const marks = cuesOf(scene, name).map((cue): Mark => ({
    id: String(cue.number),
    time: timeOf(scene, cue.steps[0].tick),
    label: type === "camera" ? cue.label.replace(/, from .*/, "") : cue.label,
    shape: "cue",
    selected: cue.number === pickedCue?.number,
    onSelect: () => pick({ object: name, step: cue.number }),
    onMove: (ticks, how) =>
      changeCue(scene, cue, "Move a cue", (now, moved) => {
        const [{ frame, tick }] = moved.steps;
        return moveCue(now, moved, how === "nudged" ? frame + ticks : frameNear(now, moved, tick + ticks));
      }),
  }));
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
  const pickedPlace = picked.key && findKeys(scene, picked.key)?.places[0];
  const marks = keysByTick(scene, tracks).flatMap(({ tick, places }): Mark[] => {
    const [first] = places;
    if (!first) return [];
    const key = nameOfKey(scene, first);
    // A key that closes a shot stands on the shot's last tick, clear of the one that opens the next.
    const shown = Math.min(tick, ...places.map(({ track }) => track.end - 1));
    const mark: Mark = {
      id: `${key.channel} ${key.step} ${key.index}`,
      time: timeOf(scene, shown),
      label: `${group} key at tick ${tick}`,
      shape: "key",
      selected: first.track === pickedPlace?.track && first.index === pickedPlace.index,
      onSelect: () => pick({ object, key }),
      onMove: (ticks) => changeKeys(scene, key, "Move a key", (now, keys) => moveKeys(now, keys.places, ticks)),
    };
    return [mark];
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
