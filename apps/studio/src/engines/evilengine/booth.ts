/** The recording booth, on all the open archives. */
import type { Script, ScriptLine } from "../../booth/script";
import { enterBooth } from "../../booth/session";
import { withoutExtension } from "../../library/paths";
import { reportFindings } from "../../workspace/messages";
import { asOpened } from "../../workspace/state";
import { asFolder, convert, run, scratch, withoutScratch } from "../../workspace/verbs";
import { dubFromBooth } from "./dubbing";
import { archives } from "./levels";

/** The game's own line, even if it has been dubbed since. */
function original({ source, file }: ScriptLine): Promise<Blob> {
  const path = withoutScratch(source);
  const attach = asFolder("opened", [path], asOpened.peek());
  return convert([scratch("opened", path)], "wav", { select: withoutExtension(file) }, attach);
}

export const recordLines = (sound: string): Promise<void> =>
  enterBooth(sound, async () => {
    const attach = asFolder("game", archives.peek(), asOpened.peek());
    const { report } = await run({ verb: "convert", inputs: [scratch("game")], options: { to: "script" }, attach });
    reportFindings(report.findings ?? []);
    return { script: report as unknown as Script, original, dub: dubFromBooth };
  });
