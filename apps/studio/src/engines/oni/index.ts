import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { assetItems } from "./assets";
import { CharacterEditor } from "./CharacterEditor";
import { acceptScenes } from "./exchange";
import { acceptLevelParts, isLevel, oniChecks } from "./levels";

const example = import.meta.glob<string>("@examples/oni/*.oni", { query: "?packed", import: "default", eager: true });

export const view: View = {
  engine: "oni",
  title: "Oni characters",
  games: "Oni: .oni files, and levels with their .raw",
  purpose: "Watch a character's moves, adjust its bones, and take it to Blender and back.",
  example: () => bundledFiles(example),
  canWait: (_, format) => isLevel({ format }),
  items: assetItems,
  checks: oniChecks,
  accept: async (drop) => acceptScenes({ ...drop, files: await acceptLevelParts(drop) }),
  Editor: CharacterEditor,
};
