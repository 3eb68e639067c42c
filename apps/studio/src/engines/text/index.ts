import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { acceptDrop } from "./sheets";
import "./text.css";
import { TextEditor } from "./TextEditor";
import { textItems } from "./texts";

const example = import.meta.glob<string>("@examples/translation/game/*.HIP", {
  query: "?packed",
  import: "default",
  eager: true,
});

/** It owns no files, and lists the texts in those of other engines. */
export const view: View = {
  engine: "text",
  title: "Translation",
  games: "Heavy Iron's games and Pikmin 2: their texts and fonts",
  purpose: "Write beside the original, and see it in the game's own box.",
  example: () => bundledFiles(example),
  items: textItems,
  checks: () => [],
  accept: acceptDrop,
  Editor: TextEditor,
};
