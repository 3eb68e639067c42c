/** Sound between the library, which speaks 16-bit WAV, and the browser. */
import { bytesOf } from "../library/content";
import type { Identity } from "../library/types";

const decodedRate = 48_000;

export const decodeSound = async (content: Blob): Promise<AudioBuffer> =>
  new OfflineAudioContext(1, 1, decodedRate).decodeAudioData((await bytesOf(content)).buffer);

/** A WAV of the channels' average, or of its part between two times. 32 bits are floating-point. */
export function toWav(sound: AudioBuffer, { start = 0, end = sound.duration, bits = 32 } = {}): Blob {
  const rate = sound.sampleRate;
  const partOf = (channel: number) =>
    sound.getChannelData(channel).subarray(Math.round(start * rate), Math.round(end * rate));
  const mono = new Float32Array(partOf(0).length);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    partOf(channel).forEach((sample, i) => (mono[i] = (mono[i] ?? 0) + sample / sound.numberOfChannels));
  }
  const whole = (sample: number): number => Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
  const samples = bits === 16 ? Int16Array.from(mono, whole) : mono;
  const tag = (text: string): number => new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
  const pair = (low: number, high: number): number => low + high * 0x10000;
  const [integer, ieeeFloat, size, width] = [1, 3, samples.byteLength, samples.BYTES_PER_ELEMENT];
  const format = [pair(samples === mono ? ieeeFloat : integer, 1), rate, rate * width, pair(width, 8 * width)];
  const header = new Uint32Array([tag("RIFF"), 36 + size, tag("WAVE"), tag("fmt "), 16, ...format, tag("data"), size]);
  return new Blob([header, samples]);
}

/**
 * A recording in a form that the library reads. In the browser it is built without the compressed codecs, since
 * the browser has them all. What the browser can't decode (ADX, or a damaged file) is left to the library.
 */
export async function readableSound(content: Blob): Promise<Blob> {
  if (new TextDecoder().decode(await bytesOf(content, 8, 12)) === "WAVE") return content;
  return decodeSound(content).then(
    (sound) => toWav(sound),
    () => content,
  );
}

export const isSound = ({ format }: Identity): boolean => format === "audio";
