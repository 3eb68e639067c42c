/** Keeps a draft of every unsaved file, and offers old drafts back when their files are opened again. */
import { effect, signal } from "@preact/signals";
import { DiscFile, fingerprint, readable, sameContent } from "../library/content";
import { fileName } from "../library/paths";
import { discardDrafts, keepDraft, loadDrafts, oldDrafts, type Draft } from "./drafts";
import { editNow } from "./edit";
import { attempt, tell } from "./messages";
import { inTurn, working } from "./queue";
import { readFiles } from "./reading";
import { applyTake } from "./recording";
import { writtenToDisk } from "./saving";
import { selected, selectIn } from "./selection";
import { asOpened, openFile, stored, unsaved, type OpenFile } from "./state";
import { listed } from "./wording";

/** What one earlier visit left of the files that are open now: each draft, by the path that it has now. */
export type Offer = readonly (readonly [path: string, draft: Draft])[];

export const offers = signal<readonly Offer[]>([]);

/** The same file may be opened alone, or with more or fewer of the folders above it. */
async function pathFor({ path, bases }: Draft): Promise<string | undefined> {
  if (bases.length === 0) return path;
  const sharedEnd = (other: string): number => {
    const [ours, theirs] = [path.split("/").reverse(), other.split("/").reverse()];
    return [...ours, ""].findIndex((part, i) => part !== theirs[i]);
  };
  const namesakes = [...asOpened.peek()].filter(([other]) => fileName(other) === fileName(path));
  for (const [other, content] of namesakes.sort(([a], [b]) => sharedEnd(b) - sharedEnd(a) || a.length - b.length)) {
    if (bases.includes(await fingerprint(content).catch(() => "unreadable"))) return other;
  }
  return undefined;
}

async function findOffers(): Promise<Offer[]> {
  const byVisit = new Map<string, Offer>();
  // A take goes in after the edits that were made before it.
  for (const draft of oldDrafts.peek().toSorted((a, b) => Number(!!a.takeFor) - Number(!!b.takeFor))) {
    const path = await pathFor(draft);
    // The file that is open may be the very one that was downloaded.
    const isSaved = await sameContent(draft.content, asOpened.peek().get(path ?? "")).catch(() => false);
    if (path !== undefined && !isSaved) byVisit.set(draft.visit, [...(byVisit.get(draft.visit) ?? []), [path, draft]]);
  }
  return [...byVisit.values()];
}

/** It must outlive its entry in the storage. */
const copyOf = (content: Blob): Promise<Blob> => new Response(content.stream()).blob();

export const restore = (offer: Offer): Promise<void> =>
  inTurn(async () => {
    const paths = [...new Set(offer.map(([path]) => path))];
    const edited = paths.filter((path) => unsaved.peek().includes(path));
    if (edited.length > 0 && !confirm(`Replace your newer changes to ${listed(edited)}? You can undo that.`)) return;
    await readFiles(paths);
    await editNow("Bring back unsaved work", async (edit) => {
      for (const [path, { content, decoded, notes = {} }] of offer.filter(([, draft]) => !draft.takeFor)) {
        edit.put(path, await copyOf(content), decoded);
        for (const [key, value] of Object.entries(notes)) edit.note(path, key, value);
      }
    });
    if (!paths.includes(selected.peek()?.file ?? "")) selectIn(paths);
    tell(`Your unsaved work on ${listed(paths)} is back.`);
    for (const [file, { takeFor, content }] of offer) {
      if (takeFor) await applyTake({ file, ...takeFor }, await copyOf(content));
    }
    await discardDrafts(offer.map(([, draft]) => draft));
  });

function keepDraftsFresh(): void {
  let kept = new Map<string, { file: OpenFile; saved?: Blob }>();
  effect(() => {
    const isSafe = (path: string, { content }: OpenFile): boolean =>
      content instanceof DiscFile ||
      (content === stored.value.get(path) && (content === asOpened.value.get(path) || writtenToDisk.has(content)));
    const atRisk = [...openFile.value].filter(([path, file]) => !isSafe(path, file));
    const next = new Map(atRisk.map(([path, file]) => [path, { file, saved: stored.value.get(path) }]));
    for (const path of kept.keys()) if (!next.has(path)) void keepDraft(path);
    for (const [path, { file, saved }] of next) {
      const { content, decoded, notes } = file;
      const isKept = kept.get(path)?.file === file && kept.get(path)?.saved === saved;
      if (!isKept)
        void keepDraft(path, { path, content: readable(content), decoded, notes, isDownloaded: content === saved });
    }
    kept = next;
  });
}

export function startRecovery(): void {
  void loadDrafts();
  keepDraftsFresh();
  effect(() => {
    const [drafts, opened] = [oldDrafts.value, asOpened.value];
    const isCurrent = (): boolean => drafts === oldDrafts.peek() && opened === asOpened.peek();
    attempt(working(findOffers().then((found) => isCurrent() && (offers.value = found))));
  });
}
