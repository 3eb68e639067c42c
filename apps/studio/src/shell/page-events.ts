/** What the whole page listens for: keys, drops, and being left. */
import { signal } from "@preact/signals";
import { looping, performance, playing, seek, speed, step, togglePlaying } from "../playback/transport";
import { redo, undo } from "../workspace/history";
import { attempt, messages } from "../workspace/messages";
import { openFiles } from "../workspace/opening";
import { droppedFiles } from "../workspace/picking";
import { busy, endTyping } from "../workspace/queue";
import { recording } from "../workspace/recording";
import { beginSave, isSaveOpen } from "../workspace/saving";
import { gameFiles, unsaved } from "../workspace/state";
import { chooseFiles } from "./Header";

export const dragging = signal(false);

function shuttle(pace: number): void {
  speed.value = pace;
  if (!playing.value) togglePlaying();
}

/** These work even while a field has the keyboard. Text that has not been entered yet is the first thing to go. */
const everywhere: Record<string, () => void> = {
  "ctrl+o": () => attempt(chooseFiles()),
  "ctrl+s": () => (gameFiles.value.length > 0 || busy.value) && beginSave(),
  "ctrl+z": () => endTyping("discard") || attempt(undo()),
  "ctrl+y": () => attempt(redo()),
  "ctrl+shift+z": () => attempt(redo()),
  escape: () => endTyping("discard") || (messages.value = []),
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
};

/** Whether the focused element has its own use for a key. */
function keepsKey(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("select")) return !key.startsWith("ctrl+");
  if (target.matches("input:not([type=checkbox]), textarea")) return true;
  return key === " " && target.matches("input, summary, button:not(.item, .mark, .finding, .file > button)");
}

/** As in `ctrl+shift+z`. */
export function keyOf(event: KeyboardEvent): string {
  const shift = event.shiftKey && event.key !== "/" ? "shift+" : "";
  // On a keyboard with other letters, such as a Russian one, a shortcut goes by the key's place.
  const letter = /^[^\x20-\x7e]$/.test(event.key) ? event.code.replace("Key", "") : event.key;
  return (event.ctrlKey || event.metaKey ? "ctrl+" : "") + shift + letter.toLowerCase();
}

function onKeyDown(event: KeyboardEvent): void {
  const key = keyOf(event);
  const isInSearch = event.target instanceof HTMLElement && event.target.id === "search";
  if (isSaveOpen.value && key === "ctrl+s") event.preventDefault();
  if (isSaveOpen.value || (isInSearch && key !== "ctrl+s" && key !== "ctrl+o")) return;
  const action = everywhere[key] ?? (keepsKey(event.target, key) ? undefined : outsideFields[key]);
  if (action && !event.defaultPrevented && !event.altKey) {
    event.preventDefault();
    action();
  }
}

export function listenToPage(): void {
  addEventListener("keydown", onKeyDown);
  // What was typed is entered before a click elsewhere can move the playhead or the selection.
  addEventListener("pointerdown", ({ target }) => target === document.activeElement || endTyping("enter"), true);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    dragging.value = event.dataTransfer?.types.includes("Files") ?? false;
  });
  addEventListener("dragleave", (event) => (dragging.value &&= event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    event.preventDefault();
    dragging.value = false;
    if (event.dataTransfer) attempt(openFiles(droppedFiles(event.dataTransfer)));
  });
  addEventListener("beforeunload", (event) => {
    const wasTyping = endTyping("enter");
    if (wasTyping || unsaved.value.length > 0 || recording.value) event.preventDefault();
  });
}
