/** Where files go when they leave the page: into a folder that the person chose, or to the browser's downloads. */
import { makeZip } from "client-zip";
import { bytesOf, sameContent } from "../library/content";
import { fileName } from "../library/paths";
import type { Outgoing } from "../library/types";
import { counted, listed } from "./wording";

/** Takes files by their paths, calls `onDone` for each that is out, and returns what to tell the person. */
export type Destination = (files: ReadonlyMap<string, Outgoing>, onDone?: (path: string) => void) => Promise<string>;

export async function download(name: string, content: Blob | ReadableStream): Promise<void> {
  const whole = content instanceof Blob ? content : await new Response(content).blob();
  // A download of a file that has changed on the disk would fail without a word.
  await bytesOf(whole, 0, 1);
  const href = URL.createObjectURL(new Blob([whole], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const zipName = "troupe-changes.zip";

/** One download that keeps the folders. A browser may refuse a second download, and the page is never told. */
export const zipNamed =
  (zip: string): Destination =>
  async (files, onDone) => {
    function* members() {
      for (const [name, file] of files) yield { name, size: file.size, input: file.stream() };
    }
    await download(zip, makeZip(members()));
    for (const path of files.keys()) onDone?.(path);
    return `Downloaded ${zip}, with ${listed([...files.keys()])}.`;
  };

export const asZip = zipNamed(zipName);

export const asDownload: Destination = async (files, onDone) => {
  const [only, another] = files;
  if (!only || another) return asZip(files, onDone);
  const [path, file] = only;
  await download(fileName(path), file instanceof Blob ? file : file.stream());
  onDone?.(path);
  return `Downloaded ${fileName(path)}.`;
};

const existing = (folder: FileSystemDirectoryHandle, name: string): Promise<File | undefined> =>
  folder.getFileHandle(name).then(
    (handle) => handle.getFile(),
    (error: unknown) => {
      if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
      throw error;
    },
  );

/** The browser writes beside the file, and puts it in place only when it is whole. */
async function write(folder: FileSystemDirectoryHandle, name: string, content: Outgoing): Promise<File> {
  const handle = await folder.getFileHandle(name, { create: true });
  await content.stream().pipeTo(await handle.createWritable());
  return handle.getFile();
}

const stamp = ({ name, size, lastModified }: File): string => JSON.stringify([name, size, lastModified]);

/** What this page wrote itself. Saving over that again needs no backup, unless something has changed it since. */
const ownFiles = new Set<string>();

async function backUp(folder: FileSystemDirectoryHandle, old: File): Promise<void> {
  let name = `${old.name}.bak`;
  for (let n = 2; await existing(folder, name); n++) name = `${old.name}.${n}.bak`;
  await write(folder, name, old);
}

async function folderFor(root: FileSystemDirectoryHandle, path: string, create: boolean) {
  const folders = path.split("/").slice(0, -1);
  // The chosen folder may be the very one that was opened.
  if (folders[0] === root.name) folders.shift();
  let folder = root;
  for (const name of folders) folder = await folder.getDirectoryHandle(name, { create });
  return folder;
}

/** Whether saving would meet a file at this path that the page didn't write. */
export async function hasOtherFile(root: FileSystemDirectoryHandle, path: string): Promise<boolean> {
  const folder = await folderFor(root, path, false).catch(() => undefined);
  const old = folder && (await existing(folder, fileName(path)));
  return old !== undefined && !ownFiles.has(stamp(old));
}

/** Returns whether it made a backup. */
async function writeInto(root: FileSystemDirectoryHandle, path: string, content: Outgoing): Promise<boolean> {
  const folder = await folderFor(root, path, true);
  const old = await existing(folder, fileName(path));
  if (old && content instanceof Blob && (await sameContent(content, old))) return false;
  const needsBackup = old !== undefined && !ownFiles.has(stamp(old));
  if (needsBackup) await backUp(folder, old);
  ownFiles.add(stamp(await write(folder, fileName(path), content)));
  return needsBackup;
}

export const intoFolder =
  (root: FileSystemDirectoryHandle): Destination =>
  async (files, onDone) => {
    let backups = 0;
    for (const [path, content] of files) {
      const backedUp = await writeInto(root, path, content).catch((error: unknown) => {
        const cause = error instanceof Error ? error.message : String(error);
        throw new Error(`${path} could not be saved into the folder ${root.name}, so it is still unsaved. ${cause}`);
      });
      backups += Number(backedUp);
      onDone?.(path);
    }
    const kept = backups > 0 ? ` The studio kept ${counted(backups, "old file")}, with .bak after the name.` : "";
    return `Saved ${listed([...files.keys()])} into the folder ${root.name}.${kept}`;
  };

export const canChooseFolder = window.showDirectoryPicker !== undefined;

/** Asks for a folder to write into, which a browser allows only right after a click. Gives nothing if cancelled. */
export const chooseFolderToWrite = async (): Promise<FileSystemDirectoryHandle | undefined> =>
  window.showDirectoryPicker?.({ id: "save", mode: "readwrite" }).catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  });
