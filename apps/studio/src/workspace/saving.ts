/** Save, and the exports that leave the page without becoming open files. */
import { computed, signal } from "@preact/signals";
import { streamOn } from "../library/client";
import { unpacked } from "../library/content";
import { fileName } from "../library/paths";
import type { Request } from "../library/types";
import { asDownload, asZip, hasOtherFile, intoFolder, zipNamed, type Destination } from "./destinations";
import { reportFindings, tell } from "./messages";
import { endTyping, inTurn } from "./queue";
import { stopRecording } from "./recording";
import { selected, views } from "./selection";
import { asOpened, changed, files, gameFiles, openFile, stored, unsaved } from "./state";
import { withoutScratch } from "./verbs";

/** Whether the list of changes is on show. */
export const isSaveOpen = signal(false);

export const lastFolder = signal<FileSystemDirectoryHandle>();

/** The contents that are known to be on the disk. A download may have been cancelled. */
export const writtenToDisk = new WeakSet<Blob>();

/** A mod is saved whole, with the files that didn't change. */
export const modToSave = computed(() => {
  const [mod] = views.value.flatMap((view) => view.modToSave?.() ?? []);
  const paths = mod ? [...openFile.value.keys()].filter((path) => path.startsWith(mod.folder)) : [];
  return mod && { ...mod, paths, name: fileName(mod.folder.slice(0, -1)) };
});

/** Every other changed file or, if there is nothing else to save, the one in view. */
export const toSave = computed(() => {
  const mod = modToSave.value;
  if (mod) return unsaved.value.filter((path) => !path.startsWith(mod.folder));
  return unsaved.value.length > 0 ? unsaved.value : [selected.value?.file ?? []].flat();
});

/** A lone file needs its folder too, if another has the same name. */
export const needsZip = computed(() => {
  const [path = "", another] = toSave.value;
  const hasNamesake = gameFiles.value.some((other) => other !== path && fileName(other) === fileName(path));
  return modToSave.value !== undefined || another !== undefined || hasNamesake;
});

/** Finishes what was begun, and shows the list of changes. */
export function beginSave(): void {
  endTyping("enter");
  stopRecording();
  isSaveOpen.value = true;
}

/** A mod that was begun on this page knows nothing of an older one with its name. */
async function mayReplace(folder: FileSystemDirectoryHandle, place: string): Promise<boolean> {
  const { name = "", paths = [] } = modToSave.peek() ?? {};
  if (paths.some((path) => asOpened.peek().has(path)) || !(await hasOtherFile(folder, `${place}mod.ini`))) return true;
  return confirm(
    `${folder.name} has a mod ${name} already, which you didn't open. Saving over it may lose its work. ` +
      "To add to it, cancel, and open that mod before you make your changes. Save over it?",
  );
}

/** Saves into a folder or, without one, as a download. */
export const save = (folder?: FileSystemDirectoryHandle): Promise<void> =>
  inTurn(async () => {
    const contents = new Map([...openFile.peek()].map(([path, { content }]) => [path, content]));
    const mod = modToSave.peek();
    const place = mod?.placeIn(folder?.name ?? "") ?? "";
    if (mod && folder && !(await mayReplace(folder, place))) return;
    // The open files, by the paths that they get.
    const sources = new Map(toSave.peek().map((path) => [path, path]));
    for (const path of mod?.paths ?? []) sources.set(place + path.slice(mod?.folder.length), path);
    const outgoing = new Map<string, Blob>();
    for (const [path, source] of sources) outgoing.set(path, await unpacked(contents.get(source) ?? new Blob()));
    if (outgoing.size === 0) return;
    const zip = mod && toSave.peek().length === 0 ? zipNamed(`${mod.name}.zip`) : asZip;
    const destination = folder ? intoFolder(folder) : needsZip.peek() ? zip : asDownload;
    const done: string[] = [];
    try {
      tell(await destination(outgoing, (path) => done.push(sources.get(path) ?? path)));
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
