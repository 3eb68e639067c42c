import { ZSTDDecoder } from "three/addons/libs/zstddec.module.js";
import { fromBase64 } from "./bytes";
import type { Bytes } from "./types";

/** The content of a `?packed` import. A browser's own gzip would make the page much larger. */
export async function unpack(packed: string): Promise<Bytes> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return decoder.decode(fromBase64(packed)) as Bytes;
}
