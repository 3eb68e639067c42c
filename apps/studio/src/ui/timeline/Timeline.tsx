import { useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { performance, seek, time } from "../../playback/transport";
import { Button } from "../controls";
import { followDrag, timeUnder } from "./drag";
import { percentAt, type Lane, type Window } from "./lane";
import { LaneRow } from "./LaneRow";
import { Transport } from "./Transport";

const mostZoom = 256;

/** Round times that divide the view into ten parts at most. */
function rulerTimes({ start, length }: Window): number[] {
  const power = 10 ** Math.floor(Math.log10(length / 10));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= length / 10) ?? 10);
  const first = Math.ceil(start / step);
  const times = Array.from({ length: 11 }, (_, i) => Number(((first + i) * step).toPrecision(10)));
  return times.filter((each) => each < start + 0.97 * length);
}

function Playhead({ view }: { view: Window }) {
  return (
    <div class="playhead-track">
      <div
        class="playhead"
        role="slider"
        tabIndex={0}
        aria-label="Time"
        aria-valuemin={0}
        aria-valuemax={performance.value.duration}
        aria-valuenow={time.value}
        style={{ left: percentAt(time.value, view) }}
      />
    </div>
  );
}

export function Timeline({ lanes }: { lanes: readonly Lane[] }) {
  const ruler = useRef<HTMLDivElement>(null);
  const zoom = useSignal(1);
  const scrolledTo = useSignal(0);
  const windowNow = (): Window => {
    const whole = performance.peek().duration || 1;
    const length = whole / zoom.peek();
    return { start: Math.min(Math.max(scrolledTo.peek(), 0), whole - length), length };
  };
  const [view] = [windowNow(), performance.value, zoom.value, scrolledTo.value];

  // Turns the page when the playhead leaves it.
  useSignalEffect(() => {
    const { start, length } = windowNow();
    if (time.value < start || time.value > start + length) scrolledTo.value = time.value - length / 10;
  });

  function zoomBy(factor: number, about: number): void {
    const next = Math.min(Math.max(zoom.value * factor, 1), mostZoom);
    scrolledTo.value = about - ((about - view.start) * zoom.value) / next;
    zoom.value = next;
  }

  function onWheel(event: WheelEvent): void {
    const track = ruler.current?.getBoundingClientRect();
    const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    if (!track || (!event.ctrlKey && sideways === 0)) return;
    event.preventDefault();
    if (event.ctrlKey) zoomBy(2 ** (-event.deltaY / 200), timeUnder(event, track, view));
    else scrolledTo.value = view.start + (sideways / track.width) * view.length;
  }

  function scrub(press: PointerEvent): void {
    const track = (press.currentTarget as HTMLElement).getBoundingClientRect();
    followDrag(press, (event) => seek(timeUnder(event, track, view)));
  }

  const zoomButton = (factor: number) => ({ compact: true, onClick: () => zoomBy(factor, time.peek()) });
  return (
    <section class="timeline" aria-label="Timeline" onWheel={onWheel}>
      <div class="toolbar">
        <Transport />
        <span class="spacer" />
        <Button {...zoomButton(0.5)} icon="minus" label="Zoom out" disabled={zoom.value === 1} />
        <Button {...zoomButton(2)} icon="plus" label="Zoom in" hint="Zoom in (Ctrl and the wheel)" />
      </div>
      <div class="lanes">
        <div class="lanes-content">
          <div class="lane ruler">
            <div class="lane-label" />
            <div class="track" ref={ruler} data-testid="ruler" onPointerDown={scrub}>
              {rulerTimes(view).map((each) => (
                <span style={{ left: percentAt(each, view) }}>{each} s</span>
              ))}
            </div>
          </div>
          {lanes.map((lane) => (
            <LaneRow key={lane.label} lane={lane} view={view} />
          ))}
          <Playhead view={view} />
        </div>
      </div>
    </section>
  );
}
