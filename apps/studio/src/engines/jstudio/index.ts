import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { CutsceneEditor } from "./CutsceneEditor";
import { sceneItems } from "./scenes";
import "./cutscene.css";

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
  items: sceneItems,
  Editor: CutsceneEditor,
};
