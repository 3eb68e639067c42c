import { useState } from "preact/hooks";
import { Conversation, useRecital, type Turn } from "../../dubbing/Conversation";
import type { Take } from "../../library/types";
import { decodeSound } from "../../playback/sound";
import { EditorLayout } from "../../ui/EditorLayout";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { channelCurve, type Lane } from "../../ui/timeline/lane";
import { idOfPlace, items } from "../../workspace/selection";
import { asOpened, files, versionOf } from "../../workspace/state";
import { asFolder, convert, play, scratch } from "../../workspace/verbs";
import type { Item } from "../view";
import { drawOnCurve } from "./drawing";
import { LineInspector } from "./LineInspector";
import { findLine, type Line } from "./lines";
import type { SpokenLine } from "./speakers";
import { rate, SpeakerPicture } from "./SpeakerPicture";
import { SpeakerTools } from "./SpeakerTools";
import { TrackEditor } from "./TrackEditor";
import { useSpeaker } from "./useSpeaker";

/** The curve in the file as it was opened, if it had one and that was different. */
async function oldTake({ id, curveFile = "" }: Line, now: Take | undefined): Promise<Take | undefined> {
  if (asOpened.peek().get(curveFile) === files.peek().get(curveFile)) return undefined;
  const attach = asFolder("opened", [curveFile], asOpened.peek());
  const old = await play([scratch("opened", curveFile)], { select: id }, attach).catch(() => undefined);
  const [before, after] = [old, now].map((take) => take?.channels.get(`${id}/jaw`)?.join());
  return before === after ? undefined : old;
}

async function loadLine(line: Line) {
  const { id, sound, curveFile } = line;
  const take = curveFile === undefined ? undefined : await play([curveFile], { select: id });
  return {
    take,
    old: await oldTake(line, take),
    sound: sound?.seconds ? await decodeSound(await convert([sound.file], "wav", { select: id })) : undefined,
  };
}

async function oldSound({ id, sound }: Line): Promise<AudioBuffer | undefined> {
  if (!sound) return undefined;
  const attach = asFolder("opened", [sound.file], asOpened.peek());
  return decodeSound(await convert([scratch("opened", sound.file)], "wav", { select: id }, attach));
}

function turnOf({ sound, speaker, words }: SpokenLine, near: Item): Turn {
  const found = items.peek().filter(({ key, view }) => key === sound && view.engine === "evilengine");
  return { speaker, words, place: found.find(({ file }) => file === near.file) ?? found[0] };
}

function SpeechEditor({ item, line }: { item: Item; line: Line }) {
  const subject = idOfPlace(item);
  const { curveFile } = line;
  const { value, error } = useLibrary(() => loadLine(line), subject, [versionOf([curveFile, line.sound?.file])]);
  const { take, old } = value ?? {};
  const [drawing, setDrawing] = useState(false);
  const [wantsOld, setOld] = useState(false);
  const isOld = wantsOld && old !== undefined;
  const before = useLibrary(async () => (isOld ? oldSound(line) : undefined), isOld ? subject : "", []);
  const sound = isOld ? before.value : value?.sound;
  const speaker = useSpeaker(line.sound?.file ?? item.file, line.id);
  usePerformance(subject, { duration: Math.max(line.seconds, (old?.ticks ?? 0) / rate), rate, sound });
  const isReady =
    (value ?? error) !== undefined && !speaker.isLoading && (!isOld || (sound ?? before.error) !== undefined);
  const turns = speaker.conversation.map((spoken) => turnOf(spoken, item));
  const recital = useRecital(item, turns, isReady);

  const channel = `${line.id}/jaw`;
  const lanes: Lane[] = [
    {
      label: "Voice",
      detail: isOld ? "the old line" : speaker.spoken?.speaker || line.sound?.character,
      height: 56,
      waveform: sound,
    },
    {
      label: "Mouth",
      detail: old ? "old curve in grey" : curveFile ? "shut to wide open" : "no curve: stays shut",
      height: 110,
      range: [0, 1],
      curves: [old && channelCurve(old, channel, "soft"), take && channelCurve(take, channel)].filter((each) => !!each),
      onDraw: drawing && curveFile ? (stroke) => drawOnCurve(item, stroke, rate) : undefined,
    },
  ];
  return (
    <EditorLayout
      tools={<SpeakerTools {...{ speaker, recital }} hearing={old && line.sound && { isOld, setOld }} />}
      picture={
        <SpeakerPicture speaker={speaker} curve={take?.channels.get(channel)} old={old?.channels.get(channel)} />
      }
      subtitle={speaker.spoken?.words || item.words || undefined}
      inspector={
        <>
          <LineInspector key={subject} {...{ item, line, drawing, setDrawing }} />
          {turns.length > 1 && <Conversation title="Conversation" shown={item} turns={turns} />}
        </>
      }
      {...{ lanes, error }}
    />
  );
}

export function LineEditor({ item }: { item: Item }) {
  const line = findLine(item);
  return line.sound?.cutscene === undefined ? (
    <SpeechEditor {...{ item, line }} />
  ) : (
    <TrackEditor item={item} track={line.sound} />
  );
}
