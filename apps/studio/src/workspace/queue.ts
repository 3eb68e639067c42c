/** The one queue for opening, edits, undo, redo, closing and Save. Each starts from what the last one left. */
import { computed, signal } from "@preact/signals";

const underWay = signal(0);

/** Whether the page is still catching up with what the person did. */
export const busy = computed(() => underWay.value > 0);

/** Keeps the page `busy` until some work is done, and until what it changed has been drawn. */
export function working<T>(work: Promise<T>): Promise<T> {
  underWay.value = underWay.peek() + 1;
  const done = () => setTimeout(() => underWay.value--);
  work.then(done, done);
  return work;
}

/** What has been typed into a field, and not yet entered. */
export interface Typing {
  enter: () => void;
  discard: () => void;
}

let typing: Typing | undefined;

export function beginTyping(next: Typing): void {
  endTyping("enter");
  typing = next;
}

/** Returns whether anything was being typed. */
export function endTyping(how: keyof Typing): boolean {
  const ended = typing;
  typing = undefined;
  ended?.[how]();
  return ended !== undefined;
}

let last: Promise<unknown> = Promise.resolve();

/** Runs a task after all that were begun before it. A task must not wait for another one: that would never start. */
export function inTurn<T>(task: () => T | Promise<T>): Promise<T> {
  endTyping("enter");
  const next = last.then(task);
  last = next.catch(() => undefined);
  return working(next);
}

/** Waits until the queue is empty. Pictures and findings do, so that they never hold up an edit. */
export async function queueEmpty(): Promise<void> {
  for (let seen; seen !== last;) await (seen = last);
}
