import { computed, effect, signal } from "@preact/signals";
import type { Finding } from "../library/types";
import { attempt } from "./notices";
import { infos } from "./state";
import { run } from "./verbs";

const inFiles = signal<readonly Finding[]>([]);

/** Findings on what the editor in view holds outside any file, such as a typed face string. */
export const editorFindings = signal<readonly Finding[]>([]);

const rank = { error: 0, warning: 1, note: 2 };

export const findings = computed(() =>
  [...editorFindings.value, ...inFiles.value].sort((a, b) => rank[a.severity] - rank[b.severity]),
);

/** Checks all the open files together, a moment after each change, so that the picture is redrawn first. */
export function keepFindingsFresh(): void {
  effect(() => {
    const now = infos.value;
    const check = async (): Promise<void> => {
      const inputs = now.map(({ path }) => path);
      const found = inputs.length > 0 ? (await run({ verb: "check", inputs })).report.findings : [];
      if (infos.peek() === now) inFiles.value = found ?? [];
    };
    const timer = setTimeout(() => attempt(check()), 150);
    return () => clearTimeout(timer);
  });
}
