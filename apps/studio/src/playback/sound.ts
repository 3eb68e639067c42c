/** Sound between the library, which speaks 16-bit WAV, and the browser. */
import { bytesOf } from "../library/content";
import type { Identity } from "../library/types";

const decodedRate = 48_000;

export const decodeSound = async (content: Blob): Promise<AudioBuffer> =>
  new OfflineAudioContext(1, 1, decodedRate).decodeAudioData((await bytesOf(content)).buffer);

/** A floating-point WAV of the channels' average. */
export function toWav(sound: AudioBuffer): Blob {
  const mono = new Float32Array(sound.length);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    sound.getChannelData(channel).forEach((sample, i) => (mono[i] = (mono[i] ?? 0) + sample / sound.numberOfChannels));
  }
  const tag = (text: string): number => new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
  const pair = (low: number, high: number): number => low + high * 0x10000;
  const [ieeeFloat, size, rate] = [3, mono.byteLength, sound.sampleRate];
  const format = [pair(ieeeFloat, 1), rate, rate * 4, pair(4, 32)];
  const header = new Uint32Array([tag("RIFF"), 36 + size, tag("WAVE"), tag("fmt "), 16, ...format, tag("data"), size]);
  return new Blob([header, mono]);
}

/**
 * A recording in a form that the library reads. In the browser it is built without the compressed codecs, since
 * the browser has them all. What the browser can't decode (ADX, or a damaged file) is left to the library.
 */
export async function readableSound(content: Blob): Promise<Blob> {
  if (new TextDecoder().decode(await bytesOf(content, 8, 12)) === "WAVE") return content;
  return decodeSound(content).then(toWav, () => content);
}

export const isSound = ({ format }: Identity): boolean => format === "audio";
