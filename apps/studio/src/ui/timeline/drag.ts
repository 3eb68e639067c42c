import type { Window } from "./lane";

/** Follows a pointer from this press. `onEnd` isn't called if the browser cancels the drag. */
export function followDrag(press: PointerEvent, onMove: (event: PointerEvent) => void, onEnd?: () => void): void {
  const target = press.currentTarget as HTMLElement;
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  target.setPointerCapture(press.pointerId);
  target.addEventListener("pointermove", onMove, options);
  target.addEventListener("pointerup", () => onEnd?.(), options);
  target.addEventListener("lostpointercapture", () => listening.abort(), options);
  onMove(press);
}

export const timeUnder = ({ clientX }: MouseEvent, track: DOMRect, view: Window): number =>
  view.start + ((clientX - track.left) / track.width) * view.length;
