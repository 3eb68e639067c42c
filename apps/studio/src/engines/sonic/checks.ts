import { folderOf, withoutExtension } from "../../library/paths";
import { files } from "../../workspace/state";
import type { Check } from "../view";
import { tableFile, type FaceInfo } from "./info";

/** The paths at which a sheet or a table of lines expects its recordings. */
export const voicesOf = ({ path, cues = [], voices = [] }: FaceInfo): string[] =>
  [...cues.map(({ voice }) => voice), ...voices.map(({ name }) => name)].flatMap((name) =>
    name ? folderOf(path) + name : [],
  );

/** A head's two halves are checked together, and a sheet with its voices. */
export function faceChecks(infos: readonly FaceInfo[]): Check[] {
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
