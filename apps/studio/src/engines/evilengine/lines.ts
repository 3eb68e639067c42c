/** Voice lines, from what `troupe info --json` says of archives and bare tables. */
import type { Finding } from "../../library/types";
import { infos, type FileInfo } from "../../workspace/state";
import type { Item, Place } from "../view";
import { loadedWith } from "./levels";

export interface Sound {
  id: string;
  name: string;
  codec: string;
  rate: number;
  seconds: number;
  has_audio: boolean;
  speaker?: string;
  character?: string;
  words?: string;
  /** If it is a cutscene's track. Its `id` is then its name, since two cutscenes may share an ID. */
  cutscene?: string;
}

interface Cutscene {
  name: string;
  tracks: { name: string; codec: string; rate: number; limit: number }[];
}

interface Table {
  name?: string;
  curves: { sound: string; name?: string; seconds: number }[];
}

interface HeavyIronInfo extends FileInfo, Partial<Table> {
  assets?: { id: string }[];
  sounds?: Sound[];
  cutscenes?: Cutscene[];
  tables?: Table[];
}

/** A line's sound and its curve, each with the file that holds it. They may lie in different files. */
export interface Line {
  id: string;
  name: string;
  seconds: number;
  sound?: Sound & { file: string };
  curveFile?: string;
}

const tablesOf = (info: HeavyIronInfo): Table[] => info.tables ?? [{ curves: info.curves ?? [] }];
const curvesOf = (info: HeavyIronInfo): Table["curves"] => tablesOf(info).flatMap(({ curves }) => curves);

const soundsOf = ({ sounds = [], cutscenes = [] }: HeavyIronInfo): Sound[] => [
  ...sounds,
  ...cutscenes.flatMap(({ name: cutscene, tracks }) =>
    tracks.map((track) => ({ ...track, id: track.name, seconds: track.limit, has_audio: true, cutscene })),
  ),
];

const readInfos = (): HeavyIronInfo[] => infos.value.filter(({ engine }) => engine === "evilengine");

/** Every sound of the archives that have been read, if it passes a test. */
export const soundsWhere = (test: (sound: Sound) => boolean): (Sound & { file: string })[] =>
  readInfos().flatMap((info) =>
    soundsOf(info)
      .filter((sound) => sound.has_audio && test(sound))
      .map((sound) => ({ ...sound, file: info.path })),
  );

/** What its own file lacks comes from those that are loaded with it, or else from a file that has only that half. */
export function findLine({ file, key: id }: Place): Line {
  const near = [file, ...loadedWith(file)];
  const distance = (path: string): number => [...near, path].indexOf(path);
  const sounds = soundsWhere((each) => each.id === id).sort((a, b) => distance(a.file) - distance(b.file));
  const curves = readInfos()
    .filter(({ path }) => near.includes(path) || !sounds.some((each) => each.file === path))
    .flatMap((info) => curvesOf(info).flatMap((curve) => (curve.sound === id ? { ...curve, file: info.path } : [])))
    .sort((a, b) => distance(a.file) - distance(b.file));
  const [[sound], [curve]] = [sounds, curves];
  const seconds = Math.max(sound?.seconds ?? 0, curve?.seconds ?? 0);
  return { id, name: sound?.name || curve?.name || id, seconds, sound, curveFile: curve?.file };
}

/** The sound that a finding is about, if it points at a curve or an asset. */
function soundOf(info: HeavyIronInfo, { member, pointer }: Finding): string | undefined {
  const [, list, index] = pointer.split("/");
  if (list === "assets") return info.assets?.[Number(index)]?.id;
  const table = tablesOf(info).find(({ name }) => name === member) ?? tablesOf(info)[0];
  return list === "curves" ? table?.curves[Number(index)]?.sound : undefined;
}

function itemsIn(info: HeavyIronInfo): Item[] {
  const curves = new Map(curvesOf(info).map((curve) => [curve.sound, curve]));
  const sounds = new Map(soundsOf(info).map((sound) => [sound.id, sound]));
  const items = [...new Set([...curves.keys(), ...sounds.keys()])].map((id): Item => {
    const [sound, curve] = [sounds.get(id), curves.get(id)];
    const kind = sound?.cutscene === undefined ? "no curve" : "cutscene";
    return {
      file: info.path,
      key: id,
      name: sound?.name || curve?.name || id,
      detail: `${curve ? "" : `${kind} · `}${(sound?.seconds ?? curve?.seconds ?? 0).toFixed(1)} s`,
      words: sound?.words,
      preferred: curve !== undefined,
      holds: (finding) => soundOf(info, finding) === id,
    };
  });
  return items.sort((a, b) => Number(b.preferred) - Number(a.preferred) || a.name.localeCompare(b.name));
}

/** A whole game has many archives, and an edit changes one. */
const listed = new WeakMap<HeavyIronInfo, Item[]>();

export const lineItems = (all: readonly HeavyIronInfo[]): Item[] =>
  all.flatMap((info) => listed.get(info) ?? listed.set(info, itemsIn(info)).get(info) ?? []);
