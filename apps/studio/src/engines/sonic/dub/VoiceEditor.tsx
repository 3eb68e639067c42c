import { useState } from "preact/hooks";
import { Conversation, RecitalButton, useRecital } from "../../../dubbing/Conversation";
import { decodeSound } from "../../../playback/sound";
import { Button } from "../../../ui/controls";
import { EditorLayout } from "../../../ui/EditorLayout";
import { useEditorFindings, useLibrary, usePerformance } from "../../../ui/hooks";
import { channelCurve, type Lane } from "../../../ui/timeline/lane";
import { idOfPlace } from "../../../workspace/selection";
import { versionOf } from "../../../workspace/state";
import { convert, play } from "../../../workspace/verbs";
import type { Item } from "../../view";
import { HeadPicture, useHead } from "../HeadPicture";
import { headsIn, performer, pip, type Head } from "../heads";
import { faceInfos } from "../info";
import { showTake } from "../model";
import { eventRate } from "../playing";
import { game, language, stockSound, type Voice } from "./game";
import { placeOfVoice, sceneOf, voiceAt } from "./lines";
import { dubbedLines, dubInfo, noteOf, type DubbedLine } from "./mod";
import { loadSubtitles, subtitlesVersion } from "./subtitles";
import { ModSection, VoiceInspector } from "./VoiceInspector";

/** The speaker's own head, and never that of another character. Pip stands in only where a mouth moves. */
function headOf({ speaker, has_mouth }: Voice): Head | undefined {
  const own = headsIn(faceInfos.value).filter(({ name }) => name.toLowerCase().includes(speaker));
  return own.length > 0 || has_mouth ? performer(own, speaker, undefined) : undefined;
}

async function loadDubbed({ name, file }: DubbedLine) {
  const data = dubInfo.peek()?.path ?? "";
  if (file === "") throw new Error(`The mod has lost its voice ${name}. Dub this line again, or remove the take.`);
  return {
    sound: await decodeSound(await convert([file], "wav")),
    take: await play([data, file], { select: name, voices: language.peek(), state: true }),
  };
}

function remarkOn({ character, has_mouth }: Voice, dubbed: DubbedLine | undefined, head: Head | undefined): string {
  if (!has_mouth) return "A dub gives this line a new voice, but can't move this speaker's face.";
  if (!dubbed) return "The mouth moves here once the line has a take.";
  if (dubbed.policy === "off") return "In the game, the mouth moves as it did for the old line.";
  return head === pip
    ? `Pip stands in. ${game.value ? "The open files lack" : "Open the game's folder to see"} ${character}'s head.`
    : "";
}

function LineEditor({ item, voice }: { item: Item; voice: Voice }) {
  const subject = idOfPlace(item);
  const dubbed = dubbedLines.value.get(voice.name);
  const [wantsOld, setOld] = useState(false);
  const isOld = !dubbed || (wantsOld && voice.source !== "");

  const hasOld = voice.source !== "";
  const old = useLibrary(async () => (hasOld ? decodeSound(await stockSound(voice)) : undefined), subject, [
    voice.source,
  ]);
  const version = versionOf([dubbed?.file, dubInfo.value?.path]);
  const made = useLibrary(async () => dubbed && loadDubbed(dubbed), subject, [version, language.value]);
  const head = headOf(voice);
  const model = useHead(head);
  const wordsOf = useLibrary(loadSubtitles, "", [subtitlesVersion.value]).value ?? (({ words }: Voice) => words);
  const onTakes = [...dubbedLines.value.values()].flatMap((line) => noteOf(line)?.findings ?? []);
  useEditorFindings([...(model.last?.findings ?? []), ...onTakes]);

  const { take, sound } = made.value ?? {};
  const duration = Math.max(voice.seconds, sound?.duration ?? 0, (take?.ticks ?? 0) / eventRate);
  usePerformance(subject, { duration, rate: eventRate, sound: isOld ? old.value : sound });
  const turns = sceneOf(voice).map((each) => ({
    place: placeOfVoice(each.name),
    speaker: each.character,
    words: wordsOf(each) || each.name,
  }));
  const recital = useRecital(item, turns, old.isLoaded && made.isLoaded && model.isLoaded);

  const curves = take && [channelCurve(take, "voice/opening", "soft"), channelCurve(take, "face/mouth")];
  const spans =
    !old.value && voice.seconds > 0 ? [{ start: 0, end: voice.seconds, label: "The old line's length" }] : [];
  const lanes: Lane[] = [
    { label: "Old line", height: 44, waveform: old.value, spans },
    { label: "New line", detail: dubbed ? undefined : "drop a take here", height: 44, waveform: sound },
    { label: "Mouth", detail: take && "the voice's in grey", height: 76, curves },
  ];
  const tools = (
    <>
      {(turns.length > 1 || recital.isRunning) && <RecitalButton label="Whole scene" recital={recital} />}
      {dubbed && old.value && <Button label="Hear the old line" pressed={isOld} onClick={() => setOld(!isOld)} />}
      <p class="hint voice-remark" role="note">
        {old.error ?? remarkOn(voice, dubbed, head)}
      </p>
    </>
  );
  const shown = head && model.last?.model;
  return (
    <EditorLayout
      picture={
        <>
          <HeadPicture
            label={`${head === pip ? "Pip" : voice.character}, speaking the line`}
            model={shown}
            pose={(seconds) => shown && showTake(shown, isOld ? undefined : take, "face", seconds)}
          />
          {!head && <p class="picture-note">There is no head for this speaker: {voice.character}.</p>}
        </>
      }
      subtitle={wordsOf(voice)}
      inspector={
        <>
          <VoiceInspector key={subject} {...{ item, voice, dubbed }} />
          {turns.length > 1 && <Conversation title={`Scene ${voice.conversation}`} shown={item} turns={turns} />}
          <ModSection />
        </>
      }
      error={made.error ?? model.error}
      {...{ tools, lanes }}
    />
  );
}

export function VoiceEditor({ item }: { item: Item }) {
  const voice = voiceAt(item);
  return voice ? <LineEditor {...{ item, voice }} /> : null;
}
