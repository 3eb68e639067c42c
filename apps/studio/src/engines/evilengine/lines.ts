/** Voice lines, from what `troupe info --json` says of archives and bare tables. */
import type { Finding } from "../../library/types";
import type { FileInfo } from "../../workspace/state";
import type { Item } from "../view";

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
}

interface Table {
  name?: string;
  curves: { sound: string; name?: string; seconds: number }[];
}

interface HeavyIronInfo extends FileInfo, Partial<Table> {
  assets?: { id: string }[];
  sounds?: Sound[];
  tables?: Table[];
}

/** A line's sound and its curve, each with the file that holds it. They may lie in different files. */
export interface Line {
  id: string;
  sound?: Sound & { file: string };
  curveFile?: string;
}

const tablesOf = (info: HeavyIronInfo): Table[] => info.tables ?? [{ curves: info.curves ?? [] }];
const curvesOf = (info: HeavyIronInfo): Table["curves"] => tablesOf(info).flatMap(({ curves }) => curves);

export function findLine(infos: readonly HeavyIronInfo[], { file, key: id }: Item): Line {
  const ownFirst = infos
    .filter(({ engine }) => engine === "evilengine")
    .sort((a, b) => Number(b.path === file) - Number(a.path === file));
  const [sound] = ownFirst.flatMap(({ path, sounds = [] }) =>
    sounds.filter((each) => each.id === id && each.has_audio).map((each) => ({ ...each, file: path })),
  );
  return { id, sound, curveFile: ownFirst.find((info) => curvesOf(info).some((curve) => curve.sound === id))?.path };
}

/** The sound that a finding is about, if it points at a curve or an asset. */
function soundOf(info: HeavyIronInfo, { member, pointer }: Finding): string | undefined {
  const [, list, index] = pointer.split("/");
  if (list === "assets") return info.assets?.[Number(index)]?.id;
  const table = tablesOf(info).find(({ name }) => name === member) ?? tablesOf(info)[0];
  return list === "curves" ? table?.curves[Number(index)]?.sound : undefined;
}

export function lineItems(infos: readonly HeavyIronInfo[]): Item[] {
  return infos.flatMap((info) => {
    const curves = new Map(curvesOf(info).map((curve) => [curve.sound, curve]));
    const sounds = new Map(info.sounds?.map((sound) => [sound.id, sound]));
    const items = [...new Set([...curves.keys(), ...sounds.keys()])].map((id): Item => {
      const [sound, curve] = [sounds.get(id), curves.get(id)];
      return {
        file: info.path,
        key: id,
        name: sound?.name || curve?.name || id,
        detail: `${curve ? "" : "no curve · "}${(sound?.seconds ?? curve?.seconds ?? 0).toFixed(1)} s`,
        words: sound?.words,
        preferred: curve !== undefined,
        holds: (finding) => soundOf(info, finding) === id,
      };
    });
    return items.sort((a, b) => Number(b.preferred) - Number(a.preferred) || a.name.localeCompare(b.name));
  });
}
