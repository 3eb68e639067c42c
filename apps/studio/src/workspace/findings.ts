/** What `check` finds in the files that have been read. Only what has changed is checked again. */
import { computed, effect, signal } from "@preact/signals";
import type { Check } from "../engines/view";
import type { Finding } from "../library/types";
import { attempt, reportFailure } from "./messages";
import { queueEmpty } from "./queue";
import { views } from "./selection";
import { infos, versionOf } from "./state";
import { asFolder, run, scratch, withoutScratch } from "./verbs";

const nameOf = (check: Check): string => JSON.stringify(check);

/** By a key that changes with any of their files. */
const checks = computed(() => {
  const all = views.value.flatMap((view) => view.checks(infos.value.filter(({ engine }) => engine === view.engine)));
  return new Map(all.map((check) => [nameOf(check) + versionOf([...check.files, ...(check.uses ?? [])]), check]));
});

/** The last results of each check, which stay on show until the new ones are in. */
const results = signal<ReadonlyMap<string, { key: string; found: Finding[] }>>(new Map());

const due = computed(() => [...checks.value].filter(([key, check]) => results.value.get(nameOf(check))?.key !== key));

export const checking = computed(() => due.value.length > 0);

/** Findings on what the editor in view holds outside any file, such as a typed face string. */
export const editorFindings = signal<readonly Finding[]>([]);

const rank = { error: 0, warning: 1, note: 2 };

export const findings = computed(() => {
  const inFiles = [...checks.value.values()].flatMap((check) => results.value.get(nameOf(check))?.found ?? []);
  // A file that every level loads is checked with each of them.
  const distinct = new Map([...editorFindings.value, ...inFiles].map((each) => [JSON.stringify(each), each]));
  return [...distinct.values()].sort((a, b) => rank[a.severity] - rank[b.severity]);
});

async function findingsOf({ files, options }: Check): Promise<Finding[]> {
  const request = { verb: "check", inputs: [scratch("checked")], attach: asFolder("checked", files), options } as const;
  const { findings: found = [] } = (await run(request)).report;
  return found.map((finding) => ({ ...finding, file: withoutScratch(finding.file) }));
}

async function checkNext(): Promise<void> {
  await queueEmpty();
  const [key, check] = due.peek()[0] ?? [];
  if (!key || !check) return;
  const found = await findingsOf(check).catch((error: unknown) => (reportFailure(error), []));
  const names = new Set([...checks.peek().values()].map(nameOf));
  results.value = new Map([...results.peek()].filter(([name]) => names.has(name))).set(nameOf(check), { key, found });
}

/** Checks a moment after each change, so that the picture is drawn first. */
export function keepFindingsFresh(): void {
  const isRunning = signal(false);
  async function checkAll(): Promise<void> {
    isRunning.value = true;
    while (checking.peek()) await checkNext();
    isRunning.value = false;
  }
  effect(() => {
    if (due.value.length === 0 || isRunning.value) return undefined;
    const timer = setTimeout(() => attempt(checkAll()), 150);
    return () => clearTimeout(timer);
  });
}
