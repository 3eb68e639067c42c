import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { CutsceneEditor } from "./CutsceneEditor";
import { sceneItems } from "./scenes";
import { acceptStage, sceneChecks } from "./surroundings";

const example = import.meta.glob<string>("@examples/jstudio/{landing.szs,messages.szs,stage.glb}", {
  query: "?packed",
  import: "default",
  eager: true,
});

export const view: View = {
  engine: "jstudio",
  title: "Cutscenes",
  games: "Pikmin 2, The Wind Waker, Twilight Princess: .szs, .stb",
  purpose: "Look through the camera, reframe a shot, and retime its cues.",
  example: () => bundledFiles(example),
  canWait: (path, format) => format !== "demos" && !/mesRes_eng[^/]*$/i.test(path),
  items: sceneItems,
  checks: sceneChecks,
  accept: acceptStage,
  Editor: CutsceneEditor,
};
