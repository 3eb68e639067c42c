import { time } from "../../playback/transport";
import { Button, Choice, Field, NumberField, NumberInput, Section, Toggle } from "../../ui/controls";
import { attempt } from "../../workspace/notices";
import { cuesOf, moveCue, type Cue } from "./cues";
import { drivesAt, settingsOf, tickOn, trackGroups, valueAt, type Cutscene } from "./cutscene";
import { change, type Picked } from "./editing";
import { changeKey, isEditable, keyPointer, keysByTick, moveKeys, removeKeys, setValue, type KeyPlace } from "./keys";
import { Vector } from "./Vector";

const rounded = (value: number): number => Number(value.toFixed(Math.abs(value) < 100 ? 2 : 1));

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
                label={track.channel}
                value={rounded(valueAt(scene, track, tick))}
                onChange={(value) => change(scene, `Change ${track.channel}`, setValue(scene, track, tick, value))}
              />
            ))}
        </Vector>
      ))}
      {shown.length === 0 && <p class="hint">It has no values to edit on this tick. Pick one of its cues.</p>}
    </>
  );
}

/** One thing that a cue sets at once: a switch, a number or a name. */
function Setting({
  label,
  value,
  onChange,
}: {
  label: string;
  value: unknown;
  onChange: (to: unknown) => Promise<void>;
}) {
  if (typeof value === "boolean") return <Toggle {...{ label, value, onChange }} />;
  if (typeof value === "number") return <NumberField {...{ label, value, onChange }} />;
  const isName = typeof value === "string";
  const commit = async (text: string) => onChange(isName ? text : JSON.parse(text));
  return (
    <Field label={label}>
      <input
        value={isName ? value : JSON.stringify(value)}
        spellcheck={false}
        onChange={(event) => attempt(commit(event.currentTarget.value))}
      />
    </Field>
  );
}

function CueSection({ scene, cue }: { scene: Cutscene; cue: Cue }) {
  const settings = cue.steps.flatMap(({ pointer }) =>
    settingsOf(scene, pointer).filter(
      ({ key }) => !scene.tracks.some((each) => each.step === pointer && each.key === key),
    ),
  );
  return (
    <Section title="Cue">
      <p class="hint">{cue.label}</p>
      <NumberField
        label="Frame"
        value={cue.steps[0].frame}
        min={0}
        step={1}
        onChange={(frame) => change(scene, "Move a cue", moveCue(scene, cue, frame))}
      />
      {settings.map(({ key, pointer: path, value }) => (
        <Setting
          key={path}
          label={key}
          value={value}
          onChange={(to) => change(scene, `Change ${key}`, [{ op: "replace", path, value: to }])}
        />
      ))}
    </Section>
  );
}

function KeySection({ scene, tick, places }: { scene: Cutscene; tick: number; places: KeyPlace[] }) {
  const slopes = places.some(({ key }) => key.length > 3) ? ["slope in", "slope out"] : ["slope"];
  const removal = removeKeys(scene, places);
  return (
    <Section title={`Key of ${places.map(({ track }) => track.channel).join(", ")}`}>
      <NumberField
        label="Tick"
        value={tick}
        min={0}
        step={1}
        onChange={(to) => change(scene, "Move a key", moveKeys(scene, places, to - tick))}
      />
      {["value", ...slopes].map((part, i) => (
        <Vector label={part}>
          {places.map(
            (place) =>
              i + 1 < place.key.length && (
                <NumberInput
                  label={`${place.track.channel} ${part}`}
                  value={rounded(place.key[i + 1] ?? 0)}
                  onChange={(value) => change(scene, "Change a key", changeKey(place, i + 1, value))}
                />
              ),
          )}
        </Vector>
      ))}
      {places.some(({ track }) => track.shared) && <p class="hint">Something else follows this curve too.</p>}
      <div class="row">
        <Button
          label="Delete key"
          disabled={removal.length === 0}
          onClick={() => change(scene, "Delete a key", removal)}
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

export function CutsceneInspector({ scene, picked: { object, pointer }, pick }: Props) {
  const cue = cuesOf(scene, object).find(({ steps }) => steps.some((step) => step.pointer === pointer));
  const keys = trackGroups(scene, object)
    .flatMap(([, tracks]) => keysByTick(scene, tracks))
    .find(({ places }) => places.some((place) => keyPointer(place) === pointer));
  const choices = scene.objects.map(({ name, role }) => [name, name === role ? name : `${name} (${role})`] as const);
  return (
    <>
      {cue && <CueSection {...{ scene, cue }} />}
      {keys && <KeySection scene={scene} {...keys} />}
      <Section title="At the playhead">
        <Choice label="Object" value={object} choices={choices} onChange={(name) => pick({ object: name })} />
        <Values {...{ scene, object }} />
      </Section>
    </>
  );
}
