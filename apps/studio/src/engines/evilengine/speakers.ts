/** Who speaks each line of a level, from `troupe info --speaker`. */
import { folderOf } from "../../library/paths";
import { openFile } from "../../workspace/state";
import { run } from "../../workspace/verbs";
import { archives, loadedWith } from "./levels";

export interface TalkState {
  name: string;
  /** The IDs of its clips: mouth closed, then mouth open. A character who ignores the curve has only one. */
  clips: string[];
  follows_curve: boolean;
  use: "random" | "asked" | "never";
}

export interface Character {
  id: string;
  name: string;
  /** Such as "Patrick", or empty. */
  speaker: string;
  states: TalkState[];
  /** Those that hold its model. */
  archives: string[];
  /** Why it can't be shown, or empty. */
  problem: string;
}

export interface SpokenLine {
  sound: string;
  /** The ID of its conversation. */
  text: string | null;
  speaker: string;
  character: string | null;
  guessed: boolean;
  /** Why its character is unknown, or only a guess. */
  problem: string;
  /** The talk state that its text asks for. */
  state: string | null;
  words: string;
}

export interface Level {
  /** In spoken order. */
  lines: SpokenLine[];
  characters: Character[];
}

const mostLooseArchives = 16;

/** A file's level, and a handful of other archives beside it: a mod may keep a character in one of its own. */
export function archivesAround(file: string): string[] {
  const beside = archives.value.filter((path) => folderOf(path) === folderOf(file));
  const loose = beside.length <= mostLooseArchives ? beside : [];
  const isRead = (path: string): boolean => archives.value.includes(path) && !!openFile.value.get(path)?.info;
  return [...new Set([file, ...loadedWith(file), ...loose])].filter(isRead);
}

export async function loadLevels(inputs: readonly string[]): Promise<Level[]> {
  return inputs.length > 0
    ? ((await run({ verb: "info", inputs, options: { speaker: true } })).report.files as Level[])
    : [];
}

/** Of several texts that play one sound, one that is sure of its speaker counts. */
export function findSpoken(levels: readonly Level[], sound: string): { level?: Level; spoken?: SpokenLine } {
  const found = levels.flatMap((level) =>
    level.lines.flatMap((spoken) => (spoken.sound === sound ? { level, spoken } : [])),
  );
  return found.find(({ spoken }) => !spoken.guessed) ?? found[0] ?? { level: levels[0] };
}
