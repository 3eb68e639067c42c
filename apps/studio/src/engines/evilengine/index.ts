import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { acceptTakes, dubFromMicrophone } from "./dubbing";
import { LineEditor } from "./LineEditor";
import { levelChecks, loadedWith } from "./levels";
import { lineItems } from "./lines";

const example = import.meta.glob<string>("@examples/evilengine/demo.H{OP,IP}", {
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
  canWait: (_, format) => format === "hip",
  loadedWith,
  items: lineItems,
  checks: levelChecks,
  accept: acceptTakes,
  applyTake: dubFromMicrophone,
  Editor: LineEditor,
};
