import { fileName } from "../../library/bytes";
import { Button, Choice, NumberField, NumberInput, Section } from "../../ui/controls";
import { pickFiles } from "../../workspace/picking";
import type { Origin } from "./scenes";
import type { Surroundings } from "./useSurroundings";
import { Vector } from "./Vector";

function FileChoice({ label, none, of }: { label: string; none: string; of: Surroundings["text"] }) {
  const choices = [...of.offered.map((path) => [path, fileName(path)] as const), ["", none] as const];
  return <Choice label={label} value={of.chosen ?? ""} choices={choices} onChange={of.choose} />;
}

function OriginFields({ places, origin, setOrigin }: Surroundings) {
  const setPart = (part: number, value: number) => setOrigin(origin.with(part, value) as unknown as Origin);
  return (
    <>
      {places.length > 0 && <Choice label="Map" value={origin} choices={places} onChange={setOrigin} />}
      <Vector label="Origin">
        {["x", "y", "z"].map((axis, i) => (
          <NumberInput label={`Origin ${axis}`} value={origin[i] ?? 0} onChange={(value) => setPart(i, value)} />
        ))}
      </Vector>
      <NumberField label="Yaw" value={origin[3]} onChange={(value) => setPart(3, value)} />
    </>
  );
}

export function SurroundingsSection({ surroundings }: { surroundings: Surroundings }) {
  const { hold, setHold, text, stage, addStage } = surroundings;
  return (
    <Section title="Preview">
      <FileChoice label="Dialogue" none="None" of={text} />
      {text.offered.length === 0 && <p class="hint">Drop the game's mesRes_engUS.szs here for subtitles.</p>}
      <NumberField label="Hold ticks" value={hold} min={1} max={3000} step={1} onChange={setHold} />
      <FileChoice label="Stage" none="A grid" of={stage} />
      {stage.chosen !== undefined && <OriginFields {...surroundings} />}
      <div class="row">
        <Button icon="file" label="Open a stage glTF" onClick={async () => addStage(await pickFiles())} />
      </div>
    </Section>
  );
}
