import { MouthFields, NewTake } from "../../dubbing/fields";
import type { Fitting } from "../../dubbing/takes";
import { Button, Facts, Section } from "../../ui/controls";
import type { Item } from "../view";
import { recordLines } from "./booth";
import { applyToAllTakes, remake, settingsOf, usualFitting } from "./dubbing";
import type { Line } from "./lines";
import { noteOf } from "./notes";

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
  const settings = settingsOf(line);
  const { trim = false, fit = false, matchLoudness } = settings;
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
        <NewTake {...{ item, refit }} fitting={{ trim, fit, matchLoudness }} enterBooth={() => recordLines(id)} />
      )}
      <Section title="Lip-sync">
        {sound && <MouthFields settings={settings} remake={(what, changes) => remake(item, what, changes)} />}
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
