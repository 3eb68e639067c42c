/** Paints a lane's waveform and curves. */
import { colours } from "../theme";
import type { Curve, Lane, StrokePoint, Window } from "./lane";

/** Keeps a line at the lane's edge from being cut in half. */
export const margin = 4;

function extremes(values: ArrayLike<number>, from = 0, to = values.length): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (let i = Math.max(from, 0); i < Math.min(to, values.length); i++) {
    const value = values[i] ?? NaN;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}

function rangeOf(curves: readonly Curve[]): [number, number] {
  const [least, most] = extremes(curves.flatMap(({ values }) => extremes(values)).filter(Number.isFinite));
  return least < most ? [least, most] : [least - 1, least + 1];
}

interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  view: Window;
}

const xAt = ({ width, view }: Surface, time: number): number => (width * (time - view.start)) / view.length;
const yAt = ({ height }: Surface, fraction: number): number => height - margin - fraction * (height - 2 * margin);

function paintWaveform(surface: Surface, sound: AudioBuffer): void {
  const { context, width, view } = surface;
  const samples = sound.getChannelData(0);
  const indexAt = (x: number): number => Math.floor((view.start + (x / width) * view.length) * sound.sampleRate);
  context.fillStyle = colours.peek().wave;
  for (let x = 0; x < width && indexAt(x) < samples.length; x++) {
    const [least, most] = extremes(samples, indexAt(x), indexAt(x + 1) + 1);
    const top = yAt(surface, (most + 1) / 2);
    context.fillRect(x, top, 1, Math.max(yAt(surface, (least + 1) / 2) - top, 1));
  }
}

function paintCurve(surface: Surface, curve: Curve, [bottom, top]: readonly [number, number]): void {
  const { context, view } = surface;
  const { values, rate, colour = "accent", discrete } = curve;
  const last = Math.min(Math.ceil((view.start + view.length) * rate), values.length - 1);
  context.beginPath();
  let previous = NaN;
  for (let i = Math.floor(view.start * rate); i <= last; i++) {
    const x = xAt(surface, i / rate);
    const y = yAt(surface, ((values[i] ?? NaN) - bottom) / (top - bottom));
    if (discrete) context.lineTo(x, previous);
    if (Number.isNaN(previous)) context.moveTo(x, y);
    else context.lineTo(x, y);
    previous = y;
  }
  context.strokeStyle = colours.peek()[colour];
  context.globalAlpha = colour === "soft" ? 0.5 : 1;
  context.stroke();
  context.globalAlpha = 1;
}

export function paintLane(
  canvas: HTMLCanvasElement,
  lane: Lane,
  view: Window,
  strokes: readonly StrokePoint[][],
): void {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  // On the graphics card, Chromium may show an old picture for a lane that has become empty.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineWidth = 1.75;
  context.lineJoin = "round";

  const surface = { context, width, height, view };
  const { waveform, curves = [], range = rangeOf(curves) } = lane;
  if (waveform) paintWaveform(surface, waveform);
  for (const curve of curves) paintCurve(surface, curve, range);

  context.strokeStyle = colours.peek().second;
  for (const stroke of strokes) {
    context.beginPath();
    for (const point of stroke) context.lineTo(xAt(surface, point.time), yAt(surface, point.height));
    context.stroke();
  }
}
