import { folderOf, withoutExtension } from "../../library/paths";
import { files, type FileInfo } from "../../workspace/state";
import type { Check } from "../view";
import { filesIn, modAround } from "./dub/mod";
import { faceInfos, tableFile, type FaceInfo } from "./info";

/** The paths at which a sheet or a table of lines expects its recordings. */
export const voicesOf = ({ path, cues = [], voices = [] }: FaceInfo): string[] =>
  [...cues.map(({ voice }) => voice), ...voices.map(({ name }) => name)].flatMap((name) =>
    name ? folderOf(path) + name : [],
  );

/** A head's two halves are checked together, and a sheet with its voices. */
function faceChecks(infos: readonly FaceInfo[]): Check[] {
  const table = tableFile.value;
  return infos.map((info) => {
    const halves = infos
      .map(({ path }) => path)
      .filter((path) => withoutExtension(path) === withoutExtension(info.path));
    const voices = info.cues ? voicesOf(info).filter((path) => files.value.has(path)) : [];
    const usesTable = table !== undefined && (info.cues ?? info.voices ?? info.strings) !== undefined;
    return { files: [...new Set([...halves, ...voices])], ...(usesTable && { options: { table }, uses: [table] }) };
  });
}

/** A dub or a translation is checked with its whole mod, and a texture pack with its pictures. */
function checkOf({ path, format }: FileInfo): Check {
  const own = format === "sonic-dub" || format === "texture-pack" ? folderOf(path) : undefined;
  const folder = format === "sonic-text" ? modAround(path) : own;
  return { files: folder ? filesIn(folder) : [path] };
}

export const sonicChecks = (infos: readonly FileInfo[]): Check[] => [
  ...faceChecks(faceInfos.value),
  ...infos.filter((info) => !faceInfos.value.includes(info)).map(checkOf),
];
