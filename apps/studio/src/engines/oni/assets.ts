/** Characters, animations and their parts, from what `troupe info --json` says of `.oni` files and levels. */
import { computed } from "@preact/signals";
import { infos, type FileInfo } from "../../workspace/state";
import { run, wholeWorkspace } from "../../workspace/verbs";
import type { Item } from "../view";

export interface BodyDetails {
  name: string;
  lod_triangles: number[];
  bones: { name: string; translation: number[] }[];
}

export interface Attack {
  start: number;
  end: number;
  bones: string[];
  damage: number;
}

/** What `info` says of one instance. Which of the members it has depends on the tag. */
export interface Details extends Partial<BodyDetails> {
  name: string;
  tag: string;
  body_set?: string;
  /** A character's has the name of its list. */
  animations?: unknown;
  frames?: number;
  type?: string;
  from_state?: string;
  to_state?: string;
  flags?: string[];
  attacks?: Attack[];
  throw?: { angle: number; target_type: string | number } | null;
  width?: number;
  height?: number;
  pixel_format?: string;
}

/** A named instance. Of a level's, only the name and the tag are known until `detailsOf` asks. */
export interface Asset extends Details {
  file: string;
  inLevel: boolean;
}

interface OniInfo extends FileInfo, Partial<Details> {
  members?: Details[];
}

/** The tags that have rows, in the list's order. */
const kinds: Record<string, { group: string; title: string; quiet?: boolean }> = {
  ONCC: { group: "Characters", title: "character" },
  TRBS: { group: "Characters", title: "body" },
  TRCM: { group: "Characters", title: "body" },
  TRAM: { group: "Animations", title: "" },
  TRAC: { group: "Textures and lists", title: "animation list", quiet: true },
  TRMA: { group: "Textures and lists", title: "texture list", quiet: true },
  TXMP: { group: "Textures and lists", title: "texture", quiet: true },
};

export const isBody = ({ tag }: Details): boolean => kinds[tag]?.group === "Characters";
export const isAnimation = ({ tag }: Details): boolean => tag === "TRAM";
export const isOverlay = ({ flags }: Details): boolean => flags?.includes("Overlay") ?? false;
export const shortName = ({ name, tag }: Details): string => name.slice(tag.length) || name;

function assetsIn(read: readonly OniInfo[]): Asset[] {
  const all = read
    .filter(({ engine }) => engine === "oni")
    .flatMap(({ path, members, name, tag, ...info }) =>
      (members ?? [{ ...info, name: name ?? "", tag: tag ?? "" }]).map((each): Asset => ({
        ...each,
        file: path,
        inLevel: !!members,
      })),
    );
  return Object.keys(kinds).flatMap((tag) =>
    all.filter((asset) => asset.tag === tag).sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name))),
  );
}

export const openAssets = computed(() => assetsIn(infos.value));

/** Short, since animations' names are long and differ at their ends. */
function detailOf(asset: Asset): string | undefined {
  if (isOverlay(asset)) return "overlay";
  return asset.frames === undefined ? kinds[asset.tag]?.title : `${asset.frames} f`;
}

export function assetItems(read: readonly OniInfo[]): Item[] {
  const assets = assetsIn(read);
  const showpiece = assets.find(({ attacks }) => attacks?.length) ?? assets.find(isAnimation);
  return assets.map((asset) => ({
    file: asset.file,
    key: asset.name,
    name: shortName(asset),
    detail: detailOf(asset),
    group: kinds[asset.tag]?.group,
    quiet: kinds[asset.tag]?.quiet,
    preferred: asset === showpiece,
    holds: ({ member }) => !asset.inLevel || member === asset.name,
  }));
}

/** Links are looked up in these assets' own files first, and then in the levels that have been read and the loose files. */
export function inputsFor(...assets: (Asset | undefined)[]): string[] {
  const given = assets.filter((asset) => !!asset).sort((a, b) => Number(a.inLevel) - Number(b.inLevel));
  const others = openAssets.peek().map(({ file, inLevel }) => (inLevel ? file : wholeWorkspace));
  return [...new Set([...given.map(({ file }) => file), ...others])];
}

export async function detailsOf({ file, name, inLevel }: Asset): Promise<Details | undefined> {
  const { report } = await run({ verb: "info", inputs: [file], options: { select: inLevel && name } });
  return (report.files as Details[])[0];
}
