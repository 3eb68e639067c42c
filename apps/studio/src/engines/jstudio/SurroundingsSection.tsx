import { Button, Section, Vector } from "../../ui/controls";
import { Choice, NumberField, NumberInput } from "../../ui/fields";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { infos } from "../../workspace/state";
import { placesOf, type Origin } from "./scenes";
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

export function SurroundingsSection({ file }: { file: string }) {
  return (
    <Section title="Preview">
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
      <FileChoice label="Stage" none="A grid" of={stage} />
      {stage.chosen.value !== undefined && <OriginFields file={file} />}
      <div class="row">
        <Button icon="file" label="Open a stage glTF" onClick={async () => openFiles(await pickFiles())} />
      </div>
    </Section>
  );
}
