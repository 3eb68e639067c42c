import { playing } from "../../playback/transport";
import { Button, Facts, Section } from "../../ui/controls";
import { Choice, NumberField, Toggle } from "../../ui/fields";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { recording, startRecording, stopRecording } from "../../workspace/recording";
import type { Item } from "../view";
import { enterBooth } from "./booth";
import { applyToAllTakes, remake, settingsOf, usualFitting } from "./dubbing";
import type { Line } from "./lines";
import { noteOf, type Fitting } from "./notes";

const styles = [
  ["game", "Game (loudness)"],
  ["natural", "Natural (a real jaw)"],
] as const;

function RecordButton({ item }: { item: Item }) {
  const isRecording = recording.value !== undefined;
  function toggle(): Promise<void> | undefined {
    playing.value = false;
    if (!isRecording) return startRecording(item);
    stopRecording();
    return undefined;
  }
  return (
    <Button icon="microphone" label={isRecording ? "Stop and use" : "Record"} primary={isRecording} onClick={toggle} />
  );
}

function curveHint(line: Line): string | undefined {
  const note = noteOf(line);
  if (!note) return line.curveFile && "This is the file's own curve. Style and Gain make a new one.";
  return note.isDrawnOn ? "You drew on this curve. Style and Gain make a new one." : undefined;
}

interface Props {
  item: Item;
  line: Line;
  drawing: boolean;
  setDrawing: (drawing: boolean) => void;
}

export function LineInspector({ item, line, drawing, setDrawing }: Props) {
  const { id, sound, curveFile } = line;
  const { style, gain, trim = false, fit = false, matchLoudness } = settingsOf(line);
  const format = sound && `${sound.seconds.toFixed(2)} s, ${sound.rate} Hz`;
  function refit(what: string, changes: Partial<Fitting>): Promise<unknown> {
    usualFitting.value = { ...usualFitting.value, ...changes };
    return remake(item, what, changes);
  }
  return (
    <>
      <Section title={item.name}>
        <Facts facts={{ ID: id, Speaker: sound?.speaker, Sound: format ?? "not in the open files" }} />
      </Section>
      {sound && (
        <Section title="New take">
          <div class="row">
            <Button
              icon="file"
              label="Recordings"
              hint="Or drop a take, or a folder of takes that are named after their lines"
              onClick={async () => openFiles(await pickFiles())}
            />
            <RecordButton item={item} />
            <Button label="Recording booth" hint="Record all the lines of a character" onClick={() => enterBooth(id)} />
          </div>
          <div class="row">
            <Toggle
              label="Trim the silence"
              value={trim}
              onChange={(to) => refit("Change the trimming", { trim: to })}
            />
            <Toggle label="Speed up to fit" value={fit} onChange={(to) => refit("Change the speed", { fit: to })} />
          </div>
          <Toggle
            label="Match the old line's loudness"
            value={matchLoudness}
            onChange={(to) => refit("Change the loudness", { matchLoudness: to })}
          />
        </Section>
      )}
      <Section title="Lip-sync">
        {sound && (
          <>
            <Choice
              label="Style"
              value={style}
              choices={styles}
              onChange={(to) => remake(item, "Change the style", { style: to })}
            />
            <NumberField
              label="Gain"
              value={gain}
              min={0}
              max={4}
              step={0.05}
              onChange={(to) => remake(item, "Change the gain", { gain: to })}
            />
          </>
        )}
        <div class="row">
          <Button label="Remake from the sound" disabled={!sound} onClick={() => remake(item, "Remake the curve")} />
          <Button
            icon="pencil"
            label="Draw"
            pressed={drawing}
            disabled={!curveFile}
            onClick={() => setDrawing(!drawing)}
          />
          {noteOf(line)?.take && (
            <Button label="Use these settings for all takes" onClick={() => applyToAllTakes(item)} />
          )}
        </div>
        <p class="hint">{sound && curveHint(line)}</p>
      </Section>
    </>
  );
}
