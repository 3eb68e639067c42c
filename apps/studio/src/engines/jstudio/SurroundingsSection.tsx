import { Button, Section, Vector } from "../../ui/controls";
import { Choice, NumberField, NumberInput, Toggle } from "../../ui/fields";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { infos } from "../../workspace/state";
import { placesOf, type Origin } from "./scenes";
import { chooseMap, hasGame, usesGame, type Staging } from "./staging";
import { hold, originOf, setOrigin, stage, text } from "./surroundings";

function FileChoice({ label, none, of }: { label: string; none: string; of: typeof text }) {
  const choices = [...of.offered.value.map((path) => [path, path] as const), ["", none] as const];
  return (
    <Choice
      label={label}
      value={of.chosen.value ?? ""}
      choices={choices}
      onChange={(path) => (of.wanted.value = path)}
    />
  );
}

function OriginFields({ file }: { file: string }) {
  const [origin, places] = [originOf(file), placesOf(infos.value, file)];
  const setPart = (part: number, value: number) =>
    setOrigin(file, originOf(file).with(part, value) as unknown as Origin);
  return (
    <>
      {places.length > 0 && (
        <Choice label="Map" value={origin} choices={places} onChange={(to) => setOrigin(file, to)} />
      )}
      <Vector label="Origin">
        {["x", "y", "z"].map((axis, i) => (
          <NumberInput label={`Origin ${axis}`} value={origin[i] ?? 0} onChange={(value) => setPart(i, value)} />
        ))}
      </Vector>
      <NumberField label="Yaw" value={origin[3]} onChange={(value) => setPart(3, value)} />
    </>
  );
}

function GameFields({ file, staging }: { file: string; staging?: Staging }) {
  if (!hasGame.value) return <p class="hint">Drop Pikmin 2's folder or disc here for the real map and cast.</p>;
  const maps = staging?.maps.map((map) => [map, map] as const) ?? [];
  return (
    <>
      <Toggle label="The game's map and cast" value={usesGame.value} onChange={(to) => (usesGame.value = to)} />
      {staging && maps.length > 1 && (
        <Choice
          label="Map"
          value={staging.map}
          choices={staging.map ? maps : [["", "None"], ...maps]}
          onChange={(map) => chooseMap(file, map)}
        />
      )}
      {staging?.stand_in && (
        <p class="hint">The game chooses this scene's place as it runs. You see it at {staging.stand_in}.</p>
      )}
    </>
  );
}

export function SurroundingsSection({ file, staging }: { file: string; staging?: Staging }) {
  return (
    <Section title="Preview">
      <GameFields {...{ file, staging }} />
      <FileChoice label="Dialogue" none="None" of={text} />
      {text.offered.value.length === 0 && <p class="hint">Drop the game's mesRes_engUS.szs here for subtitles.</p>}
      <NumberField
        label="Hold ticks"
        value={hold.value}
        min={1}
        max={3000}
        whole
        onChange={(to) => (hold.value = to)}
      />
      <FileChoice label="Stage" none={staging ? "The map alone" : "A grid"} of={stage} />
      {stage.chosen.value !== undefined && !staging && <OriginFields file={file} />}
      <div class="row">
        <Button icon="file" label="Open a stage glTF" onClick={async () => openFiles(await pickFiles())} />
      </div>
    </Section>
  );
}
