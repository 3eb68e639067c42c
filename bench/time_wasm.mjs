// Prints the least CPU seconds that the studio's WebAssembly library takes for a request: time_wasm.mjs VERB JSON
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const folder = join(import.meta.dirname, "../build/web");
const [verb, request] = process.argv.slice(2);

globalThis.self = { location: { href: "" } }; // It was built for a worker.
const { default: create } = await import(join(folder, "troupe.js"));
const module = await create({
  wasmBinary: readFileSync(join(folder, "troupe.wasm")),
  onReply(kind, _name, data) {
    if (kind === "error") throw new Error(Buffer.from(data).toString());
  },
});

function call(name, subject, data) {
  const pointers = [Buffer.from(`${name}\0`), Buffer.from(`${subject}\0`), data].map((bytes) => {
    const pointer = module._malloc(bytes.length);
    module.HEAPU8.set(bytes, pointer);
    return pointer;
  });
  module._troupe_call(...pointers, data.length);
  pointers.forEach((pointer) => module._free(pointer));
}

for (const path of JSON.parse(request).inputs) call("add", path, readFileSync(path));
const times = Array.from({ length: 20 }, () => {
  const start = process.cpuUsage();
  call("run", verb, Buffer.from(request));
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
});
process.stdout.write(`${Math.min(...times)}\n`);
