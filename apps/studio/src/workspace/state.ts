/** The open files. Only a task of the queue changes them. */
import { computed, signal } from "@preact/signals";
import { idOf } from "../library/content";
import type { Files, Identity } from "../library/types";

/** One entry of `troupe info --json`, with the engine that owns it. */
export interface FileInfo extends Identity {
  path: string;
}

/** A file at one moment. It is never changed, so undo only has to keep old ones. */
export interface OpenFile extends Identity {
  content: Blob;
  /** What the library reads in its place, if this is a recording that only the browser can decode. */
  decoded?: Blob;
  /** What a game file holds, once it has been read. */
  info?: FileInfo;
  /** What an editor remembers of its edits, such as a line's recording. It follows undo, and survives a crash. */
  notes?: Readonly<Record<string, unknown>>;
}

/** New states by path. `undefined` means that there is no such file. */
export type Changes = ReadonlyMap<string, OpenFile | undefined>;

export const openFile = signal<ReadonlyMap<string, OpenFile>>(new Map());

/** Each file as it was opened, and as it was opened or last saved. */
export const asOpened = signal<Files>(new Map());
export const stored = signal<Files>(new Map());

export function changed<T>(old: ReadonlyMap<string, T>, changes: Iterable<readonly [string, T | undefined]>) {
  const next = new Map(old);
  for (const [path, value] of changes) {
    if (value === undefined) next.delete(path);
    else next.set(path, value);
  }
  return next;
}

export const change = (changes: Changes): void => void (openFile.value = changed(openFile.peek(), changes));

export const contentsOf = (all: ReadonlyMap<string, OpenFile>): Files =>
  new Map([...all].map(([path, { content, decoded }]) => [path, decoded ?? content]));

/** What the library sees. */
export const files = computed(() => contentsOf(openFile.value));

export const infos = computed(() => [...openFile.value.values()].flatMap(({ info }) => info ?? []));

export const pathsWhere = (test: (file: OpenFile) => unknown): string[] =>
  [...openFile.value].filter(([, file]) => test(file)).map(([path]) => path);

export const gameFiles = computed(() => pathsWhere(({ engine }) => engine));
export const unread = computed(() => pathsWhere(({ engine, info }) => engine && !info));

export const unsaved = computed(() =>
  [...openFile.value].filter(([path, { content }]) => content !== stored.value.get(path)).map(([path]) => path),
);

/** Text that is the same for as long as these files are. */
export function versionOf(paths: readonly (string | undefined)[]): string {
  const contents = paths.map((path) => files.value.get(path ?? ""));
  return contents.map((content) => content && idOf(content)).join();
}
