import type { Bytes } from "./types";

export const decodeText = (bytes: Bytes): string => new TextDecoder().decode(bytes);
export const decodeJson = (bytes: Bytes): unknown => JSON.parse(decodeText(bytes));

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
