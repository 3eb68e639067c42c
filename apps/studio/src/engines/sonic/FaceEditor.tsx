import { useEffect, useState } from "preact/hooks";
import { Vector3 } from "three";
import { seek, tickAt, time } from "../../playback/transport";
import { Button } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { Choice } from "../../ui/fields";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { boundsOf } from "../../ui/stage/Stage";
import { Viewport } from "../../ui/stage/Viewport";
import { editorFindings } from "../../workspace/findings";
import { exportFiles } from "../../workspace/saving";
import { choose, idOfPlace } from "../../workspace/selection";
import { versionOf } from "../../workspace/state";
import type { Item } from "../view";
import { changeCharacter } from "./editing";
import { Expressions } from "./Expressions";
import { FaceInspector } from "./FaceInspector";
import { chooseHead, headAsGltf, headsIn, loadHead, performer, pip, type Head } from "./heads";
import { faceInfos, loadReference, tableFile, type Reference } from "./info";
import { cast, shownLine, type Line } from "./line";
import { showBlend } from "./model";
import { checkOnHead, eventRate, lanesOf, playLine } from "./playing";
import { recordings } from "./voices";

function Casting(props: {
  item: Item;
  line: Line;
  head: Head;
  heads: readonly Head[];
  characters: Reference["characters"];
}) {
  const { item, line, head, heads, characters } = props;
  function castHead(next: Head): void {
    chooseHead(line.character, next);
    // A head that is selected in the list is always the one on stage.
    const place = next === pip ? line.place : next;
    if (place && idOfPlace(item) === idOfPlace(head)) choose(place);
  }
  return (
    <>
      <Choice
        label="Character"
        value={line.character}
        choices={characters.map(({ name, title }) => [name, title] as const)}
        onChange={changeCharacter}
      />
      <Choice
        label="Head"
        value={head}
        choices={[...heads, pip].map((each) => [each, each.name] as const)}
        onChange={castHead}
      />
      <Button
        icon="save"
        label="glTF"
        hint="Export the head to sculpt it. Drop the sculpted file here to bring it back."
        onClick={() => exportFiles(() => headAsGltf(head))}
      />
    </>
  );
}

function useHeadFindings(line: Line, head: Head): void {
  const { value } = useLibrary(() => checkOnHead(line, head), "", [
    line.string,
    versionOf([head.motion, tableFile.value]),
  ]);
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
  const head = performer(heads, character, item);
  const table = versionOf([tableFile.value]);

  const reference = useLibrary(() => loadReference(character), "", [character, table]).value;
  const { animations = [], expressions = [], characters = [] } = reference ?? {};
  useEffect(() => void (cast.value = characters.map(({ name }) => name)), [characters.length]);
  const { value: model, error } = useLibrary(() => loadHead(head), "", [idOfPlace(head), versionOf(head.inputs)]);
  const lineInputs = [string, character, voice, home?.info, table, versionOf(recordings.value)];
  const played = useLibrary(() => playLine(line), "", lineInputs).value ?? { target: "" };
  useHeadFindings(line, head);
  const [held, hold] = useHeldExpression();

  const { take, target } = played;
  const sound = played.voice?.sound;
  const rate = take?.rate ?? eventRate;
  const duration = Math.max((take?.ticks ?? 0) / rate, sound?.duration ?? 0);
  const start = (home?.info.cues?.[home.index]?.tick ?? 0) / rate;
  usePerformance(home?.info.path ?? "", { duration, rate, sound });
  useEffect(() => seek(start), [item.file, item.key]);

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
      tools={<Casting {...{ item, line, head, heads, characters }} />}
      picture={
        <div class="face-stage">
          <div>
            <Viewport
              label="The head that performs the string"
              objects={[model]}
              subject={model}
              framing={model && (() => ({ bounds: boundsOf(model), from: new Vector3(0.25, 0, 1) }))}
              pose={pose}
            />
          </div>
          {model && <Expressions {...{ model, expressions, held, hold, playedAt }} />}
        </div>
      }
      subtitle={caption ? `${caption.id} ${caption.name}: ${caption.description}` : (played.problem ?? "")}
      inspector={<FaceInspector fit={played.fit} {...{ line, animations, start }} />}
      lanes={lanesOf(line, played, animations)}
      error={error}
    />
  );
}
