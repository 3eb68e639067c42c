import create from "@wasm/troupe.js";
import { BlobReader } from "./blob-reader";
import { decodeJson, decodeText } from "./bytes";
import type { Answer, Bytes, Call, Identity, Progress, Take } from "./types";

/** Bad input, in the library's own words. */
export class LibraryError extends Error {}

const emptyAnswer = (): Answer => ({
  text: "",
  report: {},
  outputs: new Map(),
  identities: new Map(),
  kept: new Map(),
});

/** Starts the WebAssembly module, and returns a function that makes calls in turn and gathers their replies. */
export async function loadModule(wasm: Bytes, onProgress: (progress: Progress) => void) {
  const blobs = new BlobReader();
  let answer = emptyAnswer();
  let channels = new Map<string, Float32Array>();
  let error: string | undefined;

  const listeners: Record<string, (name: string, data: Bytes) => unknown> = {
    progress: (_, data) => onProgress(decodeJson(data) as Progress),
    error: (_, data) => (error ??= decodeText(data)),
    text: (_, data) => (answer.text = decodeText(data)),
    report: (_, data) => (answer.report = decodeJson(data) as Answer["report"]),
    channel: (name, data) => channels.set(name, new Float32Array(data.buffer)),
    take: (_, data) => (answer.take = { ...(decodeJson(data) as Take), channels }),
    identity: (path, data) => answer.identities.set(path, decodeJson(data) as Identity),
    kept: (path, data) => answer.kept.set(path, decodeJson(data) as number),
    part: (path, data) => answer.outputs.set(path, new Blob([answer.outputs.get(path) ?? "", data])),
  };
  const module = await create({
    wasmBinary: wasm,
    onReply: (kind, name, data) => void listeners[kind]?.(name, data),
    readBlob: (handle, offset, into) => blobs.read(handle, offset, into),
    releaseBlob: (handle) => blobs.release(handle),
  });

  function copyIn(text: string): number {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const pointer = module._malloc(bytes.length);
    if (pointer === 0) throw new Error("The browser has too little memory for this.");
    module.HEAPU8.set(bytes, pointer);
    return pointer;
  }

  function invoke(call: Call): void {
    const data =
      "blob" in call
        ? { handle: blobs.hold(call.blob, call.id), size: call.blob.size, onDisc: call.onDisc }
        : call.data;
    const pointers = [copyIn(call.call), copyIn(call.name), copyIn(JSON.stringify(data ?? null))] as const;
    module._troupe_call(...pointers);
    pointers.forEach((pointer) => module._free(pointer));
  }

  return (calls: readonly Call[]): Answer => {
    calls.forEach(invoke);
    const [answered, failure] = [answer, error];
    [answer, channels, error] = [emptyAnswer(), new Map<string, Float32Array>(), undefined];
    if (failure !== undefined) throw new LibraryError(failure);
    return answered;
  };
}
