import { useState } from "preact/hooks";
import { DiscFile } from "../../library/content";
import { folderOf } from "../../library/paths";
import { Button, Section } from "../../ui/controls";
import { TextField, Toggle } from "../../ui/fields";
import { editNow } from "../../workspace/edit";
import { tell } from "../../workspace/messages";
import { inTurn } from "../../workspace/queue";
import { selectIn } from "../../workspace/selection";
import { asOpened } from "../../workspace/state";
import type { Staging } from "./staging";

interface Wanted {
  name: string;
  copies: boolean;
}

/** The new scene takes over the trigger of the one in view, on the map in view. */
async function addScene(
  game: string,
  file: string,
  { folder, map, maps, stand_in }: Staging,
  { name, copies }: Wanted,
) {
  let path = "";
  await editNow("Add a scene", async (made) => {
    const { report } = await made.apply(
      {
        verb: "convert",
        inputs: copies ? [file] : [],
        output: folderOf(game) || "./",
        options: { stage: game, add: name, trigger: folder, demo: stand_in || maps.length < 2 ? undefined : map },
      },
      (output) => output.replace(/^\.\//, ""),
    );
    path = (report.scene as { path: string }).path.replace(/^\.\//, "");
  });
  selectIn([path]);
  tell(`The game will play your new scene in place of ${folder}. Save it together with demos.txt.`);
}

export function NewSceneSection({ game, file, staging }: { game: string; file: string; staging: Staging }) {
  const [wanted] = useState<Wanted>({ name: "mine", copies: false });
  const [, redraw] = useState({});
  const set = (part: Partial<Wanted>) => redraw({ ...Object.assign(wanted, part) });
  const isOnDisc = [...asOpened.value].some(([path, content]) => path.startsWith(game) && content instanceof DiscFile);
  return (
    <Section title="New scene">
      {isOnDisc ? (
        <p class="hint">A disc can't take new files. Edit this scene, or open the game as a folder to add one.</p>
      ) : (
        <>
          <p class="hint">It plays in place of {staging.folder}, which stays as it is.</p>
          <TextField label="Name" value={wanted.name} onChange={(name) => set({ name })} />
          <Toggle
            label="Start from a copy of this scene"
            value={wanted.copies}
            onChange={(copies) => set({ copies })}
          />
          <div class="row">
            <Button
              icon="plus"
              label="Add the scene"
              onClick={() => inTurn(() => addScene(game, file, staging, wanted))}
            />
          </div>
        </>
      )}
    </Section>
  );
}
