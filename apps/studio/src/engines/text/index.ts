import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { acceptDrop } from "./sheets";
import "./text.css";
import { TextEditor } from "./TextEditor";
import { textItems } from "./texts";

const game = import.meta.glob<string>("@examples/translation/game/*.HIP", {
  query: "?packed",
  import: "default",
  eager: true,
});
const sheet = import.meta.glob<string>("@examples/translation/*.csv", {
  query: "?packed",
  import: "default",
  eager: true,
});

/** It owns no files, and lists the texts in those of other engines. */
export const view: View = {
  engine: "text",
  examples: [
    {
      job: "translate",
      games: "Heavy Iron, Pikmin 2",
      files: () => bundledFiles(game),
      steps: [
        { text: "Click “Copy it, with its tags”, and translate the words. Leave the tags in braces as they are." },
        {
          text: "Look at the game's box below your text. Letters that the font lacks, such as ñ, are painted for you.",
        },
        {
          text: "For many texts, click “Spreadsheet”, fill it in, and drop it back. This one is finished.",
          drop: { label: "Drop a Spanish sheet", files: () => bundledFiles(sheet) },
        },
        { text: "Click “Save” to get the changed files. With a disc image, you can also get a patch." },
      ],
    },
  ],
  items: textItems,
  checks: () => [],
  accept: acceptDrop,
  Editor: TextEditor,
};
