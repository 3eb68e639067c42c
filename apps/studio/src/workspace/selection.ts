import { batch, computed, signal } from "@preact/signals";
import type { Item, View } from "../engines/view";
import type { Finding } from "../library/types";
import { infos } from "./state";

export interface ListedItem extends Item {
  view: View;
  id: string;
}

/** The engines' views. The page's entry point fills this in. */
export const views = signal<readonly View[]>([]);

export const items = computed(() =>
  views.value.flatMap((view) =>
    view
      .items(infos.value.filter(({ engine }) => engine === view.engine))
      .map((item): ListedItem => ({ ...item, view, id: JSON.stringify([item.file, item.key]) })),
  ),
);

const selectedId = signal<string | undefined>();

export const selected = computed(() => items.value.find(({ id }) => id === selectedId.value) ?? items.value[0]);

/** The finding that was last jumped to. An editor shows the place that its pointer names. */
export const focusedFinding = signal<Finding | undefined>();

export function select(item: Pick<Item, "file" | "key">, finding?: Finding): void {
  batch(() => {
    selectedId.value = JSON.stringify([item.file, item.key]);
    focusedFinding.value = finding && { ...finding };
  });
}

/** Selects the item that a finding is about: one that claims it, or else the nearest in its file. */
export function jumpTo(finding: Finding): void {
  const inFile = items.peek().filter(({ file }) => file === finding.file);
  const item =
    inFile.find((each) => each.holds?.(finding)) ?? inFile.find((each) => each === selected.peek()) ?? inFile[0];
  if (item) select(item, finding);
}
