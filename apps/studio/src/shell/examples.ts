/** The jobs that the empty page offers, and the example that is open. */
import { computed, signal } from "@preact/signals";
import type { Example, Job } from "../engines/view";
import { closeFiles, openFiles } from "../workspace/opening";
import { views } from "../workspace/selection";
import { gameFiles } from "../workspace/state";

/** In the order, and with the titles, of the guides. */
export const jobs: Record<Job, { title: string; purpose: string }> = {
  dub: { title: "Dub a game", purpose: "Give the characters new voices, and their mouths follow." },
  translate: { title: "Translate a game", purpose: "Write beside the original, and see it in the game's own box." },
  direct: { title: "Direct a cutscene", purpose: "Move the camera and the actors on the game's own map." },
  animate: { title: "Animate a character", purpose: "Make new moves, from motion capture or in Blender." },
  avatar: { title: "Lip-sync an avatar", purpose: "Let your own 3D character speak any recording." },
};

export const examplesOf = (job: string): Example[] =>
  views.value.flatMap(({ examples }) => examples).filter((example) => example.job === job);

const lastOpened = signal<{ example: Example; paths: readonly string[] }>();

/** It counts as open for as long as one of its files is. */
export const openedExample = computed(() =>
  lastOpened.value?.paths.some((path) => gameFiles.value.includes(path)) ? lastOpened.value.example : undefined,
);

export const hideSteps = (): void => (lastOpened.value = undefined);

/** Returns whether the page is empty now. The person is asked before any work is lost. */
export async function closeAll(): Promise<boolean> {
  await closeFiles(gameFiles.peek());
  if (gameFiles.peek().length > 0) return false;
  hideSteps();
  return true;
}

/** An example gets the page to itself, so that its recordings can't go into another game. */
export async function openExample(example: Example): Promise<void> {
  if (!(await closeAll())) return;
  await openFiles(example.files());
  lastOpened.value = { example, paths: gameFiles.peek() };
}
