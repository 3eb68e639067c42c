/** The buttons and boxes that every editor is built from. Its fields are in fields.tsx. */
import type { ComponentChildren } from "preact";
import { attempt } from "../workspace/messages";
import { Icon, type IconName } from "./Icon";

/** A handler may be async. Its error is then shown. */
export type Handler<Arguments extends unknown[]> = (...given: Arguments) => unknown;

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
        attempt(onClick());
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

/** A name, with the inputs for its parts side by side. */
export function Vector({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <div class="vector" title={hint}>
      <span>{label}</span>
      <div>{children}</div>
    </div>
  );
}
