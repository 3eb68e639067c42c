/** What `troupe info --json` says of heads and faces, and of the game itself. */
import { computed } from "@preact/signals";
import type { Finding } from "../../library/types";
import { infos, type FileInfo } from "../../workspace/state";
import { run } from "../../workspace/verbs";

/** Each is a number of ticks, and the expression that they lead to. */
export type Steps = [ticks: number, expression: number][];

export interface SheetCue {
  tick: number;
  character: string;
  call: "set" | "clear" | "change" | "cancel" | "steps";
  string?: string;
  steps?: Steps;
  voice?: string;
}

export interface Animation {
  letter: string;
  ticks: number;
  description: string;
}

/** Each format fills in its own part. */
export interface FaceInfo extends FileInfo {
  points?: number;
  expressions?: number;
  heads?: string[];
  animations?: Animation[];
  rate?: number;
  cues?: SheetCue[];
  voices?: { name: string; character: string; string: string; milliseconds: number }[];
  strings?: { line: number; target: string; string: string; character: string | null }[];
}

export interface Expression {
  id: number;
  name: string;
  description: string;
}

export interface Reference {
  animations: Animation[];
  expressions: Expression[];
  characters: { name: string; title: string }[];
}

export interface Spelling {
  ticks?: number;
  faults?: { position: number; severity: Finding["severity"] }[];
}

const faceFormats = ["sa1mdl", "saanim", "sonic-program", "mod-source", "face-table", "face-cues", "face-lines"];

export const faceInfos = computed((): FaceInfo[] => infos.value.filter(({ format }) => faceFormats.includes(format)));

/** An open `sonic.exe` or edited table takes the place of the stock one. */
export const tableFile = computed(() => faceInfos.value.findLast(({ animations }) => animations)?.path);

async function askAbout<T>(face: string, character: string): Promise<T> {
  const { report } = await run({ verb: "info", inputs: [], options: { face, character, table: tableFile.peek() } });
  return report as T;
}

export const loadReference = (character: string) => askAbout<Reference>("", character);
export const spell = (string: string, character: string) => askAbout<Spelling>(string, character);
