import type { Bytes } from "./types";

export const encodeText = (text: string): Bytes => new TextEncoder().encode(text);
export const decodeText = (bytes: Bytes): string => new TextDecoder().decode(bytes);

export const encodeJson = (value: unknown): Bytes => encodeText(JSON.stringify(value));
export const decodeJson = (bytes: Bytes): unknown => JSON.parse(decodeText(bytes));

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** The content of a `?packed` import. */
export async function unpack(packed: string): Promise<Bytes> {
  const stream = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const sameBytes = (a: Bytes, b: Bytes | undefined): boolean =>
  a === b || (a.length === b?.length && a.every((byte, i) => byte === b[i]));

export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const fileStem = (path: string): string => fileName(path).replace(/(.)\.[^.]*$/, "$1");
