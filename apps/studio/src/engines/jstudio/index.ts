import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { CutsceneEditor } from "./CutsceneEditor";
import "./jstudio.css";
import { sceneItems } from "./scenes";
import { acceptStage, sceneChecks } from "./surroundings";

const example = import.meta.glob<string>(["@examples/jstudio/messages.szs", "@examples/jstudio/world/**"], {
  query: "?packed",
  import: "default",
  eager: true,
});

export const view: View = {
  engine: "jstudio",
  examples: [
    {
      job: "direct",
      games: "Pikmin 2",
      files: () => bundledFiles(example, (path) => path.replace(/^.*?\/jstudio\//, "")),
      steps: [
        { text: "This is a small made-up scene on its map. Press Space to watch it." },
        { text: "Click the timeline in the middle of a shot. Click “Reframe”, drag the picture, and click “Cut”." },
        { text: "Under “Add”, choose Olimar. Move the playhead on, click “Walk”, and click the ground." },
        { text: "Click “Message”, type some words, and click “Show it here”." },
        { text: "Click “Save” to get the changed scene." },
      ],
    },
  ],
  canWait: (path, format) => (format === "demos" ? /\/Mukki\/movie\//i.test(path) : !/mesRes_eng[^/]*$/i.test(path)),
  needs: (path) => /\/user\/Abe\/.*\.txt$/i.test(path),
  items: sceneItems,
  checks: sceneChecks,
  accept: acceptStage,
  Editor: CutsceneEditor,
};
