import type { Fitting } from "../../dubbing/takes";
import { decodeSound } from "../../playback/sound";
import { Button, Facts, Section } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { Toggle } from "../../ui/fields";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { idOfPlace } from "../../workspace/selection";
import { versionOf } from "../../workspace/state";
import { convert } from "../../workspace/verbs";
import type { Item } from "../view";
import { usualFitting } from "./dubbing";
import type { Sound } from "./lines";
import { rate } from "./SpeakerPicture";

function FittingToggle({ label, setting }: { label: string; setting: keyof Fitting }) {
  const change = (to: boolean) => (usualFitting.value = { ...usualFitting.value, [setting]: to });
  return <Toggle label={label} value={usualFitting.value[setting] ?? false} onChange={change} />;
}

/** The sound of a cutscene. It has no speaker and no curve, because the scene moves the lips itself. */
export function TrackEditor({ item, track }: { item: Item; track: Sound }) {
  const load = async () => decodeSound(await convert([item.file], "wav", { select: track.name }));
  const { value: sound, error } = useLibrary(load, idOfPlace(item), [versionOf([item.file])]);
  usePerformance(idOfPlace(item), { duration: track.seconds, rate, sound });
  const inspector = (
    <>
      <Section title={track.name}>
        <Facts facts={{ Cutscene: track.cutscene, Sound: `${track.seconds.toFixed(2)} s, ${track.rate} Hz` }} />
      </Section>
      <Section title="New take">
        <FittingToggle label="Speed up to fit" setting="fit" />
        <FittingToggle label="Match the old line's loudness" setting="matchLoudness" />
        <Button icon="file" label="Recordings" onClick={async () => openFiles(await pickFiles())} />
        <p class="hint">
          Tick these before you drop the take.
          {/_(left|right)$/.test(track.name) &&
            ` A stereo take with the name ${track.name.replace(/_[a-z]+$/, "")} fills both sides.`}
        </p>
      </Section>
    </>
  );
  return (
    <EditorLayout
      picture={
        <p class="picture-note">
          This is the whole sound of a cutscene: speech, music and effects. Drop a new mix that is no longer. The lips
          move as before, so keep the old timing.
        </p>
      }
      lanes={[{ label: "Mix", height: 110, waveform: sound }]}
      {...{ inspector, error }}
    />
  );
}
