/** Copies of unsaved work in the browser's own storage, which outlive the tab. */
import { signal } from "@preact/signals";
import { createStore, del, delMany, set, values } from "idb-keyval";
import { fingerprint } from "../library/content";
import { serial } from "../library/serial";
import { warn } from "./messages";
import { working } from "./queue";
import { asOpened, stored, type OpenFile } from "./state";

/** An unsaved file, or a microphone take that has not reached its file yet. */
export interface Draft extends Pick<OpenFile, "content" | "decoded" | "notes"> {
  version: 1;
  id: string;
  /** The visit to the page that made it. */
  visit: string;
  /** In milliseconds since 1970. */
  time: number;
  path: string;
  /** The fingerprints of the file as it was opened and last saved. A new file has none. */
  bases: string[];
  /** Whether it was downloaded. It is then kept only for a while, in case the download failed. */
  isDownloaded?: boolean;
  /** For a take: the key and the name of the item that it was recorded for. */
  takeFor?: { key: string; name: string };
}

const downloadedMilliseconds = 7 * 24 * 3600 * 1000;

const visit = `${Date.now()}-${Math.random()}`;
const store = createStore("troupe-studio", "drafts");
const oneAtATime = serial();

/** Those that other visits left. */
export const oldDrafts = signal<readonly Draft[]>([]);

/** Work goes on without the storage, but the person must know that it has no copy. */
const withStore = (use: () => Promise<unknown>): Promise<boolean> =>
  working(oneAtATime(use)).then(
    () => true,
    () => (warn("This browser can't keep a copy of your unsaved work. Save often."), false),
  );

export const loadDrafts = (): Promise<boolean> =>
  withStore(async () => {
    const all = await values<Draft | { version: 0 }>(store);
    const drafts = all.filter((draft): draft is Draft => draft.version === 1 && draft.visit !== visit);
    const expired = drafts.filter(
      ({ isDownloaded, time }) => isDownloaded && Date.now() - time > downloadedMilliseconds,
    );
    oldDrafts.value = drafts.filter((draft) => !expired.includes(draft));
    await delMany(
      expired.map(({ id }) => id),
      store,
    );
  });

/** A newer draft of one name takes the place of an older that is still waiting to be stored. */
const waiting = new Map<string, object>();

/** Stores a draft under a name, or removes it. Returns whether that worked. */
export function keepDraft(name: string, draft?: Omit<Draft, "version" | "id" | "visit" | "time" | "bases">) {
  const [id, ticket] = [`${visit}/${name}`, {}];
  const originals = [asOpened, stored].flatMap((contents) => contents.peek().get(draft?.path ?? "") ?? []);
  waiting.set(id, ticket);
  return withStore(async () => {
    if (waiting.get(id) !== ticket) return;
    if (!draft) return del(id, store);
    const bases = await Promise.all(originals.map((content) => fingerprint(content).catch(() => "")));
    await set(id, { ...draft, version: 1, id, visit, time: Date.now(), bases } satisfies Draft, store);
  });
}

export function discardDrafts(drafts: readonly Draft[]): Promise<boolean> {
  oldDrafts.value = oldDrafts.peek().filter((draft) => !drafts.includes(draft));
  return withStore(() =>
    delMany(
      drafts.map(({ id }) => id),
      store,
    ),
  );
}
