import { LibraryError, loadModule } from "./module";
import type { Call, WorkerMessage, WorkerReply } from "./types";

let library: ReturnType<typeof loadModule>;

const send = (reply: WorkerReply): void => self.postMessage(reply);

async function answer(calls: Call[]): Promise<void> {
  try {
    send({ answer: (await library)(calls) });
  } catch (error) {
    const fatal = !(error instanceof LibraryError);
    send({ error: fatal ? `troupe stopped, and nothing was changed. ${String(error)}` : error.message, fatal });
  }
}

self.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
  if ("wasm" in data) library = loadModule(data.wasm, (progress) => send({ progress }));
  else void answer(data.calls);
};
