import { signal } from "@preact/signals";
import packedWasm from "@wasm/troupe.wasm?packed";
import { encodeJson, unpack } from "./bytes";
import { serial } from "./serial";
import type { Call, Files, Options, PatchOperation, Progress, Request, Result, WorkerReply } from "./types";
import LibraryWorker from "./worker?worker&inline";

/** What the worker is doing, or nothing while it is idle. A `total` of 0 means that the length is unknown. */
export const activity = signal<Progress | undefined>();

const wasm = unpack(packedWasm);
const inTurn = serial();

/** A worker, with the files that it has been sent. */
let running: { worker: Worker; files: Files } | undefined;
let abandon: ((error: Error) => void) | undefined;

/** Stops the work in hand. The page holds every file, so the next call just starts another worker. */
export function cancel(reason = "Stopped. Nothing was changed."): void {
  running?.worker.terminate();
  running = undefined;
  abandon?.(new Error(reason));
}

function changesBetween(held: Files, wanted: Files): Call[] {
  const removed = [...held.keys()].filter((name) => !wanted.has(name));
  const added = [...wanted].filter(([name, data]) => held.get(name) !== data);
  return [
    ...removed.map((name): Call => ({ call: "remove", name })),
    ...added.map(([name, data]): Call => ({ call: "add", name, data })),
  ];
}

async function exchange(files: Files, calls: Call[]): Promise<Result> {
  const module = await wasm;
  if (!running) {
    running = { worker: new LibraryWorker(), files: new Map() };
    running.worker.postMessage({ wasm: module });
  }
  const { worker } = running;
  worker.postMessage({ calls: [...changesBetween(running.files, files), ...calls] });
  running.files = files;
  activity.value = { task: "Working", done: 0, total: 0 };

  return new Promise<Result>((resolve, reject) => {
    abandon = reject;
    worker.onerror = (event) => cancel(`The library stopped: ${event.message}`);
    worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
      if ("progress" in data) activity.value = data.progress;
      else if ("result" in data) resolve(data.result);
      else if (data.fatal) cancel(data.error);
      else reject(new Error(data.error));
    };
  }).finally(() => (activity.value = undefined));
}

function optionPairs(options: Options): [string, string][] {
  return Object.entries(options).flatMap(([name, value]): [string, string][] => {
    if (value === undefined || value === false) return [];
    if (typeof value === "object") return value.map((each) => [name, each]);
    return [[name, value === true ? "" : String(value)]];
  });
}

/** Runs a verb on `files`, as the command line would. `patches` are first applied to attached JSON files. */
export function runOn(files: Files, request: Request, patches: [string, PatchOperation[]][] = []): Promise<Result> {
  const { verb, inputs, output = "", options = {}, attach = [] } = request;
  const calls: Call[] = [
    ...patches.map(([name, patch]): Call => ({ call: "patch", name, data: encodeJson(patch) })),
    { call: "run", name: verb, data: encodeJson({ inputs, output, options: optionPairs(options) }) },
  ];
  return inTurn(() => exchange(new Map([...files, ...attach]), calls));
}

/** Both are empty for a file that troupe doesn't know. A sound or a glTF scene has a format but no engine. */
export interface Identity {
  format: string;
  engine: string;
}

export async function identify(files: Files, path: string): Promise<Identity> {
  const { report } = await inTurn(() => exchange(files, [{ call: "identify", name: path }]));
  return report as unknown as Identity;
}
