import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { AvatarEditor } from "./AvatarEditor";
import { acceptDrop, engine } from "./dropping";

const packed = import.meta.glob<string>("@examples/avatar/{dot.vrm,hello.opus}", {
  query: "?packed",
  import: "default",
  eager: true,
});

export const view: View = {
  engine,
  examples: [
    {
      job: "avatar",
      games: "VRM and glTF models",
      files: () => bundledFiles(packed),
      steps: [
        { text: "This is Dot, a made-up avatar. Press Space to hear it speak." },
        { text: "Drop a recording of your own, in any language. If the mouth opens too far, lower “Gain”." },
        { text: "Click “glTF” to save the avatar with its speech, or “VRM animation” to save the speech alone." },
      ],
    },
  ],
  items: (infos) => infos.map(({ path }) => ({ file: path, key: "speech", name: "Speech" })),
  checks: () => [],
  accept: acceptDrop,
  Editor: AvatarEditor,
};
