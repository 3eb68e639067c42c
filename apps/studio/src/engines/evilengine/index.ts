import { fileName } from "../../library/paths";
import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { acceptTakes, dubFromMicrophone } from "./dubbing";
import { LineEditor } from "./LineEditor";
import { levelChecks, loadedWith } from "./levels";
import { lineItems } from "./lines";

const disc = import.meta.glob<string>("@examples/disc/game.rvz", { query: "?packed", import: "default", eager: true });
const takes = import.meta.glob<string>("@examples/evilengine/takes/*", {
  query: "?packed",
  import: "default",
  eager: true,
});

export const view: View = {
  engine: "evilengine",
  examples: [
    {
      job: "dub",
      games: "Heavy Iron's games",
      files: () => bundledFiles(disc),
      steps: [
        { text: "This is a small made-up disc. Pick a line on the left, and press Space to hear it." },
        {
          text: "Click “Record” and say the line. Or drop recordings that are named after their lines, like these.",
          drop: { label: "Drop Spanish takes", files: () => bundledFiles(takes, (path) => `takes/${fileName(path)}`) },
        },
        { text: "Click “Whole conversation”. The old mouth is on the left, and the new one is on the right." },
        { text: "Click “Save”, and then “Patch” to share the dub, or “Disc image” to play it." },
      ],
    },
  ],
  canWait: (_, format) => format === "hip",
  loadedWith,
  items: lineItems,
  checks: levelChecks,
  accept: acceptTakes,
  applyTake: dubFromMicrophone,
  Editor: LineEditor,
};
