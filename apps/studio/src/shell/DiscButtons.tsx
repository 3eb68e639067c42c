import { fileName } from "../library/paths";
import { Button } from "../ui/controls";
import { changedDiscs, saveDisc } from "../workspace/discs";

/** The ways to save all the changes to a disc's files as one thing to play or share. */
export function DiscButtons({ onChosen }: { onChosen: () => void }) {
  const choose: typeof saveDisc = (...choice) => {
    onChosen();
    return saveDisc(...choice);
  };
  return (
    <>
      {changedDiscs.value.map((disc) => (
        <div key={disc.folder} role="group" aria-label={disc.path}>
          <p class="hint">
            Or download all your changes to {fileName(disc.path)} in one file. Share the patch: it holds only your own
            work.
          </p>
          <div class="row">
            <Button icon="save" label="Patch" onClick={() => choose(disc, ".xdelta")} />
            <Button icon="save" label="Disc image" onClick={() => choose(disc, " (changed).iso")} />
            {disc.info.console === "gamecube" && (
              <Button icon="save" label="Dolphin mod" onClick={() => choose(disc, " mod.zip", { to: "dolphin" })} />
            )}
          </div>
        </div>
      ))}
    </>
  );
}
