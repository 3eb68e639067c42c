import { bundledFiles } from "../../workspace/picking";
import type { View } from "../view";
import { AvatarEditor } from "./AvatarEditor";
import { acceptDrop, engine } from "./dropping";

const packed = import.meta.glob<string>("@examples/{avatar/dot.vrm,evilengine/hello.wav}", {
  query: "?packed",
  import: "default",
  eager: true,
});

export const view: View = {
  engine,
  title: "Avatars",
  games: "Any game: a .vrm, .glb or .gltf model, and a voice",
  purpose: "Hear your own character speak, and save the animation.",
  example: () => bundledFiles(packed),
  items: (infos) => infos.map(({ path }) => ({ file: path, key: "speech", name: "Speech" })),
  checks: () => [],
  accept: acceptDrop,
  Editor: AvatarEditor,
};
