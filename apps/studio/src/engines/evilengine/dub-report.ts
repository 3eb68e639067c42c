/** What a dub did, in the page's words. */
import { tell, warn } from "../../workspace/messages";
import { counted, listed } from "../../workspace/wording";
import { soundsWhere } from "./lines";
import { notesIn } from "./notes";

export interface LineInArchive {
  id: string;
  name: string;
  archive: string;
}

export interface DubbedLine extends LineInArchive {
  take: string;
  old_seconds: number;
  new_seconds: number;
  much_longer: boolean;
}

export interface DubReport {
  lines: DubbedLine[];
  undubbed: LineInArchive[];
}

export function dubLabel(lines: readonly DubbedLine[]): string {
  const names = new Set(lines.map(({ name }) => name));
  return `Dub ${names.size === 1 ? [...names].join() : counted(names.size, "line")}`;
}

const lengths = ({ name, new_seconds: now, old_seconds: before }: DubbedLine): string =>
  `${name} lasts ${now.toFixed(1)} s, and the old line ${before.toFixed(1)} s`;

export function reportDub({ lines, undubbed }: DubReport): void {
  const [longest, ...longer] = [...new Set(lines.filter((line) => line.much_longer).map(lengths))];
  if (longest) warn(`${longest}. The game may cut it off.`, { "Other takes that are too long": longer });

  const [names, files] = [lines.map(({ name }) => name), lines.map(({ archive }) => archive)].map((all) => [
    ...new Set(all),
  ]);
  const ids = new Set(lines.map(({ id }) => id));
  const copies = soundsWhere(({ id }) => ids.has(id)).filter(({ file }) => !files?.includes(file));
  const untouched =
    copies.length > 0 ? ` The same line in ${listed(copies.map(({ file }) => file))} was not changed.` : "";
  tell(`Dubbed ${listed(names ?? [])} in ${listed(files ?? [])}.${untouched}`, {
    Dubbed: lines.length > 1 ? lines.map(({ name, archive, take }) => `${name} in ${archive}, from ${take}`) : [],
    "Still undubbed": undubbed
      .filter(({ id, archive }) => !notesIn(archive)[id]?.take)
      .map(({ name, archive }) => `${name} in ${archive}`),
  });
}
