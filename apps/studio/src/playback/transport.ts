/** The one clock that the picture, the timeline and the sound all follow. */
import { batch, effect, signal } from "@preact/signals";

export interface Performance {
  /** In seconds. */
  duration: number;
  /** Ticks a second, for stepping. */
  rate: number;
  /** The number of the tick at time 0, if that is not 0. */
  firstTick?: number;
  sound?: AudioBuffer;
}

export const performance = signal<Performance>({ duration: 0, rate: 60 });
export const playing = signal(false);
export const looping = signal(false);
/** Negative plays backwards. */
export const speed = signal(1);
/** In seconds. Move it with `seek`. */
export const time = signal(0);

/** Changes on every jump, so that the sound starts again from there. */
const jumps = signal(0);
let audio: AudioContext | undefined;

/** The tick on show at a time, counted from 0. The margin keeps a time of exactly n ticks from reading as n − 1. */
export const tickAt = (seconds: number, rate: number): number => Math.floor(seconds * rate + 1e-4);

export function seek(seconds: number): void {
  batch(() => {
    time.value = Math.min(Math.max(seconds, 0), performance.peek().duration);
    jumps.value = jumps.peek() + 1;
  });
}

export function step(ticks: number): void {
  const { rate } = performance.peek();
  playing.value = false;
  seek((tickAt(time.peek(), rate) + ticks) / rate);
}

export function togglePlaying(): void {
  const { duration } = performance.peek();
  if (!playing.peek() && time.peek() === (speed.peek() > 0 ? duration : 0)) seek(speed.peek() > 0 ? 0 : duration);
  playing.value = !playing.peek();
}

function reversed(sound: AudioBuffer): AudioBuffer {
  const copy = new AudioBuffer({ length: sound.length, sampleRate: sound.sampleRate });
  copy.copyToChannel(sound.getChannelData(0).slice().reverse(), 0);
  return copy;
}

/** Starts the sound, and returns the seconds that have been heard since, with a way to stop it. */
function startClock(sound: AudioBuffer | undefined, from: number, pace: number) {
  const began = window.performance.now();
  const byWallClock = (): number => (window.performance.now() - began) / 1000;
  if (!sound) return { elapsed: byWallClock, stop: () => undefined };

  const context = (audio ??= new AudioContext());
  void context.resume();
  const source = new AudioBufferSourceNode(context, {
    buffer: pace > 0 ? sound : reversed(sound),
    playbackRate: Math.abs(pace),
  });
  const offset = pace > 0 ? from : sound.duration - from;
  const start = context.currentTime;
  source.connect(context.destination);
  source.start(start + Math.max(-offset, 0) / Math.abs(pace), Math.max(offset, 0));

  // The picture follows the sound card. Without one, the context never runs, and the wall clock serves.
  const heard = (): number => Math.max(context.currentTime - start - (context.outputLatency || 0), 0);
  return {
    elapsed: () => (context.state === "running" || byWallClock() < 0.3 ? heard() : byWallClock() - 0.3),
    stop: () => source.stop(),
  };
}

effect(() => {
  const [{ duration, sound }, pace] = [performance.value, speed.value, jumps.value];
  if (!playing.value) return;
  const from = time.peek();
  const clock = startClock(sound, from, pace);
  let frame = requestAnimationFrame(function advance() {
    const now = from + clock.elapsed() * pace;
    if (now >= 0 && now <= duration) {
      time.value = now;
      frame = requestAnimationFrame(advance);
    } else {
      batch(() => {
        playing.value = looping.peek() && duration > 0;
        seek(playing.peek() ? (pace > 0 ? 0 : duration) : now);
      });
    }
  });
  return () => {
    cancelAnimationFrame(frame);
    clock.stop();
  };
});
