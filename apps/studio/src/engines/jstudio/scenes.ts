/** The open scenes, texts and origins, from what `troupe info --json` says of them. */
import { fileStem } from "../../library/paths";
import type { FileInfo } from "../../workspace/state";
import type { Item } from "../view";

export interface SceneObject {
  name: string;
  type: string;
  role: string;
  frames: number;
  pointer: string;
}

export interface SceneInfo {
  member: string;
  game: string;
  frames: number;
  cuts: number[];
  objects: SceneObject[];
  script: { object: string; pointer: string; text: string }[];
}

/** X, Y, Z and yaw. */
export type Origin = readonly [number, number, number, number];

interface JStudioInfo extends FileInfo {
  scenes?: SceneInfo[];
  texts?: unknown[];
  demos?: { folder: string; map: string; position_flag: number; origin: Origin }[];
}

/** Pikmin 2 calls every scene demo.szs, and tells them apart by their folders. */
export function sceneName(path: string): string {
  const [file = "", folder] = path.split("/").reverse();
  return fileStem(file) === "demo" && folder ? folder : fileStem(file);
}

export const isGameScene = (path: string): boolean => /\/demo\.szs$/i.test(path);

export function sceneItems(infos: readonly JStudioInfo[]): Item[] {
  return infos.flatMap(({ path, scenes }) =>
    (scenes ?? []).map(({ member, frames, objects }): Item => {
      const cast = objects.filter(({ type }) => type === "actor").map(({ name }) => name);
      return {
        file: path,
        key: member,
        name: scenes?.[1] ? fileStem(member) : sceneName(path),
        detail: `${frames} frames`,
        words: cast.join(", "),
        holds: (finding) => finding.member === member,
      };
    }),
  );
}

export const sceneFiles = (infos: readonly JStudioInfo[]): string[] =>
  infos.filter(({ scenes }) => scenes?.length).map(({ path }) => path);

/** The files that can be given as `--messages`. */
export const textFiles = (infos: readonly JStudioInfo[]): string[] =>
  infos.filter(({ texts }) => texts?.length === 1).map(({ path }) => path);

/** The places that an open demos.txt lists for a scene, each with its map. */
export const placesOf = (infos: readonly JStudioInfo[], path: string): (readonly [Origin, string])[] =>
  infos
    .flatMap(({ demos }) => demos ?? [])
    .filter(({ folder, position_flag }) => folder === sceneName(path) && position_flag === 2)
    .map(({ origin, map }) => [origin, map]);
