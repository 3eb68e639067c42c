/** Telling contents apart without holding them in memory. */
import type { Bytes, PlaceOnDisc } from "./types";

const ids = new WeakMap<Blob, number>();
let lastId = 0;

/** A number for this very Blob. A Blob never changes, so what was worked out from it stays true. */
export function idOf(content: Blob): number {
  if (!ids.has(content)) ids.set(content, ++lastId);
  return ids.get(content) ?? 0;
}

/** A file in a disc image. The library reads it from the image, and it is unpacked only if the page wants its bytes. */
export class DiscFile extends Blob {
  private unpacked?: Blob;

  constructor(
    readonly image: Blob,
    readonly place: PlaceOnDisc,
    private readonly length: number,
    private readonly unpack: () => Promise<Blob>,
  ) {
    super();
  }

  override get size(): number {
    return this.length;
  }

  async whole(): Promise<Blob> {
    return (this.unpacked ??= await this.unpack());
  }
}

/** A Blob that really holds the bytes. */
export const unpacked = async (content: Blob): Promise<Blob> =>
  content instanceof DiscFile ? content.whole() : readable(content);

const copies = new WeakMap<Blob, Blob>();

/** A file from the disk can't be read once something has changed it. A copy that is named here is read instead. */
export const readFromCopy = (content: Blob, copy: Blob): void => void copies.set(content, copy);

export const readable = (content: Blob): Blob => copies.get(content) ?? content;

export async function bytesOf(content: Blob, start?: number, end?: number): Promise<Bytes> {
  try {
    return new Uint8Array(await (await unpacked(content)).slice(start, end).arrayBuffer());
  } catch (cause) {
    if (!(content instanceof File)) throw cause;
    throw new Error(`${content.name} was changed or moved after you opened it. Open it again.`, { cause });
  }
}

export function sameBytes(a: Bytes, b: Bytes): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export async function sameContent(a: Blob, b: Blob | undefined): Promise<boolean> {
  const partBytes = 1 << 20;
  if (a === b || a.size !== b?.size) return a === b;
  for (let at = 0; at < a.size; at += partBytes) {
    const [ours, theirs] = await Promise.all([bytesOf(a, at, at + partBytes), bytesOf(b, at, at + partBytes)]);
    if (!sameBytes(ours, theirs)) return false;
  }
  return true;
}

/** Returns a function that works something out once for each content. A failure is tried again. */
export function onceForEach<T>(ask: (content: Blob) => Promise<T>): (content: Blob) => Promise<T> {
  const answers = new WeakMap<Blob, Promise<T>>();
  return (content) => {
    const answer = answers.get(content) ?? ask(content);
    answers.set(content, answer);
    answer.catch(() => answers.delete(content));
    return answer;
  };
}

/** Recognises a file when it is opened again: its size, and an FNV-1a hash of at most 16 MB from all over it. */
export const fingerprint = onceForEach(async (content) => {
  const [parts, partBytes] = [16, 1 << 20];
  let hash = 0x811c9dc5;
  for (let at = 0; at < content.size; at += Math.max(partBytes, Math.ceil(content.size / parts))) {
    const bytes = await bytesOf(content, at, at + partBytes);
    for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ (bytes[i] ?? 0), 0x01000193);
  }
  return `${content.size}:${hash >>> 0}`;
});
