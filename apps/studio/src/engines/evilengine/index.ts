import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { LineEditor } from "./LineEditor";
import { lineItems } from "./lines";

const example = import.meta.glob<string>("@examples/evilengine/demo.HOP", {
  query: "?packed",
  import: "default",
  eager: true,
});

export const view: View = {
  engine: "evilengine",
  title: "Voices and lip-sync",
  games: "Battle for Bikini Bottom and its sequels: .HIP, .HOP",
  purpose: "Hear a line, drop in your own take, and save the dubbed archive.",
  example: () => bundledFiles(example),
  items: lineItems,
  Editor: LineEditor,
};
