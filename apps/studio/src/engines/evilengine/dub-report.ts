/** What a dub did, in the page's words. */
import type { UsedTake } from "../../dubbing/takes";
import { tell, warn } from "../../workspace/messages";
import { listed } from "../../workspace/wording";
import { soundsWhere } from "./lines";
import { notesIn } from "./notes";

export interface LineInArchive {
  id: string;
  name: string;
  archive: string;
}

export interface DubbedLine extends LineInArchive, UsedTake {
  kind: "speech" | "cutscene" | "effect";
}

export interface DubReport {
  lines: DubbedLine[];
  undubbed: LineInArchive[];
  not_chosen: { take: string }[];
  /** The labels and work lists that were followed. */
  side_files: string[];
}

export function reportDub({ lines, undubbed, not_chosen }: DubReport): void {
  if (lines.some(({ kind }) => kind === "cutscene"))
    warn("Cutscene speech rests on the engine's source alone: troupe has met no real cutscene, so try it in the game.");
  const [names, files] = [lines.map(({ name }) => name), lines.map(({ archive }) => archive)].map((all) => [
    ...new Set(all),
  ]);
  const ids = new Set(lines.map(({ id }) => id));
  const copies = soundsWhere(({ id }) => ids.has(id)).filter(({ file }) => !files?.includes(file));
  const untouched =
    copies.length > 0 ? ` The same line in ${listed(copies.map(({ file }) => file))} was not changed.` : "";
  tell(
    lines.length > 0 ? `Dubbed ${listed(names ?? [])} in ${listed(files ?? [])}.${untouched}` : "No line was dubbed.",
    {
      Dubbed: lines.length > 1 ? lines.map(({ name, archive, take }) => `${name} in ${archive}, from ${take}`) : [],
      "Takes that were not chosen": not_chosen.map(({ take }) => take),
      "Still undubbed": undubbed
        .filter(({ id, archive }) => !notesIn(archive)[id]?.take)
        .map(({ name, archive }) => `${name} in ${archive}`),
    },
  );
}
