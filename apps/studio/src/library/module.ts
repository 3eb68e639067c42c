import create from "@wasm/troupe.js";
import { decodeJson, decodeText, encodeText } from "./bytes";
import type { Bytes, Call, Progress, Result, Take } from "./types";

/** Bad input, in the library's own words. */
export class LibraryError extends Error {}

/** Starts the WebAssembly module, and returns a function that makes calls in turn and gathers their replies. */
export async function loadModule(wasm: Bytes, onProgress: (progress: Progress) => void) {
  let replies: [kind: string, name: string, data: Bytes][] = [];
  const module = await create({
    wasmBinary: wasm,
    onReply(kind, name, data) {
      if (kind === "progress") onProgress(decodeJson(data) as Progress);
      else replies.push([kind, name, data]);
    },
  });

  function copyIn(bytes: Bytes): number {
    const pointer = module._malloc(bytes.length + 1);
    if (pointer === 0) throw new LibraryError("The browser has too little memory for these files.");
    module.HEAPU8.set(bytes, pointer);
    module.HEAPU8[pointer + bytes.length] = 0;
    return pointer;
  }

  function invoke({ call, name, data = new Uint8Array() }: Call): void {
    const pointers = [copyIn(encodeText(call)), copyIn(encodeText(name)), copyIn(data)] as const;
    module._troupe_call(...pointers, data.length);
    pointers.forEach((pointer) => module._free(pointer));
  }

  return (calls: readonly Call[]): Result => {
    replies = [];
    calls.forEach(invoke);

    const result: Result = { text: "", report: {}, outputs: new Map() };
    const channels = new Map<string, Float32Array>();
    for (const [kind, name, data] of replies) {
      if (kind === "error") throw new LibraryError(decodeText(data));
      if (kind === "output") result.outputs.set(name, data);
      if (kind === "text") result.text = decodeText(data);
      if (kind === "report") result.report = decodeJson(data) as Result["report"];
      if (kind === "channel") channels.set(name, new Float32Array(data.buffer));
      if (kind === "take") result.take = { ...(decodeJson(data) as Take), channels };
    }
    return result;
  };
}
