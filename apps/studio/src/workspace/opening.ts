import { batch } from "@preact/signals";
import { identify, runOn, type Identity } from "../library/client";
import type { Bytes, Files } from "../library/types";
import { messageOf, notify } from "./notices";
import { items, select, views } from "./selection";
import { files, infos, rewriteHistory, stored, unsaved, type FileInfo } from "./state";
import { changeInTurn, describe, withInfos } from "./verbs";

export interface DroppedFile extends Identity {
  path: string;
  bytes: Bytes;
}

/** Takes what it wants of the dropped files, such as recordings, and returns the others. */
export type DropHandler = (dropped: DroppedFile[]) => Promise<DroppedFile[]>;

/** The editor in view has the first pick. */
export const dropHandlers = new Set<DropHandler>();

const asFiles = (dropped: readonly DroppedFile[]): Files => new Map(dropped.map(({ path, bytes }) => [path, bytes]));

/** Adds files that can be read. A bad one is reported and left out, so what is open under its name stays. */
async function addFiles(dropped: readonly DroppedFile[]): Promise<void> {
  const candidates = new Map([...files.peek(), ...asFiles(dropped)]);
  const accepted = new Map<string, Bytes>();
  const fresh: FileInfo[] = [];
  const problems: string[] = [];
  for (const { path, bytes, engine } of dropped) {
    try {
      // A file of no engine may be another's companion, as a level's .raw is. But it may not replace a game file.
      const info = engine ? await describe(candidates, path) : undefined;
      if (!info && infos.peek().some((old) => old.path === path)) await refuse(candidates, path);
      if (info) fresh.push(info);
      accepted.set(path, bytes);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  if (problems.length > 0) notify(summarise(problems), "error");

  const overwritten = unsaved.peek().filter((path) => accepted.has(path));
  if (overwritten.length > 0 && !confirm(`Replace your unsaved changes to ${overwritten.join(", ")}?`)) return;
  batch(() => {
    rewriteHistory((old) => ({
      ...old,
      files: new Map([...old.files, ...accepted]),
      infos: withInfos(old.infos, fresh),
    }));
    stored.value = new Map([...stored.peek(), ...accepted]);
    const opened = items.peek().filter(({ file }) => accepted.has(file));
    const first = opened.find(({ preferred }) => preferred) ?? opened[0];
    if (first) select(first);
  });
}

/** Keeps files in the workspace, as an editor does with a recording that a game file is to name. */
export const keepFiles = (dropped: readonly DroppedFile[]): Promise<void> => changeInTurn(() => addFiles(dropped));

function summarise(problems: readonly string[]): string {
  const more = problems.length > 3 ? [`and ${problems.length - 3} more files can't be read`] : [];
  return [...problems.slice(0, 3), ...more].join("\n");
}

/** Throws the library's message for a file that it can't read, or else says what the file lacks. */
async function refuse(all: Files, path: string): Promise<never> {
  await runOn(all, { verb: "info", inputs: [path] });
  throw new Error(`${path}: is no game file. Open the one that it belongs with first, and then drop this on it.`);
}

/** Opens whatever was dropped or picked. */
export async function openFiles(given: Files): Promise<void> {
  let dropped = await Promise.all(
    [...given].map(async ([path, bytes]) => ({ path, bytes, ...(await identify(given, path)) })),
  );
  if (dropped.every(({ engine }) => !engine)) {
    const starters = infos.peek().length === 0 ? views.peek().flatMap(({ startFrom }) => startFrom ?? []) : [];
    for (const handler of [...dropHandlers, ...starters]) dropped = await handler(dropped);
  }
  const [first] = dropped;
  if (dropped.some(({ engine }) => engine)) await keepFiles(dropped);
  else if (first && dropped.length === given.size) await refuse(given, first.path);
}

export function closeFile(path: string): void {
  if (unsaved.peek().includes(path) && !confirm(`Close ${path} without saving it?`)) return;
  rewriteHistory((old) => ({
    ...old,
    files: new Map([...old.files].filter(([other]) => other !== path)),
    infos: old.infos.filter((info) => info.path !== path),
  }));
}
