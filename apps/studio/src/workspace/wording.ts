/** The library speaks to a person at the command line. This puts its messages in the page's own words. */
import { withoutScratch } from "./verbs";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The first few names, as in "a, b, c and 4 more". */
export function listed(names: readonly string[], most = 4): string {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1) ?? ""}` : shown.join("");
}

/** Advice that has a counterpart on the page. */
const rewordings: [RegExp, string][] = [
  [/; it opens with [0-9a-f]+/g, "."],
  [/,? or (lower --gate|choose another --game)/g, ""],
  [/with `troupe dub[^`]*`/g, "with a new take"],
  [/with: troupe lipsync .*/g, "with “Generate”."],
  [/(?:with|give|Give) --table\b[^.;]*(?:\.exe)?/g, "by opening the game's sonic.exe"],
  [/`troupe lipsync[^`]*`/g, "“Remake from the sound”"],
  [/give --(fit|trim)\b/gi, "tick the box under “New take”"],
  [/, or give --wrap/g, ", or turn on “Break lines”"],
  [/Give a font file that has them, with --font/g, "Drop a .ttf font that has them on the page"],
  [/give a --font/g, "drop a font"],
  [/Give the whole game, or put (\S+) beside the base/g, "Open $1 too"],
  [/^--face: /gm, "The face string: "],
  [/^--?[a-z][a-z-]*: /gm, ""],
];

const command = /(^|[\s(])(--[a-z][a-z-]*|-o\b)|`?\btroupe (info|check|play|convert|extract|put|lipsync|dub)\b/;
const pointer = /(^|\s)(?:(?:at|in) )?(?:\/[\w~.-]+)+(:\s|(?=[\s,;]|$))/g;

/** The first clause says what is wrong, so it stays, with any option named as a plain word. Later ones are advice. */
function withoutCommands(line: string, keepsFirst: boolean): string {
  const clauses = line.split(/(?<=[.;]) /);
  const kept = clauses.filter((clause, i) => (i === 0 && keepsFirst) || !command.test(clause));
  return kept
    .join(" ")
    .replace(/;$/, ".")
    .replace(/(^|[\s(])--([a-z][a-z-]*)/g, "$1“$2”");
}

function reworded(text: string, keepsFirst: boolean): string {
  // What stands in quotes is the person's own text, which is never reworded.
  const quotes: string[] = [];
  let plain = withoutScratch(text).replace(/"[^"\n]*"/g, (quote) => `\0${quotes.push(quote) - 1}\0`);
  for (const [advice, words] of rewordings) plain = plain.replace(advice, words);
  const lines = plain.split("\n").filter((line) => !line.startsWith("Nothing was written."));
  return lines
    .map((line) => withoutCommands(line.replace(pointer, "$1"), keepsFirst))
    .join("\n")
    .replace(/\0(\d+)\0/g, (_, index: string) => quotes[Number(index)] ?? "")
    .trim();
}

export const plainMessage = (text: string): string => reworded(text, true);

/** Empty if all of the advice is about the command line. */
export const plainAdvice = (text: string): string => reworded(text, false);
