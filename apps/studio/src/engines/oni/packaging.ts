/** The work on a character as a package for the Anniversary Edition. */
import type { Result } from "../../library/types";
import type { Edit } from "../../workspace/edit";
import { exportFiles } from "../../workspace/saving";
import { asOpened, openFile } from "../../workspace/state";
import { conversion } from "../../workspace/verbs";
import { openAssets, type Asset } from "./assets";

/** A level is one file, so the names of the instances that an edit changed are kept with it. */
export function noteChanges(change: Edit, { file, inLevel }: Asset, report: Result["report"]): void {
  const moves = (report.animations ?? []) as { name: string; changed?: boolean }[];
  const isSame = (name: string) => moves.some((move) => move.name === name && move.changed === false);
  for (const name of inLevel ? (report.written as string[]) : []) if (!isSame(name)) change.note(file, name, true);
}

function isChanged({ file, name, inLevel }: Asset): boolean {
  const now = openFile.peek().get(file);
  return inLevel ? now?.notes?.[name] === true : now?.content !== asOpened.peek().get(file);
}

/** It holds only what was changed, and so none of the game's other data. */
export function exportPackage(): Promise<void> | undefined {
  const name = prompt("What is the package called? Give five digits and a word.", "24000MyMod")?.trim();
  if (!name) return undefined;
  return exportFiles(() => {
    const changed = openAssets.peek().filter(isChanged);
    if (changed.length === 0) throw new Error("Nothing has changed yet, so the package would be empty.");
    const options = { game: "oni", to: "mod", select: changed.map((asset) => asset.name) };
    return conversion([...new Set(changed.map(({ file }) => file))], `${name}.zip`, options);
  });
}
