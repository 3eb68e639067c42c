import { LibraryError, loadModule } from "./module";
import type { Call, WorkerMessage, WorkerReply } from "./types";

let library: ReturnType<typeof loadModule>;

function send(reply: WorkerReply, transfer: Transferable[] = []): void {
  self.postMessage(reply, { transfer });
}

async function answer(calls: Call[]): Promise<void> {
  try {
    const result = (await library)(calls);
    const buffers = [...result.outputs.values()].map((bytes) => bytes.buffer);
    send({ result }, buffers);
  } catch (error) {
    const fatal = !(error instanceof LibraryError);
    send({ error: fatal ? `The library stopped: ${String(error)}` : error.message, fatal });
  }
}

self.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
  if ("wasm" in data) library = loadModule(data.wasm, (progress) => send({ progress }));
  else void answer(data.calls);
};
