/** Save, and the exports that leave the page without becoming open files. */
import { computed, signal } from "@preact/signals";
import { streamOn } from "../library/client";
import { unpacked } from "../library/content";
import { fileName } from "../library/paths";
import type { Request } from "../library/types";
import { asDownload, asZip, intoFolder, type Destination } from "./destinations";
import { reportFindings, tell } from "./messages";
import { endTyping, inTurn } from "./queue";
import { stopRecording } from "./recording";
import { selected } from "./selection";
import { changed, files, gameFiles, openFile, stored, unsaved } from "./state";
import { withoutScratch } from "./verbs";

/** Whether the list of changes is on show. */
export const isSaveOpen = signal(false);

export const lastFolder = signal<FileSystemDirectoryHandle>();

/** The contents that are known to be on the disk. A download may have been cancelled. */
export const writtenToDisk = new WeakSet<Blob>();

/** Every changed file or, if there is none, the one in view. */
export const toSave = computed(() => (unsaved.value.length > 0 ? unsaved.value : [selected.value?.file ?? []].flat()));

/** A lone file needs its folder too, if another has the same name. */
export const needsZip = computed(() => {
  const [path = "", another] = toSave.value;
  return another !== undefined || gameFiles.value.some((other) => other !== path && fileName(other) === fileName(path));
});

/** Finishes what was begun, and shows the list of changes. */
export function beginSave(): void {
  endTyping("enter");
  stopRecording();
  isSaveOpen.value = true;
}

/** Saves into a folder or, without one, as a download. */
export const save = (folder?: FileSystemDirectoryHandle): Promise<void> =>
  inTurn(async () => {
    const contents = new Map([...openFile.peek()].map(([path, { content }]) => [path, content]));
    const outgoing = new Map<string, Blob>();
    for (const path of toSave.peek()) outgoing.set(path, await unpacked(contents.get(path) ?? new Blob()));
    if (outgoing.size === 0) return;
    const destination = folder ? intoFolder(folder) : needsZip.peek() ? asZip : asDownload;
    const done: string[] = [];
    try {
      tell(await destination(outgoing, (path) => done.push(path)));
      lastFolder.value = folder ?? lastFolder.peek();
    } finally {
      const saved = done.map((path) => [path, contents.get(path)] as const);
      for (const [, content] of saved) if (folder && content) writtenToDisk.add(content);
      stored.value = changed(stored.peek(), saved);
    }
  });

/** Streams a verb's outputs out of the page, after the edits that were begun before. They may be of any size. */
export const exportFiles = (request: () => Request | Promise<Request>, destination: Destination = asDownload) =>
  inTurn(async () => {
    const asked = await request();
    const { report } = await streamOn(files.peek(), asked, async (outputs) =>
      tell(await destination(new Map([...outputs].map(([path, output]) => [withoutScratch(path), output])))),
    );
    reportFindings(report.findings ?? []);
  });
