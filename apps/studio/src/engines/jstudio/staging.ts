/** A Pikmin 2 scene on the game's own stage, as the library describes it. */
import { computed, signal } from "@preact/signals";
import type { Finding, Options } from "../../library/types";
import { files } from "../../workspace/state";
import { conversion, onlyOutput, run } from "../../workspace/verbs";
import type { Place } from "../view";
import { memberOf } from "./cutscene";
import { isGameScene, type Origin } from "./scenes";

/** docs/formats/j3d.md has the fields. */
export interface Figure {
  name: string;
  object: string;
  title: string;
  body: "walker" | "vessel" | "prop";
  model: string;
  /** Of a model in the scene's own archive. */
  crc32?: string;
  joints: number;
  motion_folder: string;
  motions: string[];
  plays: { start: number; end: number; clip: string; motion?: number }[];
  placements: { start: number; placement: string }[];
}

export interface Staging {
  folder: string;
  map: string;
  maps: string[];
  origin: Origin;
  stand_in: string;
  figures: Figure[];
  clips: { name: string; frames: number; joints: number }[];
}

/** The `user` folder of each open game, with the largest first. A mod has one too. */
const games = computed(() => {
  const counts = new Map<string, number>();
  for (const path of files.value.keys()) {
    const folder = /^((?:.*\/)?user)\/kando\//i.exec(path)?.[1];
    if (folder) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([folder]) => folder);
});

export const usesGame = signal(true);
export const hasGame = computed(() => games.value.length > 0);
export const game = computed(() => (usesGame.value ? games.value[0] : undefined));

const chosenMaps = signal<ReadonlyMap<string, string>>(new Map());
export const mapOf = (file: string): string | undefined => chosenMaps.value.get(file);
export const chooseMap = (file: string, map: string): void =>
  void (chosenMaps.value = new Map(chosenMaps.peek()).set(file, map));

/** Everything of the game's that a stage may be made from. Other scenes are not. */
export const stageFiles = computed(() =>
  [...files.value.keys()].filter((path) => path.startsWith(`${game.value}/`) && !isGameScene(path)),
);

export interface StagePart {
  glb: Blob;
  staging: Staging;
  findings: Finding[];
}

/** Exports some parts of a staged scene. */
export async function exportParts({ file, key }: Place, only: string[], options: Options): Promise<StagePart> {
  const all = { select: memberOf(key), stage: game.peek(), demo: mapOf(file) || undefined, only, ...options };
  const result = await run(conversion([file], "output.glb", all));
  return { glb: onlyOutput(result), staging: result.report.stage as Staging, findings: result.report.findings ?? [] };
}

export const figureOf = ({ figures }: Staging, object: string): Figure | undefined =>
  figures.find((figure) => figure.object === object);

export const placementAt = ({ placements }: Figure, tick: number): string =>
  placements.findLast(({ start }) => start <= tick)?.placement ?? "none";

/** Names the motions in one of the library's sentences about an actor. */
export function withMotionNames(text: string, figure: Figure | undefined): string {
  return text.replace(/its own motion (\d+)/g, (all, number: string) => figure?.motions[Number(number)] ?? all);
}
