/** What the whole page listens for: keys, drops, and being left. */
import { signal } from "@preact/signals";
import { looping, performance, playing, seek, speed, step, togglePlaying } from "../playback/transport";
import { attempt, notices } from "../workspace/notices";
import { openFiles } from "../workspace/opening";
import { droppedFiles } from "../workspace/picking";
import { save } from "../workspace/saving";
import { redo, undo, unsaved } from "../workspace/state";
import { chooseFiles } from "./Header";

export const dragging = signal(false);

function shuttle(pace: number): void {
  speed.value = pace;
  if (!playing.value) togglePlaying();
}

/** These work even while a field has the keyboard. */
const everywhere: Record<string, () => void> = {
  "ctrl+o": () => attempt(chooseFiles()),
  "ctrl+s": () => attempt(save()),
  escape: () => (notices.value = []),
};

const outsideFields: Record<string, () => void> = {
  " ": togglePlaying,
  j: () => shuttle(-1),
  k: () => (playing.value = false),
  l: () => shuttle(1),
  r: () => (looping.value = !looping.value),
  arrowleft: () => step(-1),
  arrowright: () => step(1),
  "shift+arrowleft": () => step(-10),
  "shift+arrowright": () => step(10),
  home: () => seek(0),
  end: () => seek(performance.value.duration),
  "/": () => document.getElementById("search")?.focus(),
  "ctrl+z": undo,
  "ctrl+y": redo,
  "ctrl+shift+z": redo,
};

/** Whether the focused element has its own use for a key. */
function keepsKey(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("select")) return !key.startsWith("ctrl+");
  if (target.matches("input:not([type=checkbox]), textarea")) return true;
  return key === " " && target.matches("input, summary, button:not(.item, .mark, .finding)");
}

function onKeyDown(event: KeyboardEvent): void {
  const shift = event.shiftKey && event.key !== "/" ? "shift+" : "";
  const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + shift + event.key.toLowerCase();
  const action = everywhere[key] ?? (keepsKey(event.target, key) ? undefined : outsideFields[key]);
  if (action && !event.defaultPrevented && !event.altKey) {
    event.preventDefault();
    action();
  }
}

export function listenToPage(): void {
  addEventListener("keydown", onKeyDown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    dragging.value = event.dataTransfer?.types.includes("Files") ?? false;
  });
  addEventListener("dragleave", (event) => (dragging.value &&= event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    event.preventDefault();
    dragging.value = false;
    if (event.dataTransfer) attempt(droppedFiles(event.dataTransfer).then(openFiles));
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved.value.length > 0) event.preventDefault();
  });
}
