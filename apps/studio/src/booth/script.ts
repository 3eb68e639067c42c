/** What the booth needs from a game. The names are those of `troupe convert --to script --json`. */
import type { Files } from "../library/types";

export interface ScriptLine {
  name: string;
  id: string;
  kind: "speech" | "cutscene";
  character: string;
  level: string;
  conversation: string;
  cue: string;
  words: string;
  seconds: number;
  limit: number | null;
  /** The name to give its take. */
  file: string;
  /** A file of the game that holds it. */
  source: string;
}

export interface Script {
  characters: { name: string; folder: string }[];
  lines: ScriptLine[];
}

export interface BoothGame {
  script: Script;
  original: (line: ScriptLine) => Promise<Blob>;
  /** Dubs the open game with takes that are named after their lines. */
  dub: (takes: Files) => Promise<unknown>;
}
