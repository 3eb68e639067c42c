/** A level is a `.dat` file with a `.raw` beside it, and on the Mac a `.sep`. */
import { computed } from "@preact/signals";
import { fileName, fileStem, folderOf, withoutExtension } from "../../library/paths";
import { keepFiles } from "../../workspace/opening";
import { readFiles } from "../../workspace/reading";
import { openFile, pathsWhere, versionOf, type FileInfo } from "../../workspace/state";
import type { Check, Drop, DroppedFile } from "../view";

export const isLevel = ({ format }: { format: string }): boolean => format === "oni-level";

const isPart = (path: string): boolean => /\.(raw|sep)$/i.test(path);

const partsOf = (level: string): string[] =>
  [...openFile.value.keys()].filter((path) => isPart(path) && withoutExtension(path) === withoutExtension(level));

const oniFiles = computed(() => [
  ...pathsWhere(({ engine }) => engine === "oni"),
  ...pathsWhere(isLevel).flatMap(partsOf),
]);

export const oniVersion = computed(() => versionOf(oniFiles.value));

/** Meshes and textures are loaded again only when this changes, and so not for an animation's file. */
export const looksVersion = computed(() =>
  versionOf(oniFiles.value.filter((path) => !fileName(path).startsWith("TRAM"))),
);

/** Loose files are checked together, and each level with its plug-ins. */
export function oniChecks(infos: readonly FileInfo[]): Check[] {
  const groups = new Map<string, string[]>();
  for (const info of infos) {
    const { path } = info;
    const name = isLevel(info) ? folderOf(path) + fileStem(path).replace(/_.*/, "") : "";
    groups
      .set(name, groups.get(name) ?? [])
      .get(name)
      ?.push(path, ...(isLevel(info) ? partsOf(path) : []));
  }
  return [...groups.values()].map((files) => ({ files }));
}

/** A `.raw` or `.sep` that comes after its level goes beside it. */
export async function acceptLevelParts({ files, isAlone }: Drop): Promise<DroppedFile[]> {
  const left: DroppedFile[] = [];
  for (const file of files) {
    const levels =
      isAlone && isPart(file.path) ? pathsWhere(isLevel).filter((path) => fileStem(path) === fileStem(file.path)) : [];
    const beside = (level: string): string => folderOf(level) + fileName(file.path);
    const level =
      levels.find((each) => beside(each) === file.path) ??
      levels.find((each) => !openFile.peek().has(beside(each))) ??
      levels[0];
    if (level === undefined) {
      left.push(file);
      continue;
    }
    keepFiles([{ ...file, path: beside(level) }]);
    await readFiles([level], true);
  }
  return left;
}
