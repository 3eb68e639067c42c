// Prints the least CPU seconds that the studio's WebAssembly library takes for a request: time_wasm.mjs VERB JSON
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const folder = join(fileURLToPath(import.meta.url), "../../build/web");
const [verb, request] = process.argv.slice(2);

globalThis.self = { location: { href: "" } }; // It was built for a worker.
const { default: create } = await import(join(folder, "troupe.js"));
const paths = JSON.parse(request).inputs;
const contents = paths.map((path) => readFileSync(path));
const module = await create({
  wasmBinary: readFileSync(join(folder, "troupe.wasm")),
  onReply(kind, _name, data) {
    if (kind === "error") throw new Error(Buffer.from(data).toString());
  },
  readBlob: (handle, offset, into) => contents[handle].copy(into, 0, offset) === into.length,
  releaseBlob() {},
});

function call(...texts) {
  const pointers = texts.map((text) => {
    const bytes = Buffer.from(`${text}\0`);
    const pointer = module._malloc(bytes.length);
    module.HEAPU8.set(bytes, pointer);
    return pointer;
  });
  module._troupe_call(...pointers);
  pointers.forEach((pointer) => module._free(pointer));
}

paths.forEach((path, handle) => call("add", path, JSON.stringify({ handle, size: contents[handle].length })));
const times = Array.from({ length: 20 }, () => {
  const start = process.cpuUsage();
  call("run", verb, request);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
});
process.stdout.write(`${Math.min(...times)}\n`);
