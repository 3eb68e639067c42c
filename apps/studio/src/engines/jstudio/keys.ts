/** Edits to curves and values, each as a JSON Patch of the scene's JSON form. */
import type { PatchOperation } from "../../library/types";
import { curveOf, groupOf, keysOf, lookUp, settingsOf, stepNumber, trackGroups, valueAt } from "./cutscene";
import type { CurveJson, Cutscene, Key, Track } from "./cutscene";

/** One key of one track. */
export interface KeyPlace {
  track: Track;
  index: number;
  key: Key;
}

const replace = (path: string, value: unknown): PatchOperation => ({ op: "replace", path, value });

export const tickOfKey = ({ rate }: Cutscene, { start }: Track, [time]: Key): number => start + Math.round(time * rate);

const keyPointer = ({ track, index }: KeyPlace): string => `${track.curve}/keys/${index}`;

/** The keys of a value's parts that stand on one tick, and are moved as one. */
export interface KeyGroup {
  tick: number;
  places: KeyPlace[];
}

/** Names a key in a way that outlasts edits: by its index while its curve has as many keys, and else by its tick. */
export interface KeyName {
  object: string;
  channel: string;
  step: number;
  index: number;
  count: number;
  tick: number;
}

export function nameOfKey(scene: Cutscene, { track, index, key }: KeyPlace): KeyName {
  const { object, channel } = track;
  const [step, count] = [stepNumber(scene, track.step), keysOf(scene, track).length];
  return { object, channel, step, index, count, tick: tickOfKey(scene, track, key) };
}

export function findKeys(scene: Cutscene, name: KeyName): KeyGroup | undefined {
  const [, tracks = []] = trackGroups(scene, name.object).find(([group]) => group === groupOf(name.channel)) ?? [];
  const isIt = (place: KeyPlace): boolean => {
    const { channel, step, index, count, tick } = nameOfKey(scene, place);
    return (
      channel === name.channel &&
      step === name.step &&
      (count === name.count ? index === name.index : tick === name.tick)
    );
  };
  return keysByTick(scene, tracks).find(({ places }) => places.some(isIt));
}

/** The keys that some tracks meet while they last, gathered by their step and tick. */
export function keysByTick(scene: Cutscene, tracks: readonly Track[]): KeyGroup[] {
  const gathered = new Map<string, KeyGroup>();
  for (const track of tracks) {
    keysOf(scene, track).forEach((key, index) => {
      const tick = tickOfKey(scene, track, key);
      if (tick < track.start || tick > Math.min(track.end, scene.ticks)) return;
      const together = gathered.get(`${track.step} ${tick}`) ?? { tick, places: [] };
      together.places.push({ track, index, key });
      gathered.set(`${track.step} ${tick}`, together);
    });
  }
  return [...gathered.values()];
}

/** Keys stay in their shot and in their order, a tick apart. */
export function moveKeys(scene: Cutscene, places: readonly KeyPlace[], ticks: number): PatchOperation[] {
  let allowed = ticks;
  for (const { track, index, key } of places) {
    const tick = tickOfKey(scene, track, key);
    const next = keysOf(scene, track)[index + Math.sign(ticks)];
    const neighbour = next ? tickOfKey(scene, track, next) : Infinity;
    const edge = ticks < 0 ? track.start : Math.min(track.end, scene.ticks);
    const room = Math.max(Math.min(Math.abs(neighbour - tick) - 1, Math.abs(edge - tick)), 0);
    allowed = Math.sign(ticks) * Math.min(Math.abs(allowed), room);
  }
  if (allowed === 0) return [];
  return places.map((place) =>
    replace(`${keyPointer(place)}/0`, (Math.round(place.key[0] * scene.rate) + allowed) / scene.rate),
  );
}

export const changeKey = (place: KeyPlace, part: number, value: number): PatchOperation[] => [
  replace(`${keyPointer(place)}/${part}`, value),
];

/** A curve keeps two keys at least. */
export function removeKeys(scene: Cutscene, places: readonly KeyPlace[]): PatchOperation[] {
  const byCurve = new Map(places.map((place) => [place.track.curve, place]));
  return [...byCurve.values()]
    .filter(({ track }) => keysOf(scene, track).length > 2)
    .map((place) => ({ op: "remove", path: keyPointer(place) }));
}

/** Where a step gives a track its number or curve. */
function sourcePointer(scene: Cutscene, { step, key, component }: Track): string {
  const setting = settingsOf(scene, step).findLast((each) => each.key === key);
  return `${setting?.pointer}${component === undefined ? "" : `/${component}`}`;
}

const isConstant = (scene: Cutscene, track: Track): boolean =>
  curveOf(scene, track)?.type === "constant" || typeof lookUp(scene, sourcePointer(scene, track)) === "number";

/** Whether `setKey` and `setValue` can change it. A rate or a composite curve has no keys. */
export const isEditable = (scene: Cutscene, track: Track): boolean =>
  isConstant(scene, track) || keysOf(scene, track).length > 0;

/** What to show for a track on a tick. Playback's last digit is noise, but a key's and a constant's were typed. */
export function shownValue(scene: Cutscene, track: Track, tick: number): number {
  const key = keysOf(scene, track).find(([time]) => Math.abs(track.start + time * scene.rate - tick) < 1e-3);
  const played = valueAt(scene, track, tick);
  return key?.[1] ?? (isConstant(scene, track) ? played : Number(played.toPrecision(6)));
}

/** A curve that others follow too is left to them, and the track gets one of its own. */
function giveCurve(scene: Cutscene, track: Track, curve: CurveJson): PatchOperation {
  const own = track.shared ? undefined : track.curve;
  return replace(own ?? sourcePointer(scene, track), { ...curve, id: own && curveOf(scene, track)?.id });
}

/** A new key leans from the one before it to the one after. At either end it is level. */
function withKey(keys: readonly Key[], time: number, value: number, reach: number): Key[] {
  const same = keys.find((key) => Math.abs(key[0] - time) < reach);
  const before = keys.filter((key) => key !== same && key[0] < time);
  const after = keys.filter((key) => key !== same && key[0] > time);
  const [from, to] = [before.at(-1), after[0]];
  const slope = from && to ? (to[1] - from[1]) / (to[0] - from[0]) : 0;
  return [...before, [time, value, ...(same ?? keys[0] ?? []).slice(2).map((old) => (same ? old : slope))], ...after];
}

/** Makes a track pass through a value on a tick. A constant becomes a move from the start of its step. */
export function setKey(scene: Cutscene, track: Track, tick: number, value: number): PatchOperation[] {
  if (!isEditable(scene, track))
    throw new Error(`${track.channel} has no keys here. The studio can't change this kind of curve.`);
  const old = valueAt(scene, track, tick);
  const isFirst = tick <= Math.max(track.start, scene.take.first_tick);
  if (isConstant(scene, track) && (isFirst || Math.fround(value) === old)) return setValue(scene, track, tick, value);

  const curve = isConstant(scene, track) ? undefined : curveOf(scene, track);
  const keys = withKey(curve?.keys ?? [[0, old, 0]], (tick - track.start) / scene.rate, value, 0.5 / scene.rate);
  return [giveCurve(scene, track, { type: "hermite", ...curve, keys })];
}

/** As `setKey`, but a constant stays one. */
export function setValue(scene: Cutscene, track: Track, tick: number, value: number): PatchOperation[] {
  if (!isConstant(scene, track)) return setKey(scene, track, tick, value);
  if (Math.fround(value) === valueAt(scene, track, tick)) return [];
  return [replace(track.curve && !track.shared ? `${track.curve}/value` : sourcePointer(scene, track), value)];
}
