/** Gets files from the browser: dropped, picked, embedded in the page, or bundled as an example. */
import { fromBase64 } from "../library/bytes";
import { unpack } from "../library/packed";
import { fileName } from "../library/paths";
import type { Files } from "../library/types";

/** A folder's hidden files and backups are left out. Nothing is read yet. */
function visibleFiles(named: [string, File][]): Files {
  const isHidden = (path: string): boolean => /\/\.|\/.*\.bak$|\/(thumbs\.db|desktop\.ini)$/i.test(path);
  return new Map(named.filter(([path]) => !isHidden(path)).sort(([a], [b]) => a.localeCompare(b)));
}

async function filesBelow(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][] = [];
  for (;;) {
    // A folder's entries come in batches, and end with an empty one.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesBelow))).flat());
  }
}

async function filesInside(handle: FileSystemHandle, path = handle.name): Promise<[string, File][]> {
  if (handle instanceof FileSystemFileHandle) return [[path, await handle.getFile()]];
  const found: Promise<[string, File][]>[] = [];
  for await (const [name, child] of handle as FileSystemDirectoryHandle) {
    found.push(filesInside(child, `${path}/${name}`));
  }
  return (await Promise.all(found)).flat();
}

type ChromiumItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

export async function droppedFiles(transfer: DataTransfer): Promise<Files> {
  const found = [...transfer.items].map(async (item: ChromiumItem): Promise<[string, File][]> => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
    // Chromium can't read a folder's entries for a page that was opened from disk, but it can read its handle.
    const handle = await item.getAsFileSystemHandle?.();
    return handle ? filesInside(handle) : filesBelow(entry);
  });
  return visibleFiles((await Promise.all(found)).flat());
}

/** Shows the browser's file dialog. The result is empty if it is cancelled. */
export function pickFiles({ accept = "", folder = false, multiple = true } = {}): Promise<Files> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.webkitdirectory = folder;
  return new Promise((resolve) => {
    input.oncancel = () => resolve(new Map());
    input.onchange = () =>
      resolve(visibleFiles([...(input.files ?? [])].map((f) => [f.webkitRelativePath || f.name, f])));
    input.click();
  });
}

/** Those that `troupe studio FILE…` wrote into the page. */
export function embeddedFiles(): Files {
  const text = document.getElementById("embedded-files")?.textContent ?? "[]";
  return new Map((JSON.parse(text) as [string, string][]).map(([path, data]) => [path, new Blob([fromBase64(data)])]));
}

/** From `import.meta.glob(…, { query: "?packed", import: "default", eager: true })`, by default by bare file name. */
export async function bundledFiles(packed: Record<string, string>, pathFor = fileName): Promise<Files> {
  const entries = Object.entries(packed).map(
    async ([path, data]) => [pathFor(path), new Blob([await unpack(data)])] as const,
  );
  return new Map(await Promise.all(entries));
}
