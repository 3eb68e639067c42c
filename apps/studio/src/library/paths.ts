export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const withoutExtension = (path: string): string => path.replace(/([^/])\.[^./]*$/, "$1");
export const fileStem = (path: string): string => withoutExtension(fileName(path));

/** With its last slash, or empty for a file that lies in no folder. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The deepest folder that holds all these files. */
export function commonFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0] ?? "");
  while (paths.some((path) => !path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}
