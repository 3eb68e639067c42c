import { useEffect, useState } from "preact/hooks";
import { Vector3 } from "three";
import { seek, tickAt, time } from "../../playback/transport";
import { Button, Choice } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { useDrop, useLibrary, usePerformance } from "../../ui/hooks";
import { boundsOf } from "../../ui/stage/Stage";
import { Viewport } from "../../ui/stage/Viewport";
import { editorFindings } from "../../workspace/findings";
import { download } from "../../workspace/saving";
import type { Item } from "../view";
import { changeLine, importSculpting, takeVoices } from "./editing";
import { Expressions } from "./Expressions";
import { FaceInspector } from "./FaceInspector";
import { chosenHead, exportHead, headsIn, loadHead, performer, pip, sameHead, type Head } from "./heads";
import { faceInfos, loadReference, type Reference } from "./info";
import { cast, shownLine, type Line } from "./line";
import { showBlend } from "./model";
import { checkOnHead, eventRate, lanesOf, playLine } from "./playing";
import { findRecordings, recordings } from "./voices";

function Casting(props: { line: Line; head: Head; heads: readonly Head[]; characters: Reference["characters"] }) {
  const { line, head, heads, characters } = props;
  return (
    <div class="stage-tools face-tools">
      <Choice
        label="Character"
        value={line.character}
        choices={characters.map(({ name, title }) => [name, title] as const)}
        onChange={(character) => changeLine("Change the character", { character })}
      />
      <Choice
        label="Head"
        value={head}
        choices={[...heads, pip].map((each) => [each, each.name] as const)}
        onChange={(each) => (chosenHead.value = each)}
      />
      <Button
        icon="save"
        label="glTF"
        hint="Export the head to sculpt it. Drop the sculpted file here to bring it back."
        onClick={async () => download(`${head === pip ? "pip" : head.name}.glb`, await exportHead(head))}
      />
    </div>
  );
}

function useHeadFindings(line: Line, head: Head): void {
  const { value } = useLibrary(() => checkOnHead(line, head), [line.string, head.motion]);
  useEffect(() => {
    editorFindings.value = value ?? [];
    return () => void (editorFindings.value = []);
  }, [value]);
}

/** An expression that the head is held in, until time moves. */
function useHeldExpression() {
  const [held, hold] = useState<number>();
  useEffect(() => time.subscribe(() => hold(undefined)), []);
  return [held, hold] as const;
}

export function FaceEditor({ item }: { item: Item }) {
  const line = shownLine.value;
  const { string, character, voice, home } = line;
  const heads = headsIn(faceInfos.value);
  const head = performer(heads, character);
  useEffect(() => {
    if (heads.some((each) => sameHead(each, item))) chosenHead.value = item;
  }, [item.file, item.key]);

  const reference = useLibrary(() => loadReference(character), [character]).value;
  const { animations = [], expressions = [], characters = [] } = reference ?? {};
  useEffect(() => void (cast.value = characters.map(({ name }) => name)), [characters.length]);
  const { value: model, error } = useLibrary(() => loadHead(head), [head.file, head.key]);
  const lineInputs = [string, character, voice, home?.info, recordings.value];
  const played = useLibrary(() => playLine(line), lineInputs).value ?? { target: "" };
  useLibrary(findRecordings, []);
  useHeadFindings(line, head);
  const [held, hold] = useHeldExpression();

  const { take, target } = played;
  const sound = played.voice?.sound;
  const rate = take?.rate ?? eventRate;
  const duration = Math.max((take?.ticks ?? 0) / rate, sound?.duration ?? 0);
  const start = (home?.info.cues?.[home.index]?.tick ?? 0) / rate;
  usePerformance(home?.info.path ?? "", { duration, rate, sound });
  useEffect(() => seek(start), [item.file, item.key]);
  useDrop(async (dropped) => {
    const scene = dropped.find(({ format }) => format === "gltf");
    if (scene) await importSculpting(head, scene);
    return takeVoices(dropped.filter((file) => file !== scene));
  });

  const valueAt = (name: string, seconds: number): number =>
    take?.channels.get(`${target}/${name}`)?.[Math.min(tickAt(seconds, rate), take.ticks - 1)] ?? 0;
  function pose(seconds: number): void {
    if (model && held !== undefined) showBlend(model, held);
    else if (model) showBlend(model, valueAt("from", seconds), valueAt("to", seconds), valueAt("weight", seconds));
  }
  const playedAt = (seconds: number) => (valueAt("event_head", seconds) ? valueAt("to", seconds) : undefined);
  const caption = expressions.find(({ id }) => id === held);

  return (
    <EditorLayout
      stage={
        <div class="face-stage">
          <div>
            <Viewport
              label="The head that performs the string"
              objects={[model]}
              subject={model}
              framing={model && (() => ({ bounds: boundsOf(model), from: new Vector3(0.25, 0, 1) }))}
              pose={pose}
            />
            <Casting {...{ line, head, heads, characters }} />
            {caption && <p class="subtitle">{`${caption.id} ${caption.name}: ${caption.description}`}</p>}
            {!caption && played.problem && <p class="subtitle">{played.problem}</p>}
          </div>
          {model && <Expressions {...{ model, expressions, held, hold, playedAt }} />}
        </div>
      }
      inspector={<FaceInspector fit={played.fit} {...{ line, animations, start }} />}
      lanes={lanesOf(line, played, animations)}
      error={error}
    />
  );
}
