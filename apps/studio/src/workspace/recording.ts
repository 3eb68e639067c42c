/** The microphone. A take belongs to the item that it was begun for, whatever is selected when it ends. */
import { signal } from "@preact/signals";
import type { Item } from "../engines/view";
import { keepDraft } from "./drafts";
import { attempt } from "./messages";
import { inTurn } from "./queue";
import { viewOf } from "./selection";
import { openFile } from "./state";

type Target = Pick<Item, "file" | "key" | "name">;

/** How much of a take a crash may cost. */
const draftMilliseconds = 500;

export const recording = signal<{ target: Target; stop: () => void }>();

export async function applyTake(target: Target, take: Blob): Promise<void> {
  const view = viewOf(openFile.peek().get(target.file)?.engine);
  if (!view?.applyTake)
    throw new Error(`${target.file} is closed. To get the take back, load the page and open it again.`);
  await view.applyTake(target, take);
}

export function openMicrophone(): Promise<MediaStream> {
  // A voice actor's take must not be processed as a call would be.
  const unprocessed = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  return navigator.mediaDevices.getUserMedia({ audio: unprocessed }).catch((error: unknown) => {
    throw new Error(`The microphone can't be used. Check that the browser allows it. ${String(error)}`);
  });
}

export async function startRecording({ file, key, name }: Target): Promise<void> {
  const stream = await openMicrophone();
  stopRecording();

  const [target, draftName, parts] = [{ file, key, name }, `take ${Date.now()}`, new Array<Blob>()];
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 256_000 });
  const soFar = (): Blob => new Blob(parts, { type: parts[0]?.type });
  recorder.ondataavailable = ({ data }) => {
    parts.push(data);
    void keepDraft(draftName, { path: file, takeFor: { key, name }, content: soFar() });
  };
  const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
  async function use(): Promise<void> {
    await stopped;
    await applyTake(target, soFar());
    await keepDraft(draftName);
  }
  function stop(): void {
    recorder.stop();
    stream.getTracks().forEach((track) => track.stop());
    attempt(inTurn(use));
  }
  recorder.start(draftMilliseconds);
  recording.value = { target, stop };
  // The microphone may be unplugged.
  void stopped.then(() => recording.peek()?.stop === stop && stopRecording());
}

/** Ends the take, if there is one, and uses it. */
export function stopRecording(): void {
  const ended = recording.peek();
  recording.value = undefined;
  ended?.stop();
}
