import "./sonic.css";

import type { View } from "../view";
import { acceptDrop } from "./dropping";
import { exampleFiles } from "./example";
import { FaceEditor } from "./FaceEditor";
import { faceChecks } from "./checks";
import { faceItems } from "./items";

export const view: View = {
  engine: "sonic",
  title: "Faces",
  games: "Sonic Adventure: .sa1mdl, CHRMODELS.dll, or just a voice",
  purpose: "Type a face string or make one from a voice, and watch a head perform it.",
  example: exampleFiles,
  items: faceItems,
  checks: faceChecks,
  accept: acceptDrop,
  Editor: FaceEditor,
};
