import { useEffect, useRef, useState } from "preact/hooks";
import { performance, seek } from "../../playback/transport";
import { attempt } from "../../workspace/messages";
import { usePending } from "../hooks";
import { followDrag } from "./drag";
import { percentAt, type Mark, type Window } from "./lane";

const nudges: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** `until` is where the next mark stands, at which this one's text is cut off. */
export function MarkButton({ mark, until, view }: { mark: Mark; until: number; view: Window }) {
  const button = useRef<HTMLButtonElement>(null);
  const [time, expect] = usePending(mark.time);
  const [draggedTo, setDraggedTo] = useState<number>();
  const { rate } = performance.value;
  useEffect(() => {
    if (mark.selected) button.current?.scrollIntoView({ block: "nearest" });
  }, [mark.selected]);

  const shifted = (ticks: number): number => Math.max(time + ticks / rate, 0);
  function move(ticks: number, how: "dragged" | "nudged"): void {
    setDraggedTo(undefined);
    if (!mark.onMove || ticks === 0) return;
    attempt(mark.onMove(ticks, how));
    expect(shifted(ticks));
    mark.onSelect?.();
  }

  function onPointerDown(press: PointerEvent): void {
    press.stopPropagation();
    button.current?.focus();
    const trackWidth = button.current?.parentElement?.clientWidth;
    if (!mark.onMove || !trackWidth) return;
    let ticks = 0;
    const follow = ({ clientX }: PointerEvent): void => {
      // A click wobbles by a pixel or two, which is no drag.
      const pixels = Math.abs(clientX - press.clientX) > 2 ? clientX - press.clientX : 0;
      ticks = Math.round((pixels / trackWidth) * view.length * rate);
      setDraggedTo(shifted(ticks));
    };
    followDrag(press, follow, () => move(ticks, "dragged"));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const ticks = nudges[event.key];
    if (ticks === undefined || !mark.onMove) return;
    event.preventDefault();
    move(event.shiftKey ? 10 * ticks : ticks, "nudged");
  }

  const left = percentAt(draggedTo ?? time, view);
  const room = `calc(${(100 * (until - mark.time)) / view.length}% - 14px)`;
  return (
    <>
      <button
        ref={button}
        type="button"
        class={`mark ${mark.shape} ${mark.onMove ? "movable" : ""}`}
        style={{ left }}
        title={mark.label}
        aria-label={mark.label}
        aria-pressed={mark.selected ?? false}
        onClick={() => {
          seek(time);
          mark.onSelect?.();
        }}
        onPointerCancel={() => setDraggedTo(undefined)}
        {...{ onPointerDown, onKeyDown }}
      />
      {mark.shape === "cue" && (
        <span class="mark-text" style={{ left, maxWidth: room }} aria-hidden="true">
          {mark.label}
        </span>
      )}
    </>
  );
}
