/** Sound between the library, which speaks 16-bit WAV, and the browser. */
import type { Bytes } from "../library/types";
import type { DroppedFile } from "../workspace/opening";

const decodedRate = 48_000;

export const decodeSound = (bytes: Bytes): Promise<AudioBuffer> =>
  new OfflineAudioContext(1, 1, decodedRate).decodeAudioData(bytes.slice().buffer);

/** A floating-point WAV of the channels' average. */
function toWav(sound: AudioBuffer): Bytes {
  const mono = new Float32Array(sound.length);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    sound.getChannelData(channel).forEach((sample, i) => (mono[i] = (mono[i] ?? 0) + sample / sound.numberOfChannels));
  }
  const tag = (text: string): number => new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
  const pair = (low: number, high: number): number => low + high * 0x10000;
  const [ieeeFloat, size, rate] = [3, mono.byteLength, sound.sampleRate];
  const format = [pair(ieeeFloat, 1), rate, rate * 4, pair(4, 32)];
  const header = new Uint32Array([tag("RIFF"), 36 + size, tag("WAVE"), tag("fmt "), 16, ...format, tag("data"), size]);

  const wav = new Uint8Array(header.byteLength + size);
  wav.set(new Uint8Array(header.buffer));
  wav.set(new Uint8Array(mono.buffer), header.byteLength);
  return wav;
}

/**
 * A recording in a form that the library reads. In the browser it is built without the compressed codecs, since
 * the browser has them all. What the browser can't decode (ADX, or a damaged file) is left to the library.
 */
export async function readableSound(bytes: Bytes): Promise<Bytes> {
  if (new TextDecoder().decode(bytes.subarray(8, 12)) === "WAVE") return bytes;
  return decodeSound(bytes).then(toWav, () => bytes);
}

export const isSound = (file: DroppedFile): boolean => file.format === "audio";

/** Records from the microphone until the returned function is called, which gives the WAV. */
export async function startRecording(): Promise<() => Promise<Bytes>> {
  // A voice actor's take must not be processed as a call would be.
  const unprocessed = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio: unprocessed }).catch((error: unknown) => {
    throw new Error(`The microphone can't be used: ${String(error)}`);
  });
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 256_000 });
  const recorded = new Promise<Blob>((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  recorder.start();
  return async () => {
    recorder.stop();
    stream.getTracks().forEach((track) => track.stop());
    return readableSound(new Uint8Array(await (await recorded).arrayBuffer()));
  };
}
