/** The parts of a line's inspector that every game has. */
import type { Item } from "../engines/view";
import { playing } from "../playback/transport";
import { Button, Section, type Handler } from "../ui/controls";
import { Choice, NumberField, Toggle } from "../ui/fields";
import { openFiles } from "../workspace/opening";
import { pickFiles } from "../workspace/picking";
import { recording, startRecording, stopRecording } from "../workspace/recording";
import type { Fitting, Settings } from "./takes";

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

/** `what` names the step of undo. */
type Change<T> = Handler<[what: string, changes: Partial<T>]>;

interface NewTakeProps {
  item: Item;
  /** A setting that is `undefined` here is not offered. */
  fitting: Partial<Fitting>;
  refit: Change<Fitting>;
  enterBooth: Handler<[]>;
}

export function NewTake({ item, fitting, refit, enterBooth }: NewTakeProps) {
  function toggle(setting: keyof Fitting, label: string, what: string) {
    const value = fitting[setting];
    return value !== undefined && <Toggle {...{ label, value }} onChange={(to) => refit(what, { [setting]: to })} />;
  }
  return (
    <Section title="New take">
      <div class="row">
        <Button
          icon="file"
          label="Recordings"
          hint="Or drop a take, or a folder of takes that are named after their lines"
          onClick={async () => openFiles(await pickFiles())}
        />
        <RecordButton item={item} />
        <Button label="Recording booth" hint="Record all the lines of a character" onClick={enterBooth} />
      </div>
      <div class="row">
        {toggle("trim", "Trim the silence", "Change the trimming")}
        {toggle("fit", "Speed up to fit", "Change the speed")}
      </div>
      {toggle("matchLoudness", "Match the old line's loudness", "Change the loudness")}
    </Section>
  );
}

const styles = [
  ["game", "Game (loudness)"],
  ["natural", "Natural (a real jaw)"],
] as const;

export function MouthFields({ settings: { style, gain }, remake }: { settings: Settings; remake: Change<Settings> }) {
  return (
    <>
      <Choice
        label="Style"
        value={style}
        choices={styles}
        onChange={(to) => remake("Change the style", { style: to })}
      />
      <NumberField
        label="Gain"
        value={gain}
        min={0}
        max={4}
        step={0.05}
        onChange={(to) => remake("Change the gain", { gain: to })}
      />
    </>
  );
}
