/** The voices as rows, by story and scene. */
import { computed } from "@preact/signals";
import type { Item, Place } from "../../view";
import type { Voice } from "./game";
import { dubbedLines, voicesHome, type DubbedLine } from "./mod";

export const isVoice = ({ key }: Place): boolean => key.startsWith("voice/");

export const placeOfVoice = (name: string): Place => ({ file: voicesHome.value?.path ?? "", key: `voice/${name}` });

/** A script leaves out the sound effects among the voices, but a mod may replace them. */
const effectVoice = ({ name, speaker, character }: DubbedLine): Voice => ({
  ...{ name, speaker, character, id: String(Number(name)), file: `${name}.wav`, level: "Outside cutscenes" },
  ...{ kind: "speech", conversation: "", cue: "", words: "", source: "", seconds: 0, limit: null },
  ...{ has_mouth: false, subtitles: [] },
});

/** By name: first those of the cutscenes, as they are played, and then the others. */
export const voices = computed((): ReadonlyMap<string, Voice> => {
  const { lines = [], scenes = [] } = voicesHome.value?.script ?? {};
  const byNumber = new Map(lines.map((voice) => [Number(voice.id), voice]));
  const inScenes = scenes.flatMap((scene) => scene.voices.flatMap((number) => byNumber.get(number) ?? []));
  const effects = [...dubbedLines.value.values()].filter(({ name }) => !byNumber.has(Number(name))).map(effectVoice);
  return new Map([...inScenes, ...lines, ...effects].map((voice) => [voice.name, voice]));
});

export const voiceAt = ({ key }: Place): Voice | undefined => voices.value.get(key.slice("voice/".length));

/** Where the open files have only some of the game's voices, the others can be found by searching. */
export const listedVoices = computed(() => {
  const all = [...voices.value.values()];
  const isInHand = ({ name, source, words }: Voice) => source !== "" || words !== "" || dubbedLines.value.has(name);
  return all.some(({ source }) => source) ? all.filter(isInHand) : all;
});

/** The voices of a voice's scene, of which some may first be heard in another. */
export function sceneOf({ conversation }: Voice): Voice[] {
  const numbers = voicesHome.value?.script?.scenes.find(({ name }) => name === conversation)?.voices ?? [];
  return numbers.flatMap((number) => listedVoices.value.find(({ id }) => Number(id) === number) ?? []);
}

export function voiceItems(isPreferred: boolean): Item[] {
  const listed = new Set(listedVoices.value);
  const first = listedVoices.value.find(({ name }) => dubbedLines.value.has(name)) ?? listedVoices.value[0];
  return [...voices.value.values()].map((voice): Item => {
    const { name, character, level, conversation, words } = voice;
    const dubbed = dubbedLines.value.get(name);
    return {
      ...placeOfVoice(name),
      name,
      detail: dubbed ? `${character} · dubbed` : character,
      words,
      sections: [level, conversation || character],
      quiet: !listed.has(voice),
      preferred: isPreferred && voice === first,
      part: dubbed?.file,
      holds: ({ file }) => file === dubbed?.file,
    };
  });
}
