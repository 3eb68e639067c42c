import type { ComponentChildren } from "preact";

/** A name, with the inputs for its parts side by side. */
export function Vector({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="field vector">
      <span title={label}>{label}</span>
      <div>{children}</div>
    </div>
  );
}
