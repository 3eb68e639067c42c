import { useState } from "preact/hooks";
import type { Example } from "../engines/view";
import { Button } from "../ui/controls";
import { openFiles } from "../workspace/opening";
import { closeAll, hideSteps, jobs, openedExample } from "./examples";

function Steps({ example: { job, steps } }: { example: Example }) {
  const [at, go] = useState(0);
  const { text, drop } = steps[at] ?? {};
  const isLast = at === steps.length - 1;
  return (
    <section class="toolbar steps" aria-label="What to do next">
      <b>{jobs[job].title}</b>
      <small>{`${at + 1} of ${steps.length}`}</small>
      <p aria-live="polite">{text}</p>
      {drop && <Button icon="file" label={drop.label} onClick={() => openFiles(drop.files())} />}
      <span class="spacer" />
      <Button compact icon="back" label="The step before" disabled={at === 0} onClick={() => go(at - 1)} />
      <Button
        primary
        label={isLast ? "Use my own files" : "Next step"}
        hint={isLast ? "Close the example" : undefined}
        onClick={isLast ? closeAll : () => go(at + 1)}
      />
      <Button compact icon="close" label="Hide the steps" onClick={hideSteps} />
    </section>
  );
}

/** Leads through the open example, one step at a time. */
export function StepBar() {
  const example = openedExample.value;
  return example ? <Steps key={example} example={example} /> : null;
}
