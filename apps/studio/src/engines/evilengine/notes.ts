/** How each line's curve came about. It is kept with the archive, and so follows undo. */
import type { Settings } from "../../dubbing/takes";
import type { Edit } from "../../workspace/edit";
import { openFile } from "../../workspace/state";
import type { Line } from "./lines";

export interface LineNote extends Settings {
  /** The recording itself, from which a change of settings makes the line again. */
  take?: Blob;
  isDrawnOn?: boolean;
}

export const notesIn = (file: string | undefined) =>
  (openFile.value.get(file ?? "")?.notes ?? {}) as Record<string, LineNote | undefined>;

export const noteOf = ({ id, sound }: Line): LineNote | undefined => notesIn(sound?.file)[id];

export const keepNote = (edit: Edit, file: string, id: string, note: LineNote): void => edit.note(file, id, note);
