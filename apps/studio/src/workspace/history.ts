/** The steps of undo. Each holds only the files that it changed. */
import { batch, computed, signal } from "@preact/signals";
import { ownBytes } from "../library/overlay";
import { tell } from "./messages";
import { inTurn } from "./queue";
import { described } from "./reading";
import { change, changed, contentsOf, openFile, stored, type Changes } from "./state";

interface Step {
  /** As in "Undo: Dub SBDB027". */
  label: string;
  before: Changes;
  after: Changes;
  series?: object;
}

const mostSteps = 500;

/** The browser keeps old contents on the disk if it must, but its room for them is not endless. */
const mostBytes = 2 ** 30;

const past = signal<readonly Step[]>([]);
const future = signal<readonly Step[]>([]);

export const undoLabel = computed(() => past.value.at(-1)?.label);
export const redoLabel = computed(() => future.value.at(-1)?.label);

function withinLimits(steps: readonly Step[]): Step[] {
  let bytes = 0;
  const tooOld = steps.findLastIndex(({ after }, i) => {
    for (const file of after.values()) bytes += file ? ownBytes(file.content) : 0;
    return bytes > mostBytes && i < steps.length - 1;
  });
  return steps.slice(tooOld + 1).slice(-mostSteps);
}

/** Makes changes, as one step. Edits of one `series`, such as the letters of a word, share a step. */
export function record(label: string, after: Changes, series?: object): void {
  const last = past.peek().at(-1);
  const joined = series && last?.series === series ? last : undefined;
  const before = [...after.keys()].map((path) => [path, openFile.peek().get(path)] as const);
  const step: Step = {
    label,
    series,
    before: new Map([...before, ...(joined?.before ?? [])]),
    after: new Map([...(joined?.after ?? []), ...after]),
  };
  batch(() => {
    past.value = withinLimits([...past.peek().filter((each) => each !== joined), step]);
    future.value = [];
    change(after);
  });
}

/** Takes files out of every step, as they are closed or opened afresh. A step with no file left goes too. */
export function forget(paths: readonly string[]): void {
  const gone = new Set(paths);
  const without = (changes: Changes): Changes => new Map([...changes].filter(([path]) => !gone.has(path)));
  for (const steps of [past, future]) {
    steps.value = steps
      .peek()
      .map((step) => ({ ...step, before: without(step.before), after: without(step.after) }))
      .filter(({ after }) => after.size > 0);
  }
}

async function travel(from: typeof past, to: typeof past, side: "before" | "after", done: string): Promise<void> {
  const step = from.peek().at(-1);
  if (!step) return;
  // A file may have been edited before anyone had looked into it.
  const all = contentsOf(changed(openFile.peek(), step[side]));
  const states = new Map(step[side]);
  for (const [path, file] of states) if (file && !file.info) states.set(path, await described(all, path, file));
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { ...step, series: undefined }];
    change(states);
    tell(`${done}: ${step.label}.`);
  });
}

export const undo = (): Promise<void> => inTurn(() => travel(past, future, "before", "Undone"));
export const redo = (): Promise<void> => inTurn(() => travel(future, past, "after", "Done again"));

/** What was done to a file since it was opened or last saved, the oldest first. */
export function editsTo(path: string): string[] {
  const saved = stored.value.get(path);
  const isStart = ({ before }: Step): boolean => before.get(path)?.content === saved;
  const [made, undone] = [past, future].map((steps) => steps.value.filter(({ after }) => after.has(path)));
  const savedAt = undone?.findLastIndex(({ after }) => after.get(path)?.content === saved) ?? -1;
  if (!made?.some(isStart) && savedAt >= 0) return undone?.slice(savedAt).map(({ label }) => `Undo: ${label}`) ?? [];
  return made?.slice(Math.max(made.findLastIndex(isStart), 0)).map(({ label }) => label) ?? [];
}
