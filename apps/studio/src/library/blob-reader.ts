/** Reads Blobs in ranges for the library, in its worker. */

const blockBytes = 1 << 16;
const mostBlocks = 256;

export class BlobReader {
  private readonly reader = new FileReaderSync();
  private readonly held = new Map<number, { blob: Blob; id: number }>();
  /** Every read asks another process, so small ones are served from blocks. The least recently used is first. */
  private readonly blocks = new Map<string, Uint8Array>();
  private lastHandle = 0;

  /** Returns the handle that the library knows it by. `id` is the same whenever the content is. */
  hold(blob: Blob, id: number): number {
    this.held.set(++this.lastHandle, { blob, id });
    return this.lastHandle;
  }

  release(handle: number): void {
    this.held.delete(handle);
  }

  /** Fails if the file on the disk is no longer the one that was opened. */
  read(handle: number, offset: number, into: Uint8Array): boolean {
    const held = this.held.get(handle);
    if (!held) return false;
    try {
      for (let done = 0; done < into.length;) {
        const [at, left] = [offset + done, into.length - done];
        const part =
          left > blockBytes
            ? this.range(held.blob, at, Math.min(left, mostBlocks * blockBytes))
            : this.block(held.blob, held.id, Math.floor(at / blockBytes)).subarray(at % blockBytes);
        if (part.length === 0) return false;
        into.set(part.subarray(0, left), done);
        done += part.length;
      }
      return true;
    } catch {
      return false;
    }
  }

  private range(blob: Blob, offset: number, count: number): Uint8Array {
    return new Uint8Array(this.reader.readAsArrayBuffer(blob.slice(offset, offset + count)));
  }

  private block(blob: Blob, id: number, index: number): Uint8Array {
    const key = `${id}/${index}`;
    const block = this.blocks.get(key) ?? this.range(blob, index * blockBytes, blockBytes);
    this.blocks.delete(key);
    this.blocks.set(key, block);
    const [oldest = ""] = this.blocks.keys();
    if (this.blocks.size > mostBlocks) this.blocks.delete(oldest);
    return block;
  }
}
