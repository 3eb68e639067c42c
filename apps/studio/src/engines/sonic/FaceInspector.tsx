import { Button, Section } from "../../ui/controls";
import { Choice } from "../../ui/fields";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { changeVoice, copyString, downloadAs, generate } from "./editing";
import type { Animation } from "./info";
import type { Line } from "./line";
import { mood } from "./planning";
import { StringField } from "./StringField";
import { recordings } from "./voices";

const moods = [
  ["neutral", "Neutral"],
  ["angry", "Angry"],
  ["happy", "Happy"],
] as const;

interface Props {
  line: Line;
  animations: readonly Animation[];
  start: number;
  fit?: number;
}

export function FaceInspector({ line, animations, start, fit }: Props) {
  const { voice, home } = line;
  const speaks = !line.cue || ["set", "steps"].includes(line.cue.call);
  const voices = [[undefined, "None"] as const, ...recordings.value.map((path) => [path, path] as const)];
  return (
    <>
      <Section title={line.cue && line.cue.call !== "set" ? `Cue: ${line.cue.call}` : "Face string"}>
        <StringField key={line.id} {...{ line, animations, start }} />
      </Section>
      <div class="section">
        <div class="face-row">
          <Choice label="Voice" value={voice} choices={voices} onChange={changeVoice} />
          <Button compact icon="plus" label="Add a voice" onClick={async () => openFiles(await pickFiles())} />
        </div>
        <div class="face-row">
          <Choice label="Mood" value={mood.value} choices={moods} onChange={(value) => (mood.value = value)} />
          <Button
            primary
            label="Generate"
            hint="Make the string from the voice"
            disabled={!voice || !speaks}
            onClick={generate}
          />
        </div>
        <p class="hint">
          {!voice && "Drop a voice, or a folder of them."}
          {voice && fit !== undefined && `The mouth follows the voice by ${fit.toFixed(2)} of 1.`}
        </p>
      </div>
      <div class="section">
        <div class="row face-exports">
          <Button
            label="Copy"
            hint="Copy the string"
            disabled={!!line.cue && line.cue.call !== "set"}
            onClick={copyString}
          />
          <Button
            label="C header"
            hint="Download the strings and steps for a DLL mod"
            onClick={() => downloadAs("h")}
          />
          <Button
            label={home?.list === "voices" ? "JSON" : "Cue sheet"}
            hint="Download it to go on with later"
            onClick={() => downloadAs("json")}
          />
        </div>
      </div>
    </>
  );
}
