/** The page's side of the library, which runs in a worker. */
import { signal } from "@preact/signals";
import packedWasm from "@wasm/troupe.wasm?packed";
import { bytesOf, DiscFile, idOf, readable } from "./content";
import { unpack } from "./packed";
import { serial } from "./serial";
import type { Answer, Call, Files, Identity, Options, Outgoing, Progress, Request, Result, WorkerReply } from "./types";
import LibraryWorker from "./worker?worker&inline";

/** What the worker is doing, or nothing while it is idle. A `total` of 0 means that the length is unknown. */
export const activity = signal<Progress | undefined>();

const wasm = unpack(packedWasm);
const oneAtATime = serial();

/** A worker, with the files that it has been sent. */
let running: { worker: Worker; files: Files } | undefined;
let abandon: ((error: Error) => void) | undefined;

/** Stops the work in hand. The page holds every file, so the next call just starts another worker. */
export function cancel(reason = "You stopped that work, so it changed nothing."): void {
  running?.worker.terminate();
  running = undefined;
  abandon?.(new Error(reason));
}

const handOver = (call: "add" | "attach", files: Iterable<[string, Blob]>): Call[] =>
  Array.from(files, ([name, content]) => {
    const held = content instanceof DiscFile ? content.image : content;
    const onDisc = content instanceof DiscFile ? { ...content.place, disc: idOf(held) } : undefined;
    return { call, name, blob: readable(held), id: idOf(held), onDisc };
  });

function changesBetween(held: Files, wanted: Files): Call[] {
  if (held === wanted) return [];
  const removed = [...held.keys()].filter((name) => !wanted.has(name));
  const added = [...wanted].filter(([name, content]) => held.get(name) !== content);
  return [...removed.map((name): Call => ({ call: "remove", name })), ...handOver("add", added)];
}

async function post(files: Files, calls: Call[]): Promise<Answer> {
  const module = await wasm;
  if (!running) {
    running = { worker: new LibraryWorker(), files: new Map() };
    running.worker.postMessage({ wasm: module });
  }
  const { worker } = running;
  worker.postMessage({ calls: [...changesBetween(running.files, files), ...calls, { call: "detach", name: "" }] });
  running.files = files;
  activity.value = { task: "Working", done: 0, total: 0 };

  return new Promise<Answer>((resolve, reject) => {
    abandon = reject;
    worker.onerror = (event) => cancel(`troupe stopped, and nothing was changed. ${event.message}`);
    worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
      if ("progress" in data) activity.value = data.progress;
      else if ("answer" in data) resolve(data.answer);
      else if (data.fatal) cancel(data.error);
      else reject(new Error(data.error));
    };
  }).finally(() => (activity.value = undefined));
}

const inOrder = serial();

/** One message and its answer. A request may take several, as its outputs are read. */
const exchange = (files: Files, calls: Call[]): Promise<Answer> => inOrder(() => post(files, calls));

function optionPairs(options: Options): [string, string][] {
  return Object.entries(options).flatMap(([name, value]): [string, string][] => {
    if (value === undefined || value === false) return [];
    if (typeof value === "object") return value.map((each) => [name, each]);
    return [[name, value === true ? "" : String(value)]];
  });
}

function callsFor({ verb, inputs, output = "", options = {}, attach, patch }: Request, keep: boolean): Call[] {
  return [
    ...handOver("attach", attach ?? []),
    ...(patch ? [{ call: "patch", name: patch[0], data: patch[1] } as const] : []),
    { call: "run", name: verb, data: { inputs, output, options: optionPairs(options), keep } },
  ];
}

/** Runs a verb on `files`, as the command line would. */
export const runOn = (files: Files, request: Request): Promise<Result> =>
  oneAtATime(() => exchange(files, callsFor(request, false)));

function keptOutput(files: Files, path: string, size: number): Outgoing {
  const stream = (): ReturnType<Blob["stream"]> => {
    let offset = 0;
    return new ReadableStream({
      async pull(controller) {
        const { outputs } = await exchange(files, [{ call: "read", name: path, data: offset }]);
        const part = await bytesOf(outputs.get(path) ?? new Blob());
        controller.enqueue(part);
        offset += part.length;
        if (offset >= size) controller.close();
      },
    });
  };
  return { size, stream };
}

/** As `runOn`, but each output is made only as `take` reads it, so it may be larger than memory. Read one at a time. */
export const streamOn = (
  files: Files,
  request: Request,
  take: (outputs: ReadonlyMap<string, Outgoing>) => Promise<unknown>,
): Promise<Result> =>
  oneAtATime(async () => {
    const answer = await exchange(files, callsFor(request, true));
    await take(new Map([...answer.kept].map(([path, size]) => [path, keptOutput(files, path, size)])));
    return answer;
  });

/** The formats of `given`, which need not be among the open `files`. */
export async function identify(files: Files, given: Files): Promise<Map<string, Identity>> {
  const questions = [...given.keys()].map((name): Call => ({ call: "identify", name }));
  return (await oneAtATime(() => exchange(files, [...handOver("attach", given), ...questions]))).identities;
}
