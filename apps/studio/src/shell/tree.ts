/** The open files as folders. */
import { signal } from "@preact/signals";
import { commonFolder } from "../library/paths";

export interface Folder {
  /** With its last slash. Folders that hold only one other folder are joined into one. */
  path: string;
  folders: Folder[];
  files: string[];
  /** The files at any depth. */
  below: readonly string[];
}

export function treeOf(below: readonly string[], path = ""): Folder {
  const [files, inFolders] = [new Array<string>(), new Map<string, string[]>()];
  for (const file of below) {
    const name = /^[^/]*\//.exec(file.slice(path.length))?.[0];
    if (name === undefined) files.push(file);
    else inFolders.set(name, [...(inFolders.get(name) ?? []), file]);
  }
  return { path, files, below, folders: [...inFolders.values()].map((paths) => treeOf(paths, commonFolder(paths))) };
}

/** The folders and files that have been unfolded or folded, by their paths. */
export const unfolded = signal<ReadonlyMap<string, boolean>>(new Map());

export const unfold = (path: string, isOpen = true): void =>
  void (unfolded.value = new Map(unfolded.peek()).set(path, isOpen));

/** Unfolds a file and the folders above it. */
export function reveal(file: string): void {
  const above = Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index + 1));
  for (const path of [...above, file]) if (!unfolded.peek().get(path)) unfold(path);
}

/** What stands for an item's headings among those paths. */
export const sectionPath = (sections: readonly string[]): string => sections.join(": ");

export const revealSections = (sections: readonly string[]): void =>
  sections.forEach((_, i) => unfold(sectionPath(sections.slice(0, i + 1))));
