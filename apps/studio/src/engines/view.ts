import type { FunctionComponent } from "preact";
import type { Files, Finding, Identity, Options, Result } from "../library/types";
import type { FileInfo } from "../workspace/state";

/** Names an item, and stays true after an edit. */
export interface Place {
  file: string;
  /** Unique within its file. */
  key: string;
}

/** A row of the list on the left: a voice line, a scene, an animation. */
export interface Item extends Place {
  name: string;
  /** Shown beside the name, and under it. Both are searched too. */
  detail?: string;
  words?: string;
  /** A heading to list it under instead of its file's name, where each item is a file of its own. */
  group?: string;
  /** Headings that fold, the outermost first, to list it under instead of its file. With none, it stands on top. */
  sections?: readonly string[];
  /** Another file that it is made of, whose findings are about it. */
  part?: string;
  /** Whether it is listed only when it is searched for or in view, as one of many textures is. */
  quiet?: boolean;
  /** Whether it is the one to show when its file is opened. */
  preferred?: boolean;
  /** Whether it is shown only when it is picked, or when there is nothing else to pick. */
  aside?: boolean;
  /** Whether a finding in its file is about this item. */
  holds?: (finding: Finding) => boolean;
}

export interface DroppedFile extends Identity {
  path: string;
  content: Blob;
}

/** Files that are no game's own, such as recordings and glTF scenes. */
export interface Drop {
  files: DroppedFile[];
  /** The game files that came with them. */
  game: readonly string[];
  /** Whether they came without any. If not, they are open already, and may be there just by chance. */
  isAlone: boolean;
  /** What was selected when they were dropped, if that is this engine's. */
  shown?: Item;
}

/** One run of `check`. It is made again when one of its files changes. */
export interface Check {
  /** They are checked together, as a folder. */
  files: readonly string[];
  options?: Options;
  /** The files that the options name. */
  uses?: readonly string[];
}

/** A folder that is of use only as a whole, so that Save gives all of its files. */
export interface Mod {
  /** With its last slash. */
  folder: string;
  /** Where it belongs in a folder of this name that the person has chosen. */
  placeIn: (chosen: string) => string;
  /** What to know before playing it. */
  Advice: FunctionComponent;
}

/** A card on the empty page. */
export type Job = "dub" | "translate" | "direct" | "animate" | "avatar";

export interface Step {
  /** What to do, in two lines at most. */
  text: string;
  /** A button that drops more of the example's files, for a person who has none of their own yet. */
  drop?: { label: string; files: () => Promise<Files> };
}

/** Files that the project made, and the steps of a job on them. */
export interface Example {
  job: Job;
  /** The games, or the kind of file, that it stands for. This is its button's label. */
  games: string;
  files: () => Promise<Files>;
  steps: readonly Step[];
}

/** All that the studio knows of an engine. */
export interface View {
  /** As the library names it. */
  engine: string;
  examples: readonly Example[];
  /** Whether a file is a level or a scene, which in a game's folder is read only when it is picked. */
  canWait?: (path: string, format: string) => boolean;
  /** Whether a file of a disc is needed although it has no format of its own, as a plain text may be. */
  needs?: (path: string) => boolean;
  /** The other open files that the game loads with one. */
  loadedWith?: (path: string) => string[];
  /** Reads a file, if that takes more than its entry in `info`. `report` is all that `info` said. */
  describe?: (all: Files, info: FileInfo, report: Result["report"]) => Promise<FileInfo>;
  /** The rows for those of this engine's files that have been read. */
  items: (infos: readonly FileInfo[]) => Item[];
  checks: (infos: readonly FileInfo[]) => Check[];
  /** Uses what it wants of every drop, and returns the other files. It runs in the queue, so it edits with `editNow`. */
  accept: (drop: Drop) => Promise<DroppedFile[]>;
  /** Uses a take from the microphone. It runs in the queue too. */
  applyTake?: (target: Place & { name: string }, take: Blob) => Promise<void>;
  /** The mod that Save should give now, if there is one. */
  modToSave?: () => Mod | undefined;
  /** It stays mounted as the selection moves among this engine's items. */
  Editor: FunctionComponent<{ item: Item }>;
}
