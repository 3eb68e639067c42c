/** The buttons and fields that every editor is built from. */
import type { ComponentChildren } from "preact";
import { attempt } from "../workspace/notices";
import { Icon, type IconName } from "./Icon";

/** A handler may be async. Its error is then shown. */
type Handler<Arguments extends unknown[]> = (...given: Arguments) => unknown;

function handle(outcome: unknown): void {
  if (outcome instanceof Promise) attempt(outcome);
}

interface ButtonProps {
  label: string;
  onClick: Handler<[]>;
  icon?: IconName;
  /** Shows the icon alone. */
  compact?: boolean;
  hint?: string;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
}

export function Button({ label, onClick, icon, compact, hint, primary, pressed, disabled }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${primary ? "primary" : ""} ${compact ? "compact" : ""}`}
      aria-label={compact ? label : undefined}
      aria-pressed={pressed}
      title={hint ?? (compact ? label : undefined)}
      disabled={disabled}
      onClick={(event) => {
        // After a click with the mouse, Space should play again, and not press this once more.
        if (event.detail > 0) event.currentTarget.blur();
        handle(onClick());
      }}
    >
      {icon && <Icon name={icon} />}
      {!compact && label}
    </button>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** Names down the left, and values beside them. Empty values are left out. */
export function Facts({ facts }: { facts: Record<string, string | number | undefined> }) {
  const given = Object.entries(facts).filter(([, value]) => value !== undefined && value !== "");
  return <dl class="facts">{given.flatMap(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>;
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [value: T, name: string])[];
  onChange: Handler<[T]>;
}

export function Choice<T>({ label, value, choices, onChange }: ChoiceProps<T>) {
  const pick = (index: number): void => {
    const choice = choices[index];
    if (choice) handle(onChange(choice[0]));
  };
  return (
    <Field label={label}>
      <select onChange={(event) => pick(event.currentTarget.selectedIndex)}>
        {choices.map(([each, name]) => (
          <option selected={each === value}>{name}</option>
        ))}
      </select>
    </Field>
  );
}

interface NumberProps {
  label: string;
  value: number;
  onChange: Handler<[number]>;
  min?: number;
  max?: number;
  step?: number;
}

/** Commits on Enter or on leaving. It has no visible label, so that three fit in a row: wrap it in a Field. */
export function NumberInput({ label, value, onChange, min, max, step }: NumberProps) {
  const shown = Number(value.toPrecision(7));
  return (
    <input
      type="number"
      aria-label={label}
      value={shown}
      {...{ min, max, step: step ?? "any" }}
      onChange={({ currentTarget: input }) => {
        if (input.value === "") input.value = String(shown);
        else if (input.reportValidity()) handle(onChange(input.valueAsNumber));
      }}
    />
  );
}

export function NumberField(props: NumberProps) {
  return (
    <Field label={props.label}>
      <NumberInput {...props} />
    </Field>
  );
}

export function Toggle({ label, value, onChange }: { label: string; value: boolean; onChange: Handler<[boolean]> }) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={(event) => handle(onChange(event.currentTarget.checked))} />
      {label}
    </label>
  );
}
