/** The recordings among the open files: their sound, and the curve that faces are planned from. */
import { signal } from "@preact/signals";
import { identify } from "../../library/client";
import type { Bytes } from "../../library/types";
import { decodeSound } from "../../playback/sound";
import { channelCurve, type Curve } from "../../ui/timeline/lane";
import { files, infos } from "../../workspace/state";
import { convert, play } from "../../workspace/verbs";

export interface Voice {
  sound: AudioBuffer;
  curve: Curve;
}

export const recordings = signal<readonly string[]>([]);

/** Asks once for each content. */
function remembered<T>(ask: (path: string) => Promise<T>): (path: string, bytes: Bytes) => Promise<T> {
  const answers = new WeakMap<Bytes, T>();
  return async (path, bytes) => {
    const answer = answers.get(bytes) ?? (await ask(path));
    answers.set(bytes, answer);
    return answer;
  };
}

const formatOf = remembered(async (path) => (await identify(files.peek(), path)).format);

export async function findRecordings(): Promise<void> {
  const [all, games] = [files.peek(), new Set(infos.peek().map(({ path }) => path))];
  const found: string[] = [];
  for (const [path, bytes] of all) if (!games.has(path) && (await formatOf(path, bytes)) === "audio") found.push(path);
  if (all === files.peek() && found.join("\n") !== recordings.peek().join("\n")) recordings.value = found;
}

export const loadVoice = remembered(async (path): Promise<Voice> => ({
  sound: await decodeSound(await convert([path], "wav")),
  curve: channelCurve(await play([path], { face: "0" }), "voice/opening", "soft"),
}));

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
