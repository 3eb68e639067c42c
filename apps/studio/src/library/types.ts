/** What passes between the page and the C++ library. The names are those of the command line's JSON. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** Contents by path. A Blob is a handle: the library reads only the ranges that it needs. */
export type Files = ReadonlyMap<string, Blob>;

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
  /** A JSON Patch for one of the attached files. */
  patch?: [path: string, PatchOperation[]];
}

/** Both are empty for a file that troupe doesn't know. A sound or a glTF scene has a format but no engine. */
export interface Identity {
  format: string;
  engine: string;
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
  outputs: Map<string, Blob>;
}

/** A file on its way out of the page. A Blob is one, and so is an output that the library makes as it is read. */
export type Outgoing = Pick<Blob, "size" | "stream">;

/** All that some calls answered. */
export interface Answer extends Result {
  identities: Map<string, Identity>;
  /** The sizes of the outputs that the library keeps for "read" calls. */
  kept: Map<string, number>;
}

export interface Progress {
  task: string;
  done: number;
  total: number;
}

/** A disc image's file name, and a file's index among the members that `info` lists. */
export interface PlaceOnDisc {
  name: string;
  index: number;
}

/** One call of apps/studio/wasm/bridge.cpp. */
export type Call =
  | { call: "add" | "attach"; name: string; blob: Blob; id: number; onDisc?: PlaceOnDisc & { disc: number } }
  | { call: "remove" | "detach" | "identify" | "patch" | "run" | "read"; name: string; data?: unknown };

export type WorkerMessage = { wasm: Bytes } | { calls: Call[] };

/** After a `fatal` error the module's memory can't be trusted, and the worker must be replaced. */
export type WorkerReply = { progress: Progress } | { answer: Answer } | { error: string; fatal: boolean };
