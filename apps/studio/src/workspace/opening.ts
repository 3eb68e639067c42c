/** Opening and closing files, and handing recordings and scenes to the engine that wants them. */
import { batch } from "@preact/signals";
import type { Drop, DroppedFile, Item } from "../engines/view";
import { identify, runOn } from "../library/client";
import type { Files } from "../library/types";
import { withoutDiscs } from "./discs";
import { forget } from "./history";
import { messageOf, reportFailure, show, warn } from "./messages";
import { inTurn } from "./queue";
import { described, readFiles } from "./reading";
import { selected, selectIn, viewOf, views, type ListedItem } from "./selection";
import { asOpened, change, changed, files, gameFiles, openFile, pathsWhere, stored, unsaved } from "./state";
import type { Changes, OpenFile } from "./state";
import { counted, listed } from "./wording";

/** With more levels and scenes than this, each is read only when it is picked. */
const mostReadAtOnce = 4;

const asFiles = (dropped: readonly DroppedFile[]): Files => new Map(dropped.map((file) => [file.path, file.content]));

/** Opens or closes files. That is no step of undo. */
function replace(changes: Changes): void {
  const contents = [...changes].map(([path, file]) => [path, file?.content] as const);
  batch(() => {
    forget([...changes.keys()]);
    asOpened.value = changed(asOpened.peek(), contents);
    stored.value = changed(stored.peek(), contents);
    change(changes);
  });
}

/** Opens files that game files go with, such as a voice or a stage. Call it from a task of the queue. */
export const keepFiles = (kept: readonly (OpenFile & { path: string })[]): void =>
  replace(new Map(kept.map(({ path, ...file }) => [path, file])));

function reportUnreadable(problems: readonly string[]): void {
  const [first, ...others] = problems;
  if (first !== undefined)
    show({ severity: "error", text: first, lists: { "Other files that can't be used": others } });
}

/** Why a file is of no use: the library's message if it can't read it, or else what the file lacks. */
const refusal = (all: Files, path: string): Promise<string> =>
  runOn(all, { verb: "info", inputs: [path] }).then(
    () => `${path} is not a game file, and nothing that is open can use it. Open the file that it belongs with first.`,
    messageOf,
  );

/** Adds the files, and returns those that it added. A bad one is reported, and what is open under its name stays. */
async function addFiles(dropped: readonly DroppedFile[]): Promise<DroppedFile[]> {
  const all = changed(files.peek(), asFiles(dropped));
  const canWait = ({ path, format, engine }: DroppedFile) => viewOf(engine)?.canWait?.(path, format) ?? false;
  const isGameFolder = dropped.filter(canWait).length > mostReadAtOnce;
  const [accepted, problems] = [new Map<string, OpenFile>(), new Array<string>()];
  for (const each of dropped) {
    const { path, ...file } = each;
    const old = openFile.peek().get(path);
    try {
      if (old?.engine && !file.engine) throw new Error(await refusal(all, path));
      accepted.set(path, isGameFolder && canWait(each) && !old?.info ? file : await described(all, path, file));
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  reportUnreadable(problems);

  const edited = unsaved.peek().filter((path) => accepted.has(path));
  if (edited.length > 0 && !confirm(`Replace your unsaved changes to ${listed(edited)}?`)) {
    for (const path of edited) accepted.delete(path);
  }
  replace(accepted);
  return dropped.filter(({ path }) => accepted.has(path));
}

/** Returns what no engine wanted. The one in view has the first pick. */
async function offer(drop: Drop, first?: ListedItem): Promise<DroppedFile[]> {
  let left = drop.files;
  for (const view of new Set([...(first ? [first.view] : []), ...views.peek()])) {
    const shown: Item | undefined = view === first?.view ? first : undefined;
    left = await view.accept({ ...drop, files: left, shown });
  }
  return left;
}

/** As `openFiles`, from inside a task of the queue. `shown` is what a recording or a scene is meant for. */
export async function openNow(given: Files, shown = selected.peek()): Promise<void> {
  const identities = await identify(files.peek(), given);
  const fromDiscs = await withoutDiscs(given, identities);
  if (fromDiscs !== given) return fromDiscs.size > 0 ? openNow(fromDiscs, shown) : undefined;

  const dropped = [...given].map(([path, content]) => ({
    path,
    content,
    format: "",
    engine: "",
    ...identities.get(path),
  }));
  if (dropped.some(({ engine }) => engine)) {
    const added = await addFiles(dropped);
    const game = added.filter(({ engine }) => engine).map(({ path }) => path);
    const drop = { files: added.filter(({ engine }) => !engine), game, isAlone: false };
    await offer(drop, selectIn(game, { isPicked: false }) ?? shown);
    return;
  }

  const left = await offer({ files: dropped, game: [], isAlone: true }, shown);
  if (left.length === dropped.length) {
    const all = changed(files.peek(), given);
    const [named, others] = [left.slice(0, 20), left.slice(20).map(({ path }) => path)];
    reportUnreadable([...(await Promise.all(named.map(({ path }) => refusal(all, path)))), ...others]);
  } else if (left.length > 0) {
    const paths = left.map(({ path }) => path);
    warn(`The studio had no use for ${listed(paths)}.`, paths.length > 4 ? { "All of them": paths } : {});
  }
}

/** Opens whatever was dropped or picked. It takes its place in the queue at once, even while a folder is listed. */
export function openFiles(given: Files | Promise<Files>): Promise<void> {
  const shown = selected.peek();
  return inTurn(async () => {
    const all = await given;
    if (all.size > 0) await openNow(all, shown);
  });
}

/** Reads a file of the tree, with those that the game loads with it, and shows the first thing in it. */
export const pickFile = (path: string): Promise<void> =>
  inTurn(async () => {
    const file = openFile.peek().get(path);
    await readFiles([path, ...(viewOf(file?.engine)?.loadedWith?.(path) ?? [])]);
    if (selected.peek()?.file !== path) selectIn([path]);
  }).catch(reportFailure);

export const closeFiles = (paths: readonly string[]): Promise<void> =>
  inTurn(() => {
    // With the last game file go the recordings and stages that came with it.
    const closed = new Set(gameFiles.peek().every((path) => paths.includes(path)) ? pathsWhere(() => true) : paths);
    const edited = unsaved.peek().filter((path) => closed.has(path));
    const question = `Close ${listed(edited)} without saving? That loses the changes to ${counted(edited.length, "file")}.`;
    if (edited.length === 0 || confirm(question)) replace(new Map([...closed].map((path) => [path, undefined])));
  });
