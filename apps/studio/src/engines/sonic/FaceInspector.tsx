import { fileName } from "../../library/bytes";
import { Button, Choice, Section } from "../../ui/controls";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { changeLine, copyString, downloadAs, generateString, mood } from "./editing";
import type { Animation } from "./info";
import type { Line } from "./line";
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
  const { string, voice, home } = line;
  const voices = [[undefined, "None"] as const, ...recordings.value.map((path) => [path, fileName(path)] as const)];
  return (
    <>
      <Section title="Face string">
        <StringField {...{ line, animations, start }} />
      </Section>
      <div class="section">
        <div class="face-row">
          <Choice
            label="Voice"
            value={voice}
            choices={voices}
            onChange={(path) => changeLine("Change the voice", { voice: path })}
          />
          <Button compact icon="plus" label="Add a voice" onClick={async () => openFiles(await pickFiles())} />
        </div>
        <div class="face-row">
          <Choice label="Mood" value={mood.value} choices={moods} onChange={(value) => (mood.value = value)} />
          <Button
            primary
            label="Generate"
            hint="Make the string from the voice"
            disabled={!voice}
            onClick={() => voice && generateString(voice)}
          />
        </div>
        <p class="hint">
          {!voice && "Drop a voice, or a folder of them."}
          {voice && `The mouth follows it with r = ${fit?.toFixed(2) ?? "…"}`}
        </p>
      </div>
      <div class="section">
        <div class="row face-exports">
          <Button label="Copy" hint="Copy the string" onClick={() => copyString(string)} />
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
