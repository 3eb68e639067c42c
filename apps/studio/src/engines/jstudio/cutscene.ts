/** One scene as the library describes it: its JSON form, its timeline and its playback. */
import type { Take } from "../../library/types";
import { tickAt } from "../../playback/transport";
import { versionOf } from "../../workspace/state";
import { convert, play, run } from "../../workspace/verbs";
import type { Place } from "../view";
import type { SceneInfo } from "./scenes";

/** The ticks over which one step drives one channel. docs/formats/jstudio.md has the fields. */
export interface Track {
  object: string;
  channel: string;
  start: number;
  end: number;
  step: string;
  key: string;
  component?: number;
  curve?: string;
  shared?: boolean;
  keyed?: boolean;
}

export interface Step {
  object: string;
  pointer: string;
  frame: number;
  tick: number;
}

export interface Caption {
  start: number;
  end: number;
  step: string;
  message: number;
  text: string;
  /** What the text box shows at a time: words, and the pictures of buttons. */
  pages: (string | { button: string })[][];
}

interface Timeline {
  rate: number;
  ticks: number;
  frames: number[];
  holds: { start: number; end: number }[];
  captions: Caption[];
  steps: Step[];
  tracks: Track[];
}

export interface Cutscene extends Omit<SceneInfo, "frames">, Timeline, Place {
  setting: Setting;
  /** Its JSON form, as the library wrote it and parsed. */
  json: Blob;
  document: unknown;
  take: Take;
}

/** A time in seconds, a value, and any slopes. */
export type Key = [number, number, ...number[]];

export interface CurveJson {
  id?: string;
  type: string;
  keys?: Key[];
}

export interface StepJson {
  set?: Record<string, unknown> | Record<string, unknown>[];
  order?: string[] | string[][];
  wait?: number;
  suspend?: number;
  label?: string;
}

/** What a JSON Pointer names in the scene's JSON form. */
export function lookUp({ document }: Cutscene, pointer: string): unknown {
  const parts = pointer.split("/").slice(1);
  return parts.reduce((within, part) => (within as Record<string, unknown> | undefined)?.[part], document);
}

export const stepAt = (scene: Cutscene, pointer: string): StepJson => lookUp(scene, pointer) ?? {};

export const curveOf = (scene: Cutscene, { curve }: Track): CurveJson | undefined =>
  curve === undefined ? undefined : (lookUp(scene, curve) as CurveJson);

/** The keys that can be put on the timeline. */
export const keysOf = (scene: Cutscene, track: Track): Key[] => (track.keyed && curveOf(scene, track)?.keys) || [];

/** What a step sets, in order. */
export function settingsOf(scene: Cutscene, step: string): { key: string; pointer: string; value: unknown }[] {
  const { set = {} } = stepAt(scene, step);
  return [set].flat().flatMap((group, i) => {
    const within = Array.isArray(set) ? `${step}/set/${i}` : `${step}/set`;
    return Object.entries(group).map(([key, value]) => ({ key, pointer: `${within}/${key}`, value }));
  });
}

/** A step's number among those of its object that aren't waits. Unlike its pointer, it stays when a cue is moved. */
export function stepNumber(scene: Cutscene, pointer: string): number {
  const end = pointer.lastIndexOf("/");
  const sequence = (lookUp(scene, pointer.slice(0, end)) ?? []) as StepJson[];
  return sequence.slice(0, Number(pointer.slice(end + 1))).filter(({ wait }) => wait === undefined).length;
}

/** The camera that the game looks through. Pikmin 2 knows it by its name. */
export function cameraOf({ objects }: Cutscene): string | undefined {
  const cameras = objects.filter(({ type }) => type === "camera").map(({ name }) => name);
  return cameras.find((name) => name === "camera" || name === "MyCamera") ?? cameras[0];
}

/** `position` for `position.x`. */
export const groupOf = (channel: string): string => channel.replace(/\..*/, "");

/** An object's tracks, by the value that they are part of. */
export function trackGroups({ tracks }: Cutscene, object: string): [string, Track[]][] {
  const own = tracks.filter((track) => track.object === object);
  const order = ["position", "target", "translation", "rotation"];
  const names = new Set([...order, ...own.map(({ channel }) => groupOf(channel))]);
  return [...names]
    .map((name): [string, Track[]] => [name, own.filter(({ channel }) => groupOf(channel) === name)])
    .filter(([, group]) => group.length > 0);
}

export const drivesAt = ({ start, end }: Track, tick: number): boolean => start <= tick && tick < end;

export const valueAt = ({ take }: Cutscene, { object, channel }: Track, tick: number): number =>
  take.channels.get(`${object}/${channel}`)?.[tick - take.first_tick] ?? 0;

/** The transport's time. The opening steps lie before the first tick, and are shown on it. */
export const timeOf = ({ take }: Cutscene, tick: number): number => Math.max(tick - take.first_tick, 0) / take.rate;

export const tickOn = ({ take, ticks }: Cutscene, seconds: number): number =>
  Math.min(take.first_tick + tickAt(seconds, take.rate), ticks);

/** Names the scene in an archive. A bare file has no members. */
export const memberOf = (member: string): string | undefined => member || undefined;

/** What the game would bring to a scene, which shifts its ticks and gives it words. */
export interface Setting {
  hold: number;
  messages?: string;
}

async function load({ file, key }: Place, { hold, messages }: Setting): Promise<Cutscene> {
  const select = memberOf(key);
  const [info, json, take] = await Promise.all([
    run({ verb: "info", inputs: [file], options: { select, hold, messages, timeline: true } }),
    convert([file], "json", { select }),
    // Keys are in the scene's own space, so that is the one to show.
    play([file], { select, hold, origin: "0,0,0" }),
  ]);
  const [{ scenes }] = info.report.files as [{ scenes: [SceneInfo & { timeline: Timeline }] }];
  const [{ timeline, ...scene }] = scenes;
  const document: unknown = JSON.parse(await json.text());
  return { ...scene, ...timeline, file, key, setting: { hold, messages }, json, document, take };
}

let latest: { version: string; scene: Promise<Cutscene> } | undefined;

/** The scene as it is now. The picture and the next edit share one load. */
export function loadCutscene(place: Place, setting: Setting): Promise<Cutscene> {
  const version = JSON.stringify([place.file, place.key, setting.hold, versionOf([place.file, setting.messages])]);
  if (latest?.version !== version) {
    latest = { version, scene: load(place, setting) };
    latest.scene.catch(() => (latest = undefined));
  }
  return latest.scene;
}
