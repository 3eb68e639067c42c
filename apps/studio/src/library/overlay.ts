/** An edited content shares its unchanged ranges with the one before, so a step of undo costs only what it changed. */
import { bytesOf, readable, readFromCopy, sameBytes } from "./content";
import type { Bytes } from "./types";

/** A browser shares whole Blobs between others, but copies a slice. So a content is made of small ones. */
const pieceBytes = 1 << 17;

/** Both versions are compared in memory, so larger ones are kept whole. */
const mostBytes = 1 << 26;

const layouts = new WeakMap<Blob, { pieces: Blob[]; ownBytes: number }>();

function inPieces(bytes: Bytes): Blob[] {
  const count = Math.ceil(bytes.length / pieceBytes);
  return Array.from({ length: count }, (_, i) => new Blob([bytes.subarray(i * pieceBytes, (i + 1) * pieceBytes)]));
}

/** What a content holds that the one before it doesn't. */
export const ownBytes = (content: Blob): number => layouts.get(content)?.ownBytes ?? content.size;

/**
 * The bytes of `next`, laid over `old`. A file from the disk is copied at its first edit, since the person may soon
 * save over it, and undo must still reach it then.
 */
export async function laidOver(old: Blob, next: Blob): Promise<Blob> {
  if (Math.max(old.size, next.size) > mostBytes) {
    if (old instanceof File) readFromCopy(old, await new Response(readable(old).stream()).blob());
    return next;
  }
  const [before, after] = await Promise.all([bytesOf(old), bytesOf(next)]);
  const oldPieces = layouts.get(old)?.pieces ?? inPieces(before);
  if (!layouts.has(old)) {
    layouts.set(old, { pieces: oldPieces, ownBytes: old.size });
    readFromCopy(old, new Blob(oldPieces));
  }

  // A range that stayed is where it was or, after a part that grew or shrank, as far from the end as it was.
  const pieces: Blob[] = [];
  let [from, done, shared] = [0, 0, 0];
  for (const piece of oldPieces) {
    const bytes = before.subarray(from, from + piece.size);
    const places = [from, from + after.length - before.length];
    const at = places.find((place) => place >= done && sameBytes(bytes, after.subarray(place, place + piece.size)));
    from += piece.size;
    if (at === undefined) continue;
    pieces.push(...inPieces(after.subarray(done, at)), piece);
    done = at + piece.size;
    shared += piece.size;
  }
  pieces.push(...inPieces(after.subarray(done)));
  const content = new Blob(pieces);
  layouts.set(content, { pieces, ownBytes: content.size - shared });
  return content;
}
