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
  title: "Cutscenes",
  games: "Pikmin 2, The Wind Waker, Twilight Princess: .szs, .stb",
  purpose: "Direct a scene on its map: the camera, the actors and their clips.",
  example: () => bundledFiles(example, (path) => path.replace(/^.*?\/jstudio\//, "")),
  canWait: (path, format) => (format === "demos" ? /\/Mukki\/movie\//i.test(path) : !/mesRes_eng[^/]*$/i.test(path)),
  needs: (path) => /\/user\/Abe\/.*\.txt$/i.test(path),
  items: sceneItems,
  checks: sceneChecks,
  accept: acceptStage,
  Editor: CutsceneEditor,
};
