import type { Take } from "../../library/types";

/** Values at even steps from time 0. NaN leaves a gap. */
export interface Curve {
  values: ArrayLike<number>;
  rate: number;
  colour?: "accent" | "second" | "soft";
  discrete?: boolean;
}

/** A key or a cue. With `onMove` it can be dragged, or nudged with the arrow keys, by whole ticks. */
export interface Mark {
  /** The same after it has moved, so that it keeps the keyboard. */
  id: string;
  time: number;
  /** Read out, and shown on hover. A cue also shows it beside itself. */
  label: string;
  shape: "key" | "cue";
  selected?: boolean;
  onSelect?: () => void;
  /** It is told how far to go, and not where to: other moves may still be on their way. */
  onMove?: (ticks: number, how: "dragged" | "nudged") => Promise<unknown>;
}

/** A stretch of time, such as the frames of an attack. */
export interface Span {
  start: number;
  end: number;
  label: string;
}

/** A point of a drawn stroke. `height` runs from 0 at the lane's bottom to 1 at its top. */
export interface StrokePoint {
  time: number;
  height: number;
}

export interface Lane {
  label: string;
  detail?: string;
  /** In pixels. */
  height?: number;
  waveform?: AudioBuffer;
  curves?: readonly Curve[];
  /** The values at the bottom and top. By default, the curves' own least and greatest. */
  range?: readonly [number, number];
  marks?: readonly Mark[];
  spans?: readonly Span[];
  /** With this, dragging on the lane draws instead of scrubbing. */
  onDraw?: (stroke: StrokePoint[]) => Promise<unknown>;
}

/** The seconds that are in view. */
export interface Window {
  start: number;
  length: number;
}

export const percentAt = (time: number, { start, length }: Window): string => `${(100 * (time - start)) / length}%`;

export function channelCurve(take: Take, name: string, colour?: Curve["colour"]): Curve {
  return { values: take.channels.get(name) ?? [], rate: take.rate, colour, discrete: take.discrete.includes(name) };
}
