import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { playing, seek } from "../../playback/transport";
import { useLibrary, usePending } from "../../ui/hooks";
import { attempt } from "../../workspace/messages";
import { focusedFinding } from "../../workspace/selection";
import { versionOf } from "../../workspace/state";
import { endWord, typeString } from "./editing";
import { spell, tableFile, type Animation, type SheetCue } from "./info";
import type { Line } from "./line";
import { eventRate } from "./playing";

interface Props {
  line: Line;
  animations: readonly Animation[];
  /** Where the line begins on the timeline, in seconds. */
  start: number;
}

const callMeanings: Partial<Record<SheetCue["call"], string>> = {
  steps: "This cue plays its own steps, and has no letters. Each step is ticks:expression.",
  clear: "This cue ends the character's face, and has no letters.",
  cancel: "This cue stops the character's animation, and has no letters.",
  change: "This cue starts one animation of gameplay, and has no string.",
};

/** Without `insert` they can't be pressed. */
function LetterKeys({ animations, insert }: { animations: readonly Animation[]; insert?: (letter: string) => void }) {
  const keys = [
    ...animations.map(({ letter, ticks, description }) => [letter, `${description}, ${ticks} ticks`] as const),
    ["0", "back to the normal head"] as const,
  ];
  return (
    <div class="face-keys" role="group" aria-label="Letters to add">
      {keys.map(([letter, meaning]) => (
        <button
          key={letter}
          type="button"
          class={`button ${meaning.includes("speech") ? "speech" : ""}`}
          title={`${letter}: ${meaning}`}
          disabled={!insert}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => insert?.(letter)}
        >
          {letter}
        </button>
      ))}
    </div>
  );
}

/** The string, with its faults marked, and a key for each letter. */
function TypedString({ line, animations, start }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [string, expect] = usePending(line.string);
  useLayoutEffect(() => {
    const input = field.current;
    if (!input || input.value === string) return;
    // An earlier edit may arrive after the person has selected all, to type over it.
    const isAllSelected =
      document.activeElement === input && input.selectionEnd - input.selectionStart === input.value.length;
    input.value = string;
    if (isAllSelected) input.select();
  });
  const spelling = useLibrary(() => spell(string, line.character), string, [
    line.character,
    versionOf([tableFile.value]),
  ]);
  const [ticks, faults] = [spelling.last?.ticks ?? 0, spelling.value?.faults ?? []];
  const severities = new Map(faults.map(({ position, severity }) => [position - 1, severity]));

  useEffect(() => {
    if (focusedFinding.value?.code.startsWith("face.")) field.current?.focus();
  }, [focusedFinding.value]);

  function type(text: string): void {
    attempt(typeString(text));
    expect(text);
  }

  /** A letter goes in at the caret. If the field hasn't the keyboard, it goes at the end, before any 0. */
  function insert(letter: string): void {
    const input = field.current;
    if (!input) return;
    const end = input.value.replace(/0$/, "").length;
    if (document.activeElement !== input) input.setSelectionRange(end, letter === "0" ? input.value.length : end);
    input.setRangeText(letter, input.selectionStart, input.selectionEnd, "end");
    endWord();
    type(input.value);
    endWord();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter") return;
    event.preventDefault();
    endWord();
    seek(start);
    playing.value = true;
  }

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
          onInput={(event) => type(event.currentTarget.value)}
          onBlur={endWord}
          onKeyDown={onKeyDown}
        />
      </div>
      <p class="hint">{`${ticks} ticks, ${(ticks / eventRate).toFixed(2)} s. Enter plays it.`}</p>
      <LetterKeys {...{ animations, insert }} />
    </>
  );
}

/** A cue that has no string shows what it has, and no letter can replace that. */
export function StringField(props: Props) {
  const { call = "set", steps } = props.line.cue ?? {};
  if (call === "set") return <TypedString {...props} />;
  return (
    <>
      {steps && <p class="face-steps">{steps.map((step) => step.join(":")).join(" ")}</p>}
      <p class="hint">{callMeanings[call]}</p>
      <LetterKeys animations={props.animations} />
    </>
  );
}
