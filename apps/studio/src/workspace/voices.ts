/** Recordings that join the open files. */
import type { DroppedFile } from "../engines/view";
import { readableSound } from "../playback/sound";
import { run } from "./verbs";

/** What the library must read in a recording's place, if only the browser can decode it. */
export async function decodedFrom(content: Blob): Promise<Blob | undefined> {
  const readable = await readableSound(content);
  return readable === content ? undefined : readable;
}

/** A recording that can't be read is refused here, before it can replace an open one. */
export async function readVoices(sounds: readonly DroppedFile[]) {
  const voices = await Promise.all(sounds.map(async (file) => ({ ...file, decoded: await decodedFrom(file.content) })));
  const attach = new Map(voices.map(({ path, content, decoded }) => [path, decoded ?? content]));
  if (voices.length > 0) await run({ verb: "info", inputs: [...attach.keys()], attach });
  return voices;
}
