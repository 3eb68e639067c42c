import { useEffect, useState } from "preact/hooks";
import type { Bytes } from "../../library/types";
import { startRecording } from "../../playback/sound";
import { playing } from "../../playback/transport";
import { Button, Choice, Facts, NumberField, Section, Toggle } from "../../ui/controls";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { changeSettings, dub, remakeCurve, settings } from "./dubbing";
import type { Line } from "./lines";

const styles = [
  ["game", "Game (loudness)"],
  ["natural", "Natural (a real jaw)"],
] as const;

function RecordButton({ id }: { id: string }) {
  const [recording, setRecording] = useState<{ id: string; finish: () => Promise<Bytes>; finished?: boolean }>();
  // Leaving the editor turns the microphone off.
  useEffect(() => () => void (recording?.finished === false && recording.finish()), [recording]);

  async function toggle(): Promise<void> {
    playing.value = false;
    if (!recording) {
      setRecording({ id, finish: await startRecording(), finished: false });
      return;
    }
    recording.finished = true;
    setRecording(undefined);
    await dub([{ path: `${recording.id}.wav`, bytes: await recording.finish() }], recording.id);
  }
  return (
    <Button icon="microphone" label={recording ? "Stop and use" : "Record"} primary={!!recording} onClick={toggle} />
  );
}

interface Props {
  name: string;
  line: Line;
  drawing: boolean;
  setDrawing: (drawing: boolean) => void;
}

export function LineInspector({ name, line: { id, sound, curveFile }, drawing, setDrawing }: Props) {
  const { style, gain, matchLoudness } = settings.value;
  const format = sound && `${sound.seconds.toFixed(2)} s, ${sound.rate} Hz`;
  return (
    <>
      <Section title={name}>
        <Facts facts={{ ID: id, Speaker: sound?.speaker, Sound: format ?? "not in the open files" }} />
      </Section>
      {sound && (
        <Section title="New take">
          <div class="row">
            <Button icon="file" label="Recordings" onClick={async () => openFiles(await pickFiles())} />
            <RecordButton id={id} />
          </div>
          <p class="hint">Or drop one here. A folder of takes, named after their lines, dubs them all.</p>
          <Toggle
            label="Match the old line's loudness"
            value={matchLoudness}
            onChange={(value) => changeSettings({ matchLoudness: value })}
          />
        </Section>
      )}
      <Section title="Lip-sync">
        <Choice label="Style" value={style} choices={styles} onChange={(value) => changeSettings({ style: value })} />
        <NumberField
          label="Gain"
          value={gain}
          min={0}
          max={4}
          step={0.05}
          onChange={(value) => changeSettings({ gain: value })}
        />
        <div class="row">
          <Button
            label="Remake from the sound"
            disabled={!sound}
            onClick={() => sound && remakeCurve(sound.file, id)}
          />
          <Button
            icon="pencil"
            label="Draw"
            pressed={drawing}
            disabled={!curveFile}
            onClick={() => setDrawing(!drawing)}
          />
        </div>
      </Section>
    </>
  );
}
