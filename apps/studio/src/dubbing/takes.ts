/** Takes on their way to `dub`, and what it says of them. The same for every game. */
import type { Files } from "../library/types";
import { decodeSound, readableSound, toWav } from "../playback/sound";
import { counted } from "../workspace/wording";

/** How a take is made to suit its line. */
export interface Fitting {
  trim?: boolean;
  fit?: boolean;
  matchLoudness: boolean;
}

/** A take from the booth has the silence between the keys and the words, and any level. */
export const boothFitting: Fitting = { trim: true, fit: true, matchLoudness: true };

export interface Settings extends Fitting {
  style: "game" | "natural";
  gain: number;
}

/** What `dub --json` says of the take of a line. */
export interface UsedTake {
  name: string;
  take: string;
  /** For a labelled part of a long recording. */
  label_start: number | null;
  label_end: number | null;
}

/** Labels and work lists may be among these. */
export const isSideFile = (path: string): boolean => /\.(txt|csv|tsv)$/i.test(path);

export async function readableTakes(takes: Files): Promise<Files> {
  const readable = new Map<string, Blob>();
  for (const [path, take] of takes) readable.set(path, isSideFile(path) ? take : await readableSound(take));
  return readable;
}

/** Returns a function that gives a line's own recording, from which it can be made again. */
export function ownTakes(takes: Files): (line: UsedTake) => Promise<Blob | undefined> {
  let long: { take: string; sound: AudioBuffer } | undefined;
  return async ({ take, label_start: start, label_end: end }) => {
    const whole = takes.get(take);
    if (!whole || start === null) return whole;
    long = long?.take === take ? long : { take, sound: await decodeSound(whole) };
    return toWav(long.sound, { start, end: end ?? undefined });
  };
}

export function dubLabel(lines: readonly { name: string }[]): string {
  const names = new Set(lines.map(({ name }) => name));
  return `Dub ${names.size === 1 ? [...names].join() : counted(names.size, "line")}`;
}
