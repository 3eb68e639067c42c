import { batch, computed, signal } from "@preact/signals";
import type { Item, Place, View } from "../engines/view";
import type { Finding } from "../library/types";
import { endTyping } from "./queue";
import { infos, unread } from "./state";

export interface ListedItem extends Item {
  view: View;
  id: string;
}

/** The engines' views. The page's entry point fills this in. */
export const views = signal<readonly View[]>([]);

export const viewOf = (engine: string | undefined): View | undefined =>
  views.value.find((view) => view.engine === engine);

export const idOfPlace = ({ file, key }: Place): string => `${file}\n${key}`;

/** A whole game has tens of thousands of rows, and an edit changes few of them. */
const listings = new WeakMap<Item, ListedItem>();

function listing(view: View, item: Item): ListedItem {
  const listed = listings.get(item) ?? { ...item, view, id: idOfPlace(item) };
  listings.set(item, listed);
  return listed;
}

export const items = computed(() =>
  views.value.flatMap((view) =>
    view.items(infos.value.filter(({ engine }) => engine === view.engine)).map((item) => listing(view, item)),
  ),
);

const selectedId = signal<string | undefined>();

export const selected = computed(
  () =>
    items.value.find(({ id }) => id === selectedId.value) ??
    items.value.find(({ aside }) => !aside) ??
    (unread.value.length === 0 ? items.value[0] : undefined),
);

/** The finding that was last jumped to. An editor shows the place that its pointer names. */
export const focusedFinding = signal<Finding | undefined>();

export function select(place: Place, finding?: Finding): void {
  batch(() => {
    selectedId.value = idOfPlace(place);
    focusedFinding.value = finding && { ...finding };
  });
}

/** As `select`, when the person chose it. What they were typing still goes to the thing that they leave. */
export function choose(place: Place, finding?: Finding): void {
  endTyping("enter");
  select(place, finding);
}

/** Selects the best thing to show of some files, and returns it. */
export function selectIn(paths: readonly string[], { isPicked = true } = {}): ListedItem | undefined {
  const among = new Set(paths);
  const inFiles = items.peek().filter(({ file, aside }) => among.has(file) && (isPicked || !aside));
  const first = inFiles.find(({ preferred }) => preferred) ?? inFiles[0];
  if (first) select(first);
  return first;
}

/** Selects the item that a finding is about: one that claims it, or else the nearest in its file. */
export function jumpTo(finding: Finding): void {
  const inFile = items.peek().filter(({ file, part }) => file === finding.file || part === finding.file);
  const item =
    inFile.find((each) => each.holds?.(finding)) ?? inFile.find((each) => each === selected.peek()) ?? inFile[0];
  if (item) choose(item, finding);
}
