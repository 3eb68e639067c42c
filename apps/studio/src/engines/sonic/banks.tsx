/** The sounds of an AFS or a DAT. */
import { fileStem } from "../../library/paths";
import { decodeSound } from "../../playback/sound";
import { Button, Facts, Section } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { exportFiles } from "../../workspace/saving";
import { idOfPlace } from "../../workspace/selection";
import { versionOf, type FileInfo } from "../../workspace/state";
import { conversion, convert } from "../../workspace/verbs";
import type { Item } from "../view";
import { eventRate } from "./playing";

/** What `troupe info --json` says of one. */
interface BankInfo extends FileInfo {
  members?: { path: string; kind: string; seconds: number | null }[];
}

export const bankFormats = ["afs", "sonic-bank"];

export const soundItems = ({ path: file, members = [] }: BankInfo): Item[] =>
  members
    .filter(({ kind }) => kind !== "empty")
    .map(({ path, kind, seconds }) => ({
      file,
      key: `sound/${path}`,
      name: path,
      detail: seconds === null ? kind : `${seconds.toFixed(1)} s`,
      holds: ({ member }) => member === path,
    }));

export function SoundEditor({ item }: { item: Item }) {
  const { file, name } = item;
  const load = async () => decodeSound(await convert([file], "wav", { select: name }));
  const { value: sound, error } = useLibrary(load, idOfPlace(item), [versionOf([file])]);
  usePerformance(idOfPlace(item), { duration: sound?.duration ?? 0, rate: eventRate, sound });
  const download = () => exportFiles(() => conversion([file], `${fileStem(name)}.wav`, { select: name }));
  return (
    <EditorLayout
      picture={<p class="picture-note">Press Space to hear this sound.</p>}
      inspector={
        <Section title={name}>
          <Facts facts={{ Archive: file, Length: sound && `${sound.duration.toFixed(2)} s` }} />
          <Button icon="save" label="Download as WAV" disabled={!sound} onClick={download} />
        </Section>
      }
      lanes={[{ label: "Sound", height: 110, waveform: sound }]}
      error={error}
    />
  );
}
