import { useEffect, useRef } from "preact/hooks";
import { playing, seek } from "../../playback/transport";
import { useLibrary } from "../../ui/hooks";
import { attempt } from "../../workspace/notices";
import { focusedFinding } from "../../workspace/selection";
import { typed, typeString } from "./editing";
import { spell, type Animation } from "./info";
import type { Line } from "./line";
import { eventRate } from "./playing";

interface Props {
  line: Line;
  animations: readonly Animation[];
  /** Where the line begins on the timeline, in seconds. */
  start: number;
}

/** The string, with its faults marked, and a key for each letter. */
export function StringField({ line, animations, start }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const string = typed.value ?? line.string;
  const { ticks = 0, faults = [] } =
    useLibrary(() => spell(string, line.character), [string, line.character]).value ?? {};
  const severities = new Map(faults.map(({ position, severity }) => [position - 1, severity]));

  useEffect(() => {
    if (focusedFinding.value?.code.startsWith("face.")) field.current?.focus();
  }, [focusedFinding.value]);

  /** A letter goes in at the caret. If the field hasn't the keyboard, it goes at the end, before any 0. */
  function insert(letter: string): void {
    const input = field.current;
    if (!input) return;
    const end = input.value.replace(/0$/, "").length;
    if (document.activeElement !== input) input.setSelectionRange(end, letter === "0" ? input.value.length : end);
    input.setRangeText(letter, input.selectionStart, input.selectionEnd, "end");
    attempt(typeString(input.value));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter") return;
    event.preventDefault();
    seek(start);
    playing.value = true;
  }

  const keys = [
    ...animations.map(({ letter, ticks: length, description }) => [letter, `${description}, ${length} ticks`] as const),
    ["0", "back to the normal head"] as const,
  ];
  return (
    <>
      <div class="face-string">
        <div aria-hidden="true">
          {Array.from(string, (letter, i) =>
            severities.has(i) ? <mark class={severities.get(i)}>{letter}</mark> : letter,
          )}{" "}
        </div>
        <textarea
          ref={field}
          rows={1}
          aria-label="Face string"
          aria-invalid={faults.some(({ severity }) => severity === "error")}
          placeholder="CDE0"
          spellcheck={false}
          autocapitalize="off"
          value={string}
          onInput={(event) => attempt(typeString(event.currentTarget.value))}
          onKeyDown={onKeyDown}
        />
      </div>
      <p class="hint">{`${ticks} ticks, ${(ticks / eventRate).toFixed(2)} s. Enter plays it.`}</p>
      <div class="face-keys" role="group" aria-label="Letters to add">
        {keys.map(([letter, meaning]) => (
          <button
            type="button"
            class={`button ${meaning.includes("speech") ? "speech" : ""}`}
            title={`${letter}: ${meaning}`}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => insert(letter)}
          >
            {letter}
          </button>
        ))}
      </div>
    </>
  );
}
