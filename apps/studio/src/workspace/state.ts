import { computed, signal } from "@preact/signals";
import { sameBytes } from "../library/bytes";
import type { Files } from "../library/types";

/** One entry of `troupe info --json`, with the engine that owns it. */
export interface FileInfo {
  path: string;
  format: string;
  engine: string;
}

/** The files at one moment, and what the game files among them hold. */
export interface Snapshot {
  files: Files;
  infos: readonly FileInfo[];
  /** What made it, as in "Undo: Dub SBDB027". */
  label: string;
}

const mostUndoSteps = 100;

const history = signal<{ past: Snapshot[]; now: Snapshot; future: Snapshot[] }>({
  past: [],
  now: { files: new Map(), infos: [], label: "" },
  future: [],
});

/** Each file as it was opened or last saved. */
export const stored = signal<Files>(new Map());

export const files = computed(() => history.value.now.files);
export const infos = computed(() => history.value.now.infos);

export const unsaved = computed(() =>
  [...files.value].filter(([path, bytes]) => !sameBytes(bytes, stored.value.get(path))).map(([path]) => path),
);

export const undoLabel = computed(() => (history.value.past.length > 0 ? history.value.now.label : undefined));
export const redoLabel = computed(() => history.value.future.at(-1)?.label);

export function record(next: Snapshot): void {
  const { past, now } = history.value;
  history.value = { past: [...past, now].slice(-mostUndoSteps), now: next, future: [] };
}

/** Changes every moment alike, as opening a file does: undo takes back edits, and never closes a file. */
export function rewriteHistory(change: (snapshot: Snapshot) => Snapshot): void {
  const { past, now, future } = history.value;
  history.value = { past: past.map(change), now: change(now), future: future.map(change) };
}

export function undo(): void {
  const { past, now, future } = history.value;
  const before = past.at(-1);
  if (before) history.value = { past: past.slice(0, -1), now: before, future: [...future, now] };
}

export function redo(): void {
  const { past, now, future } = history.value;
  const after = future.at(-1);
  if (after) history.value = { past: [...past, now], now: after, future: future.slice(0, -1) };
}
