/** Texture archives and packs, and the one that a head wears. */
import { computed, signal } from "@preact/signals";
import { fileName, folderOf } from "../../library/paths";
import { idOfPlace } from "../../workspace/selection";
import { pathsWhere, versionOf, type FileInfo } from "../../workspace/state";
import type { Place } from "../view";
import type { Head } from "./heads";
import { faceInfos } from "./info";

/** What `troupe info --json` says of an archive, a pack or a single texture. */
export interface TextureInfo extends FileInfo {
  textures?: { id: number; name: string; width: number; height: number; format: string; readable: boolean }[];
}

export const textureFormats = ["pvm", "gvm", "pvmx", "prs", "texture-pack", "pvr", "gvr"];

export const archives = computed(() =>
  pathsWhere(({ format }) => textureFormats.includes(format) && format !== "pvr" && format !== "gvr"),
);

export const archivesVersion = computed(() => versionOf(archives.value));

/** A pack has the name of its folder. */
export const archiveName = (path: string): string =>
  fileName(/\/index\.txt$/i.test(path) ? folderOf(path).slice(0, -1) : path);

/** By the head's place. With an empty path, the library finds them. */
const chosen = signal<ReadonlyMap<string, string>>(new Map());

export const chooseTextures = (head: Place, path: string): void =>
  void (chosen.value = new Map(chosen.peek()).set(idOfPlace(head), path));

/**
 * The archive to name with a head. The library itself finds the game's own, and one beside a model with its name.
 * Failing that, `sonic_dx.sa1mdl` gets `SONIC.PVM`, and the only head gets the only archive.
 */
export function texturesFor(head: Head): string | undefined {
  const choice = chosen.value.get(idOfPlace(head));
  if (choice === "" || archives.value.includes(choice ?? "")) return choice || undefined;
  const models = faceInfos.value.filter(({ format }) => format === "sa1mdl");
  if (!models.some(({ path }) => path === head.file)) return undefined;
  const named = (name: string) =>
    archives.value.findLast((path) => archiveName(path).split(".")[0]?.toLowerCase() === name.toLowerCase());
  const only = models.length === 1 && archives.value.length === 1 ? archives.value[0] : undefined;
  return named(head.name) ?? named(head.name.split(/[_ -]/)[0] ?? "") ?? only;
}
