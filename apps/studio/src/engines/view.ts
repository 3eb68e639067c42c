import type { FunctionComponent } from "preact";
import type { Files, Finding } from "../library/types";
import type { DropHandler } from "../workspace/opening";
import type { FileInfo } from "../workspace/state";

/** A row of the list on the left: a voice line, a scene, an animation. */
export interface Item {
  file: string;
  /** Unique within its file, and the same after an edit. */
  key: string;
  name: string;
  /** Shown beside the name, and under it. Both are searched too. */
  detail?: string;
  words?: string;
  /** A heading to list it under instead of its file's name, where each item is a file of its own. */
  group?: string;
  /** Whether it is listed only when it is searched for or in view, as one of many textures is. */
  quiet?: boolean;
  /** Whether it is the one to show when its file is opened. */
  preferred?: boolean;
  /** Whether a finding in its file is about this item. */
  holds?: (finding: Finding) => boolean;
}

/** All that the studio knows of an engine. */
export interface View {
  /** As the library names it. */
  engine: string;
  /** For its card on the empty page. */
  title: string;
  games: string;
  purpose: string;
  example: () => Promise<Files>;
  /** Begins work from files that are no game's own, when they are dropped on the empty page. */
  startFrom?: DropHandler;
  /** The rows for all of this engine's open files. */
  items: (infos: readonly FileInfo[]) => Item[];
  /** It stays mounted as the selection moves among this engine's items. */
  Editor: FunctionComponent<{ item: Item }>;
}
