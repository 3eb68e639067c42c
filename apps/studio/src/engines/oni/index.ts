import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { assetItems } from "./assets";
import { CharacterEditor } from "./CharacterEditor";
import { acceptScenes } from "./exchange";
import { acceptLevelParts, isLevel, oniChecks } from "./levels";

const character = import.meta.glob<string>("@examples/oni/*.oni", { query: "?packed", import: "default", eager: true });
const clip = import.meta.glob<string>("@examples/clips/*.bvh", { query: "?packed", import: "default", eager: true });

export const view: View = {
  engine: "oni",
  examples: [
    {
      job: "animate",
      games: "Oni",
      files: () => bundledFiles(character),
      steps: [
        { text: "This is Rivet, a made-up character. Pick an animation on the left, and press Space." },
        {
          text: "For a new move, pick a similar one, such as rivet_walk. Then drop a clip of any person.",
          drop: { label: "Drop a BVH clip", files: () => bundledFiles(clip) },
        },
        { text: "To animate by hand, click “Export glTF”, edit the file in Blender, and drop it back." },
        { text: "Click “Mod package” to get your changes as a mod to share, or “Save” to get the files." },
      ],
    },
  ],
  canWait: (_, format) => isLevel({ format }),
  items: assetItems,
  checks: oniChecks,
  accept: async (drop) => acceptScenes({ ...drop, files: await acceptLevelParts(drop) }),
  Editor: CharacterEditor,
};
