import { time } from "../../playback/transport";
import { Button, Section, Vector } from "../../ui/controls";
import { Choice, NumberField, NumberInput, TextField, Toggle } from "../../ui/fields";
import { findCue, moveCue, type Cue } from "./cues";
import { drivesAt, settingsOf, tickOn, trackGroups, type Cutscene } from "./cutscene";
import { changeCue, changeKeys, changeValue, type Picked } from "./editing";
import { changeKey, findKeys, isEditable, moveKeys, nameOfKey, removeKeys, shownValue } from "./keys";
import type { KeyGroup, KeyPlace } from "./keys";

/** An object's values under the playhead. Typing one sets a key there, unless the value stands still. */
function Values({ scene, object }: { scene: Cutscene; object: string }) {
  const tick = tickOn(scene, time.value);
  const groups = trackGroups(scene, object).map(
    ([name, tracks]) => [name, tracks.filter((track) => drivesAt(track, tick) && isEditable(scene, track))] as const,
  );
  const shown = groups.filter(([, tracks]) => tracks.length > 0);
  return (
    <>
      {shown.map(([name, tracks]) => (
        <Vector key={name} label={name}>
          {tracks
            .sort((a, b) => a.channel.localeCompare(b.channel))
            .map((track) => (
              <NumberInput
                key={track.channel}
                label={track.channel}
                value={shownValue(scene, track, tick)}
                onChange={(value) => changeValue(scene, track, tick, value)}
              />
            ))}
        </Vector>
      ))}
      {shown.length === 0 && <p class="hint">It has no values to edit on this tick. Pick one of its cues.</p>}
    </>
  );
}

function parsed(label: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${label} was not changed. Keep its brackets, commas and quotes as they were.`);
  }
}

/** One thing that a cue sets at once: a switch, a number or a name. */
function Setting({ label, value, onChange }: { label: string; value: unknown; onChange: (to: unknown) => unknown }) {
  if (typeof value === "boolean") return <Toggle {...{ label, value, onChange }} />;
  if (typeof value === "number") return <NumberField {...{ label, value, onChange }} />;
  if (typeof value === "string") return <TextField {...{ label, value, onChange }} />;
  const enter = async (text: string): Promise<unknown> => await onChange(parsed(label, text));
  return <TextField label={label} value={JSON.stringify(value)} onChange={enter} />;
}

const plainSettings = (scene: Cutscene, { steps }: Cue) =>
  steps.flatMap(({ pointer }) =>
    settingsOf(scene, pointer).filter(
      ({ key }) => !scene.tracks.some((each) => each.step === pointer && each.key === key),
    ),
  );

function CueSection({ scene, cue }: { scene: Cutscene; cue: Cue }) {
  const set = (index: number, key: string, value: unknown) =>
    changeCue(scene, cue, `Change ${key}`, (now, found) => {
      const setting = plainSettings(now, found)[index];
      if (setting?.key !== key) throw new Error(`That cue no longer sets ${key}, so it was not changed.`);
      return [{ op: "replace", path: setting.pointer, value }];
    });
  return (
    <Section title="Cue">
      <p class="hint cue-label" title={cue.label}>
        {cue.label}
      </p>
      <NumberField
        label="Frame"
        value={cue.steps[0].frame}
        min={0}
        whole
        onChange={(frame) => changeCue(scene, cue, "Move a cue", (now, found) => moveCue(now, found, frame))}
      />
      {plainSettings(scene, cue).map(({ key, value }, index) => (
        <Setting key={`${index} ${key}`} label={key} value={value} onChange={(to) => set(index, key, to)} />
      ))}
    </Section>
  );
}

function KeySection({ scene, tick, places, first }: KeyGroup & { scene: Cutscene; first: KeyPlace }) {
  const slopes = places.some(({ key }) => key.length > 3) ? ["slope in", "slope out"] : ["slope"];
  const name = nameOfKey(scene, first);
  const setPart = (place: KeyPlace, part: number, value: number) =>
    changeKeys(scene, nameOfKey(scene, place), "Change a key", (_, keys) =>
      keys.places
        .filter(({ track }) => track.channel === place.track.channel)
        .flatMap((each) => changeKey(each, part, value)),
    );
  return (
    <Section title={`Key of ${places.map(({ track }) => track.channel).join(", ")}`}>
      <NumberField
        label="Tick"
        value={tick}
        min={0}
        whole
        onChange={(to) =>
          changeKeys(scene, name, "Move a key", (now, keys) => moveKeys(now, keys.places, to - keys.tick))
        }
      />
      {["value", ...slopes].map((part, i) => (
        <Vector key={part} label={part}>
          {places.map(
            (place) =>
              i + 1 < place.key.length && (
                <NumberInput
                  key={place.track.channel}
                  label={`${place.track.channel} ${part}`}
                  value={place.key[i + 1] ?? 0}
                  onChange={(value) => setPart(place, i + 1, value)}
                />
              ),
          )}
        </Vector>
      ))}
      {places.some(({ track }) => track.shared) && <p class="hint">Something else follows this curve too.</p>}
      <div class="row">
        <Button
          label="Delete key"
          disabled={removeKeys(scene, places).length === 0}
          onClick={() => changeKeys(scene, name, "Delete a key", (now, keys) => removeKeys(now, keys.places))}
        />
      </div>
    </Section>
  );
}

interface Props {
  scene: Cutscene;
  picked: Picked;
  pick: (picked: Picked) => void;
}

export function CutsceneInspector({ scene, picked: { object, step, key }, pick }: Props) {
  const cue = findCue(scene, object, step);
  const keys = key && findKeys(scene, key);
  const choices = scene.objects.map(({ name, role }) => [name, name === role ? name : `${name} (${role})`] as const);
  return (
    <>
      {cue && <CueSection key={`${object} ${cue.number}`} {...{ scene, cue }} />}
      {keys?.places[0] && <KeySection key={JSON.stringify(key)} scene={scene} first={keys.places[0]} {...keys} />}
      <Section key="values" title="At the playhead">
        <Choice label="Object" value={object} choices={choices} onChange={(name) => pick({ object: name })} />
        <Values key={object} {...{ scene, object }} />
      </Section>
    </>
  );
}
