import type { ComponentChildren } from "preact";
import { Timeline } from "./timeline/Timeline";
import type { Lane } from "./timeline/lane";

interface Props {
  /** A Viewport, with anything that lies over it. */
  stage: ComponentChildren;
  inspector: ComponentChildren;
  lanes: readonly Lane[];
  /** Why there is nothing to show. */
  error?: string;
}

/** The frame that every editor fills: the picture, a panel beside it, and the timeline below. */
export function EditorLayout({ stage, inspector, lanes, error }: Props) {
  return (
    <main class="editor">
      <div class="stage">
        {stage}
        {error && (
          <p class="stage-message" role="status">
            {error}
          </p>
        )}
      </div>
      <aside class="inspector" aria-label="Inspector">
        {inspector}
      </aside>
      <Timeline lanes={lanes} />
    </main>
  );
}
