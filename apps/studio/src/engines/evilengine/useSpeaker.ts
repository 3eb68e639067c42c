/** Which character stands on the stage for a line, and in which talk state. */
import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { useLibrary } from "../../ui/hooks";
import { changed, versionOf } from "../../workspace/state";
import { plainMessage } from "../../workspace/wording";
import type { Head } from "./heads";
import { Puppet } from "./puppet";
import { archivesAround, findSpoken, loadLevels, type Character, type SpokenLine, type TalkState } from "./speakers";
import { loadTalker, modelVersion, type LoadedTalker } from "./talker";

export const thePuppet = "puppet";

/** The person's choices. A character stands in for all of one speaker's lines, and keeps its state. */
const standIns = signal<ReadonlyMap<string, string>>(new Map());
const chosenStates = signal<ReadonlyMap<string, string>>(new Map());

export interface Speaker {
  /** Nothing until it is known who that is. */
  head?: Head;
  isLoading: boolean;
  spoken?: SpokenLine;
  /** The lines of its text, in order. */
  conversation: SpokenLine[];
  characters: Character[];
  character?: Character;
  state?: TalkState;
  notes: string[];
  chooseCharacter: (id: string) => void;
  chooseState: (name: string) => void;
}

const sentence = (text: string): string =>
  `${plainMessage(text).replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase())}.`;

function faultsOf(
  character: Character | undefined,
  state: TalkState | undefined,
  loaded?: LoadedTalker,
  error?: string,
) {
  const cannotPlay = loaded && state && !loaded.talker.canPlay(state);
  const why = character?.problem || error || (cannotPlay ? (loaded.faults[0] ?? "it has no bones to move") : undefined);
  return { isShown: !!character && !why, faults: why ? [why] : (loaded?.faults ?? []) };
}

export function useSpeaker(file: string, sound: string): Speaker {
  const archives = archivesAround(file);
  const levels = useLibrary(() => loadLevels(archives), archives.join("\n"), [versionOf(archives)]);
  const { level, spoken } = findSpoken(levels.value ?? [], sound);
  const role = spoken?.character ?? spoken?.speaker ?? "";
  const standIn = standIns.value.get(role);
  const characters = level?.characters ?? [];
  const withId = (wanted: string | null | undefined) => characters.find(({ id }) => id === wanted);
  const character = standIn === thePuppet ? undefined : (withId(standIn) ?? withId(spoken?.character));
  const named = (wanted: string | null | undefined) => character?.states.find(({ name }) => name === wanted);
  const state = named(chosenStates.value.get(character?.id ?? "")) ?? named(spoken?.state) ?? character?.states[0];

  const wanted = character?.problem === "" ? character : undefined;
  const model = useLibrary(async () => wanted && loadTalker(wanted, archives), wanted?.id ?? "", [
    modelVersion(archives),
  ]);
  const { isShown, faults } = faultsOf(character, state, model.value, model.error);
  const puppet = useMemo(() => new Puppet(), []);
  const isKnown = levels.value !== undefined || levels.error !== undefined;
  const isOwn = character?.id === spoken?.character;
  const notes = [
    levels.error,
    !character && standIn !== thePuppet && spoken?.problem,
    isOwn && spoken?.guessed && `${spoken.speaker} is only a guess, since ${spoken.problem}`,
    ...faults,
    isShown && state?.follows_curve === false && "this character ignores the curve, in the game too",
  ];
  return {
    head: isShown ? model.last?.talker : isKnown ? puppet : undefined,
    isLoading: !isKnown || (isShown && !model.value),
    conversation: level?.lines.filter(({ text }) => text !== null && text === spoken?.text) ?? [],
    notes: notes.flatMap((note) => (note ? sentence(note) : [])),
    chooseCharacter: (id) => void (standIns.value = changed(standIns.peek(), [[role, id]])),
    chooseState: (name) => void (chosenStates.value = changed(chosenStates.peek(), [[character?.id ?? "", name]])),
    ...{ spoken, characters, character, state },
  };
}
