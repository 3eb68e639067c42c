/** Which of the open archives to hand the library together. It then applies the game's own rules among them. */
import { computed } from "@preact/signals";
import { fileStem, folderOf } from "../../library/paths";
import { pathsWhere, type FileInfo } from "../../workspace/state";
import type { Check } from "../view";

export const archives = computed(() => pathsWhere(({ format }) => format === "hip"));

/** `bb02.HIP`, `bb02.HOP` and `bb02_US.hip` are one level. `boot.HIP` is loaded with every level. */
function levelOf(path: string): string {
  const name = fileStem(path)
    .toLowerCase()
    .replace(/(.)_..$/, "$1");
  return name === "boot" ? "" : folderOf(path) + name;
}

function byLevel(paths: readonly string[]): Map<string, string[]> {
  const levels = new Map<string, string[]>();
  for (const path of paths) levels.set(levelOf(path), [...(levels.get(levelOf(path)) ?? []), path]);
  return levels;
}

const openLevels = computed(() => byLevel(archives.value));

/** Of several games' or languages' boot files, those in the level's folder or the one above it. */
function withBoot(levels: ReadonlyMap<string, string[]>, path: string): string[] {
  const folders = [folderOf(path), folderOf(folderOf(path).slice(0, -1))];
  const boot = (levels.get("") ?? []).filter((other) => folders.includes(folderOf(other)));
  return levelOf(path) === "" ? boot : [...(levels.get(levelOf(path)) ?? []), ...boot];
}

export const loadedWith = (path: string): string[] =>
  withBoot(openLevels.value, path).filter((other) => other !== path);

export function levelChecks(infos: readonly FileInfo[]): Check[] {
  const paths = infos.map(({ path }) => path);
  const levels = byLevel(paths);
  return paths.map((path) => ({ files: withBoot(levels, path) }));
}
