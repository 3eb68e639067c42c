/** The booth's takes. The browser's own storage keeps them, since a part takes many evenings. */
import { computed, signal } from "@preact/signals";
import { createStore, del, get, set, values } from "idb-keyval";
import { withoutExtension } from "../library/paths";
import type { Script, ScriptLine } from "./script";

export interface BoothTake {
  version: 1;
  line: string;
  number: number;
  wav: Blob;
  seconds: number;
  /** The highest sample, where 1 is full scale. */
  peak: number;
  /** Of a line's takes, the chosen one has the highest. */
  rank: number;
}

const store = createStore("troupe-booth", "takes");
const all = signal<ReadonlyMap<string, BoothTake>>(new Map());

/** Whether the browser has refused to store a take, which then lasts only as long as the page. */
export const isUnstored = signal(false);

const keyOfLine = ({ id, name }: ScriptLine): string => `${id} ${name}`;
const keyOfTake = ({ line, number }: Pick<BoothTake, "line" | "number">): string => `${line} ${number}`;
const tolerated = <T>(work: Promise<T>): Promise<T | undefined> => work.catch(() => void (isUnstored.value = true));

const byLine = computed(() => {
  const lines = new Map<string, BoothTake[]>();
  for (const take of [...all.value.values()].sort((a, b) => a.number - b.number))
    lines.set(take.line, [...(lines.get(take.line) ?? []), take]);
  return lines;
});

export const takesOf = (line: ScriptLine): BoothTake[] => byLine.value.get(keyOfLine(line)) ?? [];

export const chosenOf = (line: ScriptLine): BoothTake | undefined =>
  [...takesOf(line)].sort((a, b) => a.rank - b.rank).at(-1);

export async function loadTakes(): Promise<void> {
  const stored = (await tolerated(values<BoothTake | { version: 0 }>(store))) ?? [];
  const known = stored.filter((take) => take.version === 1).map((take) => [keyOfTake(take), take] as const);
  all.value = new Map([...known, ...all.peek()]);
}

/** Stores a take as its line's chosen one. */
export async function chooseTake(take: BoothTake): Promise<void> {
  const rivals = byLine.peek().get(take.line) ?? [];
  const chosen = { ...take, rank: Math.max(0, ...rivals.map(({ rank }) => rank)) + 1 };
  all.value = new Map(all.peek()).set(keyOfTake(take), chosen);
  await tolerated(set(keyOfTake(take), chosen, store));
}

/** Those that can still be brought back. Their numbers stay taken. */
const removed: BoothTake[] = [];

export async function addTake(of: ScriptLine, sound: Pick<BoothTake, "wav" | "seconds" | "peak">): Promise<BoothTake> {
  const line = keyOfLine(of);
  const earlier = [...takesOf(of), ...removed.filter((take) => take.line === line)];
  let number = Math.max(0, ...earlier.map((take) => take.number)) + 1;
  // Another tab may have recorded this line too.
  while (await tolerated(get<BoothTake>(keyOfTake({ line, number }), store))) number++;
  const take: BoothTake = { version: 1, line, number, rank: 0, ...sound };
  await chooseTake(take);
  return take;
}

export async function removeTake(take: BoothTake): Promise<void> {
  removed.push(take);
  all.value = new Map([...all.peek()].filter(([key]) => key !== keyOfTake(take)));
  await tolerated(del(keyOfTake(take), store));
}

export async function restoreTake(): Promise<BoothTake | undefined> {
  const take = removed.pop();
  if (take) await chooseTake(take);
  return take;
}

/** An apostrophe keeps a spreadsheet from running the text as a formula. The library takes it off again. */
const cell = (text: string): string => `"${text.replace(/^(?='*[=+@-])/, "'").replaceAll('"', '""')}"`;

/** Every take under its line's name, and for each character a work list that says which are the chosen ones. */
export function filesForTeam({ characters, lines }: Script): Map<string, Blob> {
  const files = new Map<string, Blob>();
  for (const { name, folder } of characters) {
    const rows: string[] = [];
    for (const line of lines.filter(({ character }) => character === name)) {
      const stem = withoutExtension(line.file);
      for (const take of takesOf(line)) {
        const file = `${stem} take ${take.number}.wav`;
        files.set(`${folder}/${file}`, take.wav);
        if (take === chosenOf(line)) rows.push(`${cell(stem)},${cell(file)}\r\n`);
      }
    }
    if (rows.length > 0) files.set(`${folder}/takes.csv`, new Blob(["\ufeffname,take\r\n", ...rows]));
  }
  return files;
}
