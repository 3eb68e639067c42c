/** The recordings among the open files: their sound, and the curve that faces are planned from. */
import { computed } from "@preact/signals";
import { decodeSound, isSound } from "../../playback/sound";
import { channelCurve, type Curve } from "../../ui/timeline/lane";
import { change, openFile, pathsWhere } from "../../workspace/state";
import { convert, play } from "../../workspace/verbs";
import { decodedFrom } from "../../workspace/voices";
import { isInGame } from "./dub/game";

export interface Voice {
  sound: AudioBuffer;
  curve: Curve;
}

/** The game's own thousands are heard as its lines instead. */
export const recordings = computed(() => pathsWhere(isSound).filter((path) => !isInGame(path)));

/** A folder may hold thousands of voices, so each is decoded only when it is needed. Call it from the queue. */
export async function prepareVoice(path: string | undefined): Promise<void> {
  const file = openFile.peek().get(path ?? "");
  const decoded = file && !file.decoded ? await decodedFrom(file.content) : undefined;
  if (path && file && decoded) change(new Map([[path, { ...file, decoded }]]));
}

const loaded = new WeakMap<Blob, Voice>();

export async function loadVoice(path: string, content: Blob): Promise<Voice> {
  const voice = loaded.get(content) ?? {
    sound: await decodeSound(await convert([path], "wav")),
    curve: channelCurve(await play([path], { face: "0" }), "voice/opening", "soft"),
  };
  loaded.set(content, voice);
  return voice;
}

export interface PlacedVoice extends Voice {
  /** In seconds. */
  start: number;
}

/** A cue may stand hours into a sheet, where no browser would hold the sound. */
const mostSeconds = 600;

/** Voices as one, each from its start. */
export function mixVoices(placed: readonly PlacedVoice[]): Voice | undefined {
  const voices = placed.filter(({ start }) => start < mostSeconds);
  const [first] = voices;
  if (!first || (voices.length === 1 && first.start === 0)) return first;

  const seconds = Math.max(...voices.map(({ start, sound }) => start + sound.duration));
  const mix = (rate: number, valuesOf: (voice: Voice) => ArrayLike<number>) => {
    const sum = new Float32Array(Math.ceil(seconds * rate) + 1);
    for (const voice of voices) {
      const [values, part] = [valuesOf(voice), sum.subarray(Math.round(voice.start * rate))];
      for (let i = 0; i < values.length; i++) part[i] = (part[i] ?? 0) + (values[i] ?? 0);
    }
    return sum;
  };
  const { sampleRate } = first.sound;
  const samples = mix(sampleRate, ({ sound }) => sound.getChannelData(0));
  const sound = new AudioBuffer({ length: samples.length, sampleRate });
  sound.copyToChannel(samples, 0);
  return { sound, curve: { ...first.curve, values: mix(first.curve.rate, ({ curve }) => curve.values) } };
}
