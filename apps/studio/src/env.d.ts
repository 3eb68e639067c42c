declare module "*?packed" {
  /** The file, packed with Zstandard and in base 64. */
  const packed: string;
  export default packed;
}

declare module "@wasm/troupe.js" {
  export interface WasmModule {
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(pointer: number): void;
    _troupe_call(call: number, name: number, json: number): void;
  }

  export default function create(options: {
    wasmBinary: Uint8Array;
    onReply: (kind: string, name: string, data: Uint8Array<ArrayBuffer>) => void;
    readBlob: (handle: number, offset: number, into: Uint8Array) => boolean;
    releaseBlob: (handle: number) => void;
  }): Promise<WasmModule>;
}

/** Only a worker has it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

interface Window {
  /** Chromium has it, and Firefox doesn't. */
  showDirectoryPicker?: (options: { id: string; mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>;
}
