/** The line on stage: a face string with its character and voice, wherever it is kept. */
import { computed, effect, signal } from "@preact/signals";
import { folderOf } from "../../library/paths";
import { idOfPlace, selected } from "../../workspace/selection";
import { files } from "../../workspace/state";
import type { Place } from "../view";
import { faceInfos, type FaceInfo, type SheetCue } from "./info";
import { recordings } from "./voices";

export interface Line {
  /** It stays the same when a draft gets a home. */
  id: string;
  place?: Place;
  string: string;
  character: string;
  /** The recording's path among the open files. */
  voice?: string;
  cue?: SheetCue;
  /** Where edits go. A line without a home is a draft, and its first edit begins a cue sheet. */
  home?: { info: FaceInfo; list: "cues" | "voices"; index: number };
}

/** The cue sheets that were begun from drafts, the oldest first. */
export const sheetsBegun: { draft: string; place: Place; isDone: boolean }[] = [];

/** The open recording that a file names. */
export const voiceNamed = (owner: string, name: string | undefined): string | undefined =>
  name && files.value.has(folderOf(owner) + name) ? folderOf(owner) + name : undefined;

export function lineAt(place: Place): Line | undefined {
  const { file, key } = place;
  const id = sheetsBegun.findLast((each) => idOfPlace(each.place) === idOfPlace(place))?.draft ?? idOfPlace(place);
  const info = faceInfos.value.find(({ path }) => path === file);
  const [list, position] = key.split("/");
  const index = Number(position);
  const [cue, voice, literal] = [info?.cues?.[index], info?.voices?.[index], info?.strings?.[index]];
  if (info && list === "cues" && cue) {
    const { string = "", character } = cue;
    return { id, place, string, character, cue, voice: voiceNamed(file, cue.voice), home: { info, list, index } };
  }
  if (info && list === "voices" && voice) {
    const { string, character } = voice;
    return { id, place, string, character, voice: voiceNamed(file, voice.name), home: { info, list, index } };
  }
  return literal && { id, place, string: literal.string, character: literal.character ?? "sonic" };
}

const lastLinePlace = signal<Place>();
effect(() => {
  if (selected.value && lineAt(selected.value)) lastLinePlace.value = selected.value;
});

/** The characters' names, once the library has given them. */
export const cast = signal<readonly string[]>([]);

/** Choosing a head or a table keeps the line that was last on stage. */
export const shownLine = computed((): Line => {
  const [line] = [selected.value, lastLinePlace.value].flatMap((place) => (place && lineAt(place)) ?? []);
  const character = cast.value.find((name) => selected.value?.name.toLowerCase().includes(name)) ?? "sonic";
  return line ?? { id: "draft", string: "CDE0", character, voice: recordings.value[0] };
});
