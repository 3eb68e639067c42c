/** How files are changed: by verbs, on a copy of the state, which then becomes one step of undo. */
import { identify, runOn } from "../library/client";
import { sameContent } from "../library/content";
import { laidOver } from "../library/overlay";
import type { Files, Options, PatchOperation, Request, Result } from "../library/types";
import { record } from "./history";
import { reportFindings } from "./messages";
import { inTurn } from "./queue";
import { described } from "./reading";
import { changed, files, openFile, stored, type OpenFile } from "./state";
import { conversion, onlyOutput, scratch, withoutScratch } from "./verbs";

/** An edit that is being made. Nothing changes for the person until all of it has worked. */
export class Edit {
  /** The open files, with this edit's changes so far. */
  files: Files = files.peek();
  /** Edits that share this object, and follow each other, are one step of undo. */
  series?: object;

  private readonly touched = new Map<string, Partial<OpenFile>>();
  private readonly removed = new Set<string>();

  constructor(public label: string) {}

  put(path: string, content: Blob, decoded?: Blob): void {
    this.touched.set(path, { ...this.touched.get(path), content, decoded });
    this.files = changed(this.files, [[path, decoded ?? content]]);
  }

  remove(path: string): void {
    this.removed.add(path);
    this.files = changed(this.files, [[path, undefined]]);
  }

  note(path: string, key: string, value: unknown): void {
    const file = { ...openFile.peek().get(path), ...this.touched.get(path) };
    this.touched.set(path, { ...this.touched.get(path), notes: { ...file.notes, [key]: value } });
  }

  /** Runs a verb whose outputs replace or join the files. `placeOf` gives the path for each. */
  async apply(request: Request, placeOf: (output: string) => string = (path) => path): Promise<Result> {
    const result = await runOn(this.files, request);
    for (const [output, content] of result.outputs) this.put(placeOf(withoutScratch(output)), content);
    reportFindings(result.report.findings ?? []);
    return result;
  }

  /** The command line's round trip: the file as JSON, a JSON Patch, and back. `json` saves converting it again. */
  async patch(path: string, patch: PatchOperation[], options?: Options, json?: Blob): Promise<void> {
    if (patch.length === 0) return;
    const document = scratch("edited", path);
    const content = json ?? onlyOutput(await runOn(this.files, conversion([path], "edited.json")));
    const attach = new Map([[document, content]]);
    await this.apply({ verb: "convert", inputs: [document], output: path, options, attach, patch: [document, patch] });
  }

  /** Returns the paths whose bytes changed. If one of them can't be read back, it throws, and nothing changes. */
  async commit(): Promise<string[]> {
    const next = new Map<string, OpenFile>();
    for (const [path, changes] of this.touched) {
      const file = await this.settle(path, changes);
      if (file) next.set(path, file);
    }
    const rewritten = [...next].filter(([path, { content }]) => content !== openFile.peek().get(path)?.content);
    this.touched.clear();
    const changes = new Map([...[...this.removed].map((path) => [path, undefined] as const), ...next]);
    if (changes.size > 0) record(this.label, changes, this.series);
    return rewritten.map(([path]) => path);
  }

  private async settle(path: string, changes: Partial<OpenFile>): Promise<OpenFile | undefined> {
    const old = openFile.peek().get(path);
    const { content = old?.content, notes = old?.notes, decoded } = changes;
    if (!content) return undefined;
    if (old && (await sameContent(content, old.content))) return notes === old.notes ? undefined : { ...old, notes };

    // A file that is back to its saved bytes has nothing to save.
    const saved = stored.peek().get(path);
    const isSaved = saved && saved !== old?.content && (await sameContent(content, saved).catch(() => false));
    const kept = isSaved ? saved : old ? await laidOver(old.content, content) : content;
    const identity = old ?? (await identify(files.peek(), new Map([[path, content]]))).get(path);
    const { format = "", engine = "" } = identity ?? {};
    if (!decoded) this.files = changed(this.files, [[path, kept]]);
    return described(this.files, path, { format, engine, content: kept, decoded, notes });
  }
}

/** Makes an edit from inside a task of the queue. Returns the paths whose bytes changed. */
export async function editNow(label: string, make: (edit: Edit) => unknown): Promise<string[]> {
  const edit = new Edit(label);
  await make(edit);
  return edit.commit();
}

/**
 * Makes an edit when its turn comes. Decide at once which thing it is for, since the selection may move on. Work out
 * everything else inside `make`, since the edits before it may change what is on screen now.
 */
export const edit = (label: string, make: (edit: Edit) => unknown): Promise<string[]> =>
  inTurn(() => editNow(label, make));
