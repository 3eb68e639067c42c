/** The booth's microphone and loudspeaker. */
import { decodeSound, toWav } from "../playback/sound";
import { openMicrophone } from "../workspace/recording";

/** Chromium can record without loss. */
const lossless = "audio/webm;codecs=pcm";

const peakOf = (samples: Float32Array): number => samples.reduce((peak, each) => Math.max(peak, Math.abs(each)), 0);

/** The microphone stays open from the first take on, so that no later one loses its first syllable. */
export class BoothSound {
  private readonly context = new AudioContext();
  private readonly meter = this.context.createAnalyser();
  private microphone?: MediaStream;
  private playing?: AudioBufferSourceNode;
  private wanted?: object;

  silence(): void {
    this.playing?.stop();
    this.playing = this.wanted = undefined;
  }

  /** A sound that is still being made when another is asked for is never played. */
  async play(wav: Blob | Promise<Blob>): Promise<void> {
    this.silence();
    const ticket = (this.wanted = {});
    const buffer = await decodeSound(await wav);
    if (this.wanted !== ticket) return;
    this.playing = new AudioBufferSourceNode(this.context, { buffer });
    this.playing.connect(this.context.destination);
    this.playing.start();
  }

  /** The microphone's peak in the last moment, where 1 is full scale. */
  level(): number {
    const samples = new Float32Array(this.meter.fftSize);
    this.meter.getFloatTimeDomainData(samples);
    return peakOf(samples);
  }

  /** Starts a take, and returns the function that ends it. `onLost` is called if the microphone goes away. */
  async record(onLost: () => void) {
    this.silence();
    if (!this.microphone?.active) {
      this.microphone = await openMicrophone();
      this.context.createMediaStreamSource(this.microphone).connect(this.meter);
    }
    const format = MediaRecorder.isTypeSupported(lossless) ? { mimeType: lossless } : { audioBitsPerSecond: 256_000 };
    const recorder = new MediaRecorder(this.microphone, format);
    const recorded = new Promise<Blob>((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
    recorder.onstop = onLost;
    recorder.start();
    return async () => {
      recorder.onstop = null;
      recorder.stop();
      // A take of a few milliseconds holds nothing to decode.
      const sound = await decodeSound(await recorded).catch(() => undefined);
      return (
        sound && { wav: toWav(sound, { bits: 16 }), seconds: sound.duration, peak: peakOf(sound.getChannelData(0)) }
      );
    };
  }

  async close(): Promise<void> {
    this.silence();
    this.microphone?.getTracks().forEach((track) => track.stop());
    await this.context.close();
  }
}
