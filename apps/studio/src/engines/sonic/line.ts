/** The line on stage: a face string with its character and voice, wherever it is kept. */
import { computed, effect, signal } from "@preact/signals";
import { fileName } from "../../library/bytes";
import { selected } from "../../workspace/selection";
import { files } from "../../workspace/state";
import type { Item } from "../view";
import { faceInfos, type FaceInfo } from "./info";
import { recordings } from "./voices";

export interface Line {
  string: string;
  character: string;
  /** The recording's path among the open files. */
  voice?: string;
  /** Where edits go. A line without a home is a draft, and its first edit begins a cue sheet. */
  home?: { info: FaceInfo; list: "cues" | "voices"; index: number };
}

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The open recording that a file names. One that was dropped on its own has lost its folder. */
export function voiceNamed(owner: string, name: string | undefined): string | undefined {
  if (!name) return undefined;
  const path = folderOf(owner) + name;
  return files.value.has(path) ? path : recordings.value.find((each) => fileName(each) === fileName(name));
}

function lineAt({ file, key }: Item): Line | undefined {
  const info = faceInfos.value.find(({ path }) => path === file);
  const [list, position] = key.split("/");
  const index = Number(position);
  const [cue, voice, literal] = [info?.cues?.[index], info?.voices?.[index], info?.strings?.[index]];
  if (info && list === "cues" && cue) {
    const { string = "", character } = cue;
    return { string, character, voice: voiceNamed(file, cue.voice), home: { info, list, index } };
  }
  if (info && list === "voices" && voice) {
    const { string, character } = voice;
    return { string, character, voice: voiceNamed(file, voice.name), home: { info, list, index } };
  }
  return literal && { string: literal.string, character: literal.character ?? "sonic" };
}

const lastLineItem = signal<Item>();
effect(() => {
  if (selected.value && lineAt(selected.value)) lastLineItem.value = selected.value;
});

/** The characters' names, once the library has given them. */
export const cast = signal<readonly string[]>([]);

/** Choosing a head or a table keeps the line that was last on stage. */
export const shownLine = computed((): Line => {
  const [line] = [selected.value, lastLineItem.value].flatMap((item) => (item && lineAt(item)) ?? []);
  const character = cast.value.find((name) => selected.value?.name.toLowerCase().includes(name)) ?? "sonic";
  return line ?? { string: "CDE0", character, voice: recordings.value[0] };
});
