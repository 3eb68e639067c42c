import { useEffect, useRef, useState } from "preact/hooks";
import { seek } from "../../playback/transport";
import { attempt } from "../../workspace/messages";
import { busy } from "../../workspace/queue";
import { colours } from "../theme";
import { followDrag, timeUnder } from "./drag";
import { percentAt, type Lane, type StrokePoint, type Window } from "./lane";
import { MarkButton } from "./MarkButton";
import { margin, paintLane } from "./paint";

export function LaneRow({ lane, view }: { lane: Lane; view: Window }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  // A finished stroke stays on show until the curve has it.
  const [drawn, setDrawn] = useState<StrokePoint[][]>([]);
  const [stroke, setStroke] = useState<StrokePoint[]>([]);
  const isCaughtUp = drawn.length > 0 && !busy.value;
  useEffect(() => {
    if (isCaughtUp) setDrawn([]);
  }, [isCaughtUp]);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    // An observer also reports at once, so this paints now and on every resize.
    const observer = new ResizeObserver(() => paintLane(element, lane, view, [...drawn, stroke]));
    observer.observe(element);
    return () => observer.disconnect();
  }, [lane, view.start, view.length, stroke, drawn, colours.value]);

  function onPointerDown(press: PointerEvent): void {
    const track = (press.currentTarget as HTMLElement).getBoundingClientRect();
    const { onDraw } = lane;
    if (!onDraw) {
      followDrag(press, (event) => seek(timeUnder(event, track, view)));
      return;
    }
    const points: StrokePoint[] = [];
    const addPoint = (event: PointerEvent): void => {
      const height = (track.bottom - margin - event.clientY) / (track.height - 2 * margin);
      points.push({ time: timeUnder(event, track, view), height: Math.min(Math.max(height, 0), 1) });
      setStroke([...points]);
    };
    followDrag(press, addPoint, () => {
      attempt(onDraw(points));
      setDrawn((earlier) => [...earlier, points]);
      setStroke([]);
    });
  }

  const end = view.start + view.length;
  // They keep their order on the page, since a button that is moved there loses the keyboard.
  const marks = (lane.marks ?? []).filter(({ time, selected }) => selected || (time >= view.start && time <= end));
  const inTime = marks.toSorted((a, b) => a.time - b.time);
  const nextTimes = new Map(inTime.map((mark, i) => [mark, inTime[i + 1]?.time]));
  return (
    <div class="lane" role="group" aria-label={lane.label} style={{ height: `${lane.height ?? 32}px` }}>
      <div class="lane-label" title={lane.label}>
        <span>{lane.label}</span>
        {lane.detail && <small>{lane.detail}</small>}
      </div>
      <div class={`track ${lane.onDraw ? "drawable" : ""}`} onPointerDown={onPointerDown}>
        <canvas ref={canvas} />
        {lane.spans?.map(({ start, end: stop, label }) => (
          <span
            class="span"
            title={label}
            style={{ left: percentAt(start, view), width: percentAt(view.start + stop - start, view) }}
          >
            {label}
          </span>
        ))}
        {marks.map((mark) => (
          <MarkButton key={mark.id} mark={mark} until={nextTimes.get(mark) ?? end} view={view} />
        ))}
      </div>
    </div>
  );
}
