import { useEffect, useRef, useState } from "preact/hooks";
import { seek } from "../../playback/transport";
import { attempt } from "../../workspace/notices";
import { colours } from "../theme";
import { followDrag, timeUnder } from "./drag";
import { percentAt, type Lane, type StrokePoint, type Window } from "./lane";
import { MarkButton } from "./MarkButton";
import { margin, paintLane } from "./paint";

export function LaneRow({ lane, view }: { lane: Lane; view: Window }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stroke, setStroke] = useState<StrokePoint[]>([]);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    // An observer also reports at once, so this paints now and on every resize.
    const observer = new ResizeObserver(() => paintLane(element, lane, view, stroke));
    observer.observe(element);
    return () => observer.disconnect();
  }, [lane, view.start, view.length, stroke, colours.value]);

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
    followDrag(press, addPoint, () => attempt(onDraw(points).finally(() => setStroke([]))));
  }

  const end = view.start + view.length;
  const marks = (lane.marks ?? [])
    .filter(({ time }) => time >= view.start && time <= end)
    .sort((a, b) => a.time - b.time);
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
        {marks.map((mark, i) => (
          <MarkButton key={mark.id} mark={mark} until={marks[i + 1]?.time ?? end} view={view} />
        ))}
      </div>
    </div>
  );
}
