/** Fields that edit a file. A field belongs to the person while they type in it, and shows the file's value after. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { attempt, warn } from "../workspace/messages";
import { beginTyping, busy, endTyping } from "../workspace/queue";
import { Field, type Handler } from "./controls";
import { usePending } from "./hooks";

/** The props for an input whose text is entered with Enter or by leaving it. `isShown` tells equal texts. */
function useEntry(text: string, enter: Handler<[string]>, isShown = (typed: string) => typed === text) {
  const ref = useRef<HTMLInputElement>(null);
  const state = useRef<"shown" | "typing" | "entered">("shown");
  const [, redraw] = useState({});
  if (state.current === "entered" && !busy.value) state.current = "shown";

  useLayoutEffect(() => {
    const input = ref.current;
    if (!input || state.current !== "shown" || isShown(input.value)) return;
    input.value = text;
    if (document.activeElement === input) input.select();
  });
  const finish = (): void => void (state.current === "typing" && endTyping("enter"));
  useLayoutEffect(() => finish, []);

  // The text goes to the thing that was on show at its first letter, even if the playhead has moved on since.
  function onInput({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (state.current === "typing") return;
    const end = (next: "shown" | "entered"): void => {
      state.current = next;
      redraw({});
    };
    function send(): void {
      end("entered");
      attempt(enter(input.value));
    }
    beginTyping({ enter: send, discard: () => end("shown") });
    state.current = "typing";
  }
  function onKeyDown({ key, isComposing }: KeyboardEvent): void {
    if (key !== "Enter" || isComposing) return;
    finish();
    ref.current?.select();
  }
  return { ref, onInput, onKeyDown, onChange: finish, onBlur: finish };
}

interface NumberProps {
  label: string;
  value: number;
  onChange: Handler<[number]>;
  min?: number;
  max?: number;
  whole?: boolean;
  /** What the arrow keys add. */
  step?: number;
}

/** The games keep 32-bit numbers. This is the shortest text that means the same one. */
function shortest(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 32) return value;
  const lengths = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return lengths.find((each) => Math.fround(each) === Math.fround(value)) ?? value;
}

function refusal(number: number, { min, max, whole }: NumberProps): string | undefined {
  const fits = Number.isFinite(Math.fround(number)) && number >= (min ?? number) && number <= (max ?? number);
  if (fits && (!whole || Number.isInteger(number))) return undefined;
  const range = max === undefined ? ` of ${min ?? 0} or more` : ` from ${min ?? 0} to ${max}`;
  return `a ${whole ? "whole " : ""}number${min === undefined ? "" : range}`;
}

/** It has no visible label, so that three fit in a row. */
export function NumberInput(props: NumberProps) {
  const { label, value, onChange, min, max, step } = props;
  const numberIn = (text: string): number => (text === "" ? NaN : Number(text));
  function enter(text: string): unknown {
    const needs = refusal(numberIn(text), props);
    if (needs) warn(`${label} must be ${needs}, so it was not changed.`);
    return needs ? undefined : onChange(numberIn(text));
  }
  const shown = shortest(value);
  const entry = useEntry(String(shown), enter, (text) => numberIn(text) === shown);
  return <input type="number" aria-label={label} step={step ?? "any"} {...{ min, max, ...entry }} />;
}

export function NumberField(props: NumberProps) {
  return (
    <Field label={props.label}>
      <NumberInput {...props} />
    </Field>
  );
}

export function TextField({ label, value, onChange }: { label: string; value: string; onChange: Handler<[string]> }) {
  return (
    <Field label={label}>
      <input spellcheck={false} {...useEntry(value, onChange)} />
    </Field>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [value: T, name: string])[];
  onChange: Handler<[T]>;
}

export function Choice<T>({ label, value, choices, onChange }: ChoiceProps<T>) {
  const [shown, expect] = usePending(choices.findIndex(([each]) => each === value));
  function pick(index: number): void {
    const choice = choices[index];
    if (choice) attempt(onChange(choice[0]));
    expect(index);
  }
  return (
    <Field label={label}>
      <select onChange={(event) => pick(event.currentTarget.selectedIndex)}>
        {choices.map(([, name], index) => (
          <option selected={index === shown}>{name}</option>
        ))}
      </select>
    </Field>
  );
}

export function Toggle({ label, value, onChange }: { label: string; value: boolean; onChange: Handler<[boolean]> }) {
  const [shown, expect] = usePending(value);
  function toggle(checked: boolean): void {
    attempt(onChange(checked));
    expect(checked);
  }
  return (
    <label class="toggle">
      <input type="checkbox" checked={shown} onChange={(event) => toggle(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
