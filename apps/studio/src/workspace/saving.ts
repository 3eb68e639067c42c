import { fileName } from "../library/bytes";
import type { Bytes } from "../library/types";
import { notify } from "./notices";
import { selected } from "./selection";
import { files, stored, unsaved } from "./state";
import { changeInTurn } from "./verbs";

export function download(path: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: fileName(path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads every changed file or, if there is none, the one in view. Edits still under way finish first. */
export function save(): Promise<void> {
  return changeInTurn(async () => {
    const paths = unsaved.peek().length > 0 ? unsaved.peek() : [selected.peek()?.file];
    const saved = [...files.peek()].filter(([path]) => paths.includes(path));
    for (const [path, bytes] of saved) {
      download(path, bytes);
      // Browsers drop downloads that come too quickly.
      if (saved.length > 1) await new Promise((resolve) => setTimeout(resolve, 250));
    }
    stored.value = new Map([...stored.peek(), ...saved]);
    if (saved.length > 0) notify(`Downloaded ${saved.map(([path]) => fileName(path)).join(", ")}`);
  });
}
