import "./sonic.css";

import type { View } from "../view";
import { bankFormats } from "./banks";
import { sonicChecks } from "./checks";
import { acceptDrop } from "./dropping";
import { acceptTakes } from "./dub/dropping";
import { dubFromMicrophone } from "./dub/dubbing";
import { isInstalled, withScript } from "./dub/game";
import { modToSave, withLines } from "./dub/mod";
import { Editor, isFace } from "./Editor";
import { examples } from "./example";
import { sonicItems } from "./items";
import { textureFormats } from "./textures";

export const view: View = {
  engine: "sonic",
  examples,
  canWait: (path, format) =>
    textureFormats.includes(format) || bankFormats.includes(format) || (isInstalled(path) && format !== "sonic-dub"),
  async describe(all, info, report) {
    if (info.format === "sonic-program") return withScript(all, info);
    return info.format === "sonic-dub" ? withLines(all, info, report) : info;
  },
  items: sonicItems,
  checks: sonicChecks,
  async accept(drop) {
    const face = drop.shown && isFace(drop.shown) ? drop.shown : undefined;
    return acceptDrop({ ...drop, files: await acceptTakes(drop, face !== undefined), shown: face });
  },
  applyTake: dubFromMicrophone,
  modToSave,
  Editor,
};
