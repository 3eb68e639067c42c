/** The lines that the game plays one after another. */
import "./conversation.css";

import { useLayoutEffect, useState } from "preact/hooks";
import type { Place } from "../engines/view";
import { looping, performance, playing, seek, speed, time } from "../playback/transport";
import { Button, Section } from "../ui/controls";
import { choose } from "../workspace/selection";

export interface Turn {
  /** Nothing if the line is in no open file. */
  place?: Place;
  speaker: string;
  words: string;
}

export interface Recital {
  isRunning: boolean;
  toggle: () => void;
}

/** Selects each line in turn, and plays it once it `isReady`. Pausing, or picking another line, ends that. */
export function useRecital(shown: Place, conversation: readonly Turn[], isReady: boolean): Recital {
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
    goTo(run ? [] : conversation.flatMap(({ place }) => place ?? []));
  }
  return { isRunning: run !== undefined, toggle };
}

export const RecitalButton = ({ label, recital: { isRunning, toggle } }: { label: string; recital: Recital }) => (
  <Button label={label} icon={isRunning ? "pause" : "play"} pressed={isRunning} onClick={toggle} />
);

export function Conversation({ title, shown, turns }: { title: string; shown: Place; turns: readonly Turn[] }) {
  return (
    <Section title={title}>
      <ol class="conversation">
        {turns.map(({ place, speaker, words }) => (
          <li>
            <button
              type="button"
              aria-current={place?.key === shown.key}
              disabled={!place}
              onClick={(event) => {
                if (event.detail > 0) event.currentTarget.blur();
                if (place) choose(place);
              }}
            >
              <b>{speaker || "Unknown"}:</b> {words}
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}
