/** The lines that one text plays, one after another. */
import { useLayoutEffect, useState } from "preact/hooks";
import { looping, performance, playing, seek, speed, time } from "../../playback/transport";
import { Section } from "../../ui/controls";
import { choose, items } from "../../workspace/selection";
import type { Place } from "../view";
import type { SpokenLine } from "./speakers";

/** Nothing if neither its sound nor its curve is in an open file. */
function placeOf({ sound }: SpokenLine, near: Place): Place | undefined {
  const found = items.peek().filter(({ key, view }) => key === sound && view.engine === "evilengine");
  return found.find(({ file }) => file === near.file) ?? found[0];
}

export interface Recital {
  isRunning: boolean;
  toggle: () => void;
}

/** Selects each line in turn, and plays it once it `isReady`. Pausing, or picking another line, ends that. */
export function useRecital(shown: Place, conversation: readonly SpokenLine[], isReady: boolean): Recital {
  const [run, setRun] = useState<{ places: Place[]; hasBegun: boolean }>();
  const isPlaying = playing.value;
  function goTo(places: Place[]): void {
    if (places[0]) choose(places[0]);
    setRun(places[0] && { places, hasBegun: false });
  }
  useLayoutEffect(() => {
    if (!run) return;
    if (run.places[0]?.key !== shown.key) {
      setRun(undefined);
    } else if (!run.hasBegun && isReady) {
      seek(0);
      playing.value = true;
      setRun({ ...run, hasBegun: true });
    } else if (run.hasBegun && !playing.peek()) {
      goTo(time.peek() >= performance.peek().duration ? run.places.slice(1) : []);
    }
  }, [run, shown.key, isReady, isPlaying]);
  function toggle(): void {
    playing.value = looping.value = false;
    speed.value = Math.abs(speed.peek());
    goTo(run ? [] : conversation.flatMap((line) => placeOf(line, shown) ?? []));
  }
  return { isRunning: run !== undefined, toggle };
}

export function Conversation({ shown, lines }: { shown: Place; lines: readonly SpokenLine[] }) {
  return (
    <Section title="Conversation">
      <ol class="conversation">
        {lines.map((line) => {
          const place = placeOf(line, shown);
          return (
            <li>
              <button
                type="button"
                aria-current={line.sound === shown.key}
                disabled={!place}
                onClick={(event) => {
                  if (event.detail > 0) event.currentTarget.blur();
                  if (place) choose(place);
                }}
              >
                <b>{line.speaker || "Unknown"}:</b> {line.words}
              </button>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
