import type { ComponentChildren } from "preact";
import { Timeline } from "./timeline/Timeline";
import type { Lane } from "./timeline/lane";

interface Props {
  /** A row of buttons above the picture. */
  tools?: ComponentChildren;
  /** A Viewport. */
  picture: ComponentChildren;
  /** Words under the picture. With `""` their room is kept, so that the picture doesn't jump. */
  subtitle?: ComponentChildren;
  inspector: ComponentChildren;
  lanes: readonly Lane[];
  /** Why there is nothing to show. */
  error?: string;
}

/** The frame that every editor fills: the picture, a panel beside it, and the timeline below. Nothing overlaps. */
export function EditorLayout({ tools, picture, subtitle, inspector, lanes, error }: Props) {
  return (
    <main class="editor">
      <div class="stage">
        {tools && <div class="toolbar stage-tools">{tools}</div>}
        <div class="picture">{picture}</div>
        {error && (
          <p class="stage-message" role="status">
            {error}
          </p>
        )}
        {subtitle !== undefined && <p class="subtitle">{subtitle}</p>}
      </div>
      <aside class="inspector" aria-label="Inspector">
        {inspector}
      </aside>
      <Timeline lanes={lanes} />
    </main>
  );
}
