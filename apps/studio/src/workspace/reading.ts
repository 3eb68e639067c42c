/** Looking into a game file. In a game's folder, that waits until the file is wanted. */
import { runOn } from "../library/client";
import type { Files } from "../library/types";
import { reportFailure } from "./messages";
import { viewOf } from "./selection";
import { change, files, openFile, type FileInfo, type OpenFile } from "./state";

/** The file with what it holds, if it is a game's. Throws if it can't be read. */
export async function described(all: Files, path: string, file: OpenFile): Promise<OpenFile> {
  if (!file.engine) return file;
  const { report } = await runOn(all, { verb: "info", inputs: [path] });
  const [entry] = report.files as FileInfo[];
  const info = entry && { ...entry, path, engine: file.engine };
  return { ...file, info: info && ((await viewOf(file.engine)?.describe?.(all, info, report)) ?? info) };
}

/** Reads those of the files that are unread, or with `again` all of them. Call it from a task of the queue. */
export async function readFiles(paths: readonly string[], again = false): Promise<void> {
  const read = new Map<string, OpenFile>();
  for (const path of paths) {
    const file = openFile.peek().get(path);
    if (!file?.engine || (file.info && !again)) continue;
    try {
      read.set(path, await described(files.peek(), path, file));
    } catch (error) {
      reportFailure(error);
    }
  }
  if (read.size > 0) change(read);
}
