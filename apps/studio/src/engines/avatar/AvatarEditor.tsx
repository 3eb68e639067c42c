import { useState } from "preact/hooks";
import { fileName, fileStem } from "../../library/paths";
import { isSound } from "../../playback/sound";
import { Button, Facts, Section } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { Choice, NumberField } from "../../ui/fields";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { Viewport } from "../../ui/stage/Viewport";
import { channelCurve, type Lane } from "../../ui/timeline/lane";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { exportFiles } from "../../workspace/saving";
import { pathsWhere, versionOf } from "../../workspace/state";
import type { Item } from "../view";
import { chosenVoice } from "./dropping";
import { loadSpeech, speechRequest, type Speaking, type Speech } from "./speech";

const rigNames: Record<string, string> = {
  vrm: "VRM expressions",
  oculus: "Oculus visemes",
  vrchat: "VRChat visemes",
  arkit: "ARKit",
  vroid: "VRoid",
  mmd: "MMD",
  rhubarb: "Rhubarb's shapes",
  key: "One shape key",
  bone: "Jaw bone",
};

function lanesOf({ sound, take }: Speech): Lane[] {
  const keys = [...(take?.channels.keys() ?? [])].map((name): Lane => ({
    label: name.slice("mouth/".length),
    height: 22,
    curves: take && [channelCurve(take, name)],
    range: take?.units[name] ? undefined : [0, 1],
  }));
  return sound ? [{ label: "Voice", waveform: sound }, ...keys] : [];
}

function Exports({ speaking }: { speaking: Speaking }) {
  const { avatar, voice } = speaking;
  const name = fileStem(voice ?? "");
  return (
    <>
      <Button
        icon="save"
        label="glTF"
        hint="Save the avatar with this speech as a clip"
        disabled={!voice}
        onClick={() => exportFiles(() => speechRequest(speaking, `${fileStem(avatar)}-${name}.glb`))}
      />
      <Button
        icon="save"
        label="VRM animation"
        hint="Save the speech alone, for any VRM avatar"
        disabled={!voice}
        onClick={() =>
          exportFiles(() => {
            const request = speechRequest(speaking, `${name}.vrma`);
            return { ...request, options: { gain: speaking.gain } };
          })
        }
      />
    </>
  );
}

/** The settings belong to one content of one file, since another has other rigs and clips. */
function useSettings(version: string) {
  const [kept, keep] = useState<Partial<Speaking> & { version?: string }>({});
  const settings = kept.version === version ? kept : {};
  return [settings, (next: Partial<Speaking>) => keep({ ...settings, ...next, version })] as const;
}

export function AvatarEditor({ item: { file: avatar } }: { item: Item }) {
  const voices = pathsWhere(isSound);
  const voice = voices.find((path) => path === chosenVoice.value) ?? voices[0];
  const [{ rig, clip, gain = 1 }, set] = useSettings(versionOf([avatar]));
  const speaking = { avatar, voice, rig, clip, gain };
  const inputs = [versionOf([avatar, voice]), rig, clip, gain];
  const { value: speech, error } = useLibrary(() => loadSpeech(speaking), avatar, inputs);
  usePerformance(`${avatar}\n${voice ?? ""}`, { duration: speech?.duration ?? 0, rate: 60, sound: speech?.sound });

  const inspector = speech && (
    <>
      <Section title="Voice">
        {voice && (
          <Choice
            label="Recording"
            value={voice}
            choices={voices.map((path) => [path, fileName(path)] as const)}
            onChange={(path) => (chosenVoice.value = path)}
          />
        )}
        <Button icon="file" label="Choose a recording" onClick={async () => openFiles(await pickFiles())} />
      </Section>
      <Section title="Mouth">
        <Facts facts={{ Found: speech.rig.title, Moves: speech.rig.names.join(", ") }} />
        <Choice
          label="Rig"
          value={rig ?? speech.rig.kind}
          choices={Object.entries(rigNames).filter(([kind]) => [speech.rig.kind, ...speech.rig.others].includes(kind))}
          onChange={(to) => set({ rig: to })}
        />
        <Choice
          label="Join the clip"
          value={clip}
          choices={[[undefined, "None"], ...speech.clips.map((name) => [name, name] as const)]}
          onChange={(to) => set({ clip: to })}
        />
        <NumberField label="Gain" value={gain} min={0} max={4} step={0.05} onChange={(to) => set({ gain: to })} />
      </Section>
    </>
  );
  return (
    <EditorLayout
      tools={<Exports speaking={speaking} />}
      picture={
        <Viewport
          label="The avatar that speaks"
          objects={[speech?.model]}
          subject={versionOf([avatar])}
          framing={speech?.framing}
          pose={(seconds) => speech?.pose(seconds)}
        />
      }
      subtitle={voice ? undefined : "Drop a recording here, and the avatar speaks it."}
      inspector={inspector}
      lanes={speech ? lanesOf(speech) : []}
      error={error}
    />
  );
}
