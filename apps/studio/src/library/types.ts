/** What passes between the page and the C++ library. The names are those of the command line's JSON. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** Contents by path. Neither the map nor a content is ever changed, so undo only has to keep old maps. */
export type Files = ReadonlyMap<string, Bytes>;

export type Verb = "info" | "check" | "play" | "convert" | "extract" | "put" | "lipsync" | "dub";

/** By long name. `true` gives a flag, a list repeats the option, and `false` or `undefined` leaves it out. */
export type Options = Record<string, string | number | boolean | readonly string[] | undefined>;

export type PatchOperation =
  | { op: "add" | "replace"; path: string; value: unknown }
  | { op: "move" | "copy"; from: string; path: string }
  | { op: "remove"; path: string };

export interface Request {
  verb: Verb;
  inputs: readonly string[];
  output?: string;
  options?: Options;
  /** Files that exist for this request alone, such as a recording. */
  attach?: Files;
}

export interface Finding {
  severity: "error" | "warning" | "note";
  code: string;
  file: string;
  member: string;
  pointer: string;
  line: number | null;
  message: string;
  fix: string;
}

export interface Cue {
  tick: number;
  target: string;
  kind: string;
  value: unknown;
  text?: string;
}

export interface Take {
  rate: number;
  first_tick: number;
  ticks: number;
  channels: Map<string, Float32Array>;
  units: Record<string, string>;
  discrete: string[];
  cues: Cue[];
}

export interface Result {
  text: string;
  /** What `--json` prints. */
  report: { findings?: Finding[] } & Record<string, unknown>;
  take?: Take;
  outputs: Map<string, Bytes>;
}

export interface Progress {
  task: string;
  done: number;
  total: number;
}

/** One call of apps/studio/wasm/bridge.cpp. */
export interface Call {
  call: "add" | "remove" | "identify" | "patch" | "run";
  name: string;
  data?: Bytes;
}

export type WorkerMessage = { wasm: Bytes } | { calls: Call[] };

/** After a `fatal` error the module's memory can't be trusted, and the worker must be replaced. */
export type WorkerReply = { progress: Progress } | { result: Result } | { error: string; fatal: boolean };
