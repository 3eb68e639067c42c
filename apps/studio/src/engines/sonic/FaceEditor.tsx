import { useEffect, useState } from "preact/hooks";
import { seek, time } from "../../playback/transport";
import { Button } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { Choice } from "../../ui/fields";
import { useEditorFindings, useLibrary, usePerformance } from "../../ui/hooks";
import { exportFiles } from "../../workspace/saving";
import { choose, idOfPlace } from "../../workspace/selection";
import { versionOf } from "../../workspace/state";
import type { Item } from "../view";
import { changeCharacter } from "./editing";
import { Expressions } from "./Expressions";
import { FaceInspector } from "./FaceInspector";
import { HeadPicture, useHead } from "./HeadPicture";
import { chooseHead, headAsGltf, headsIn, performer, pip, type Head } from "./heads";
import { faceInfos, loadReference, tableFile, type Reference } from "./info";
import { cast, shownLine, type Line } from "./line";
import { showBlend, showTake, valueAt } from "./model";
import { checkOnHead, eventRate, lanesOf, playLine } from "./playing";
import { archiveName, archives, chooseTextures, texturesFor } from "./textures";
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
      {head !== pip && archives.value.length > 0 && (
        <Choice
          label="Textures"
          value={texturesFor(head) ?? ""}
          choices={[["", "Automatic"], ...archives.value.map((path) => [path, archiveName(path)] as const)]}
          onChange={(path) => chooseTextures(head, path)}
        />
      )}
      <Button
        icon="save"
        label="glTF"
        hint="Export the head to sculpt it. Drop the sculpted file here to bring it back."
        onClick={() => exportFiles(() => headAsGltf(head))}
      />
    </>
  );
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
  const { last: loaded, error } = useHead(head);
  const model = loaded?.model;
  const lineInputs = [string, character, voice, home?.info, table, versionOf(recordings.value)];
  const played = useLibrary(() => playLine(line), "", lineInputs).value ?? { target: "" };
  const onHead = useLibrary(() => checkOnHead(line, head), "", [string, versionOf([head.motion, tableFile.value])]);
  useEditorFindings([...(onHead.value ?? []), ...(loaded?.findings ?? [])]);
  const [held, hold] = useHeldExpression();

  const { take, target } = played;
  const sound = played.voice?.sound;
  const rate = take?.rate ?? eventRate;
  const duration = Math.max((take?.ticks ?? 0) / rate, sound?.duration ?? 0);
  const start = (home?.info.cues?.[home.index]?.tick ?? 0) / rate;
  usePerformance(home?.info.path ?? "", { duration, rate, sound });
  useEffect(() => seek(start), [item.file, item.key]);

  function pose(seconds: number): void {
    if (model && held !== undefined) showBlend(model, held);
    else if (model) showTake(model, take, target, seconds);
  }
  const playedAt = (seconds: number) =>
    valueAt(take, `${target}/event_head`, seconds) ? valueAt(take, `${target}/to`, seconds) : undefined;
  const caption = expressions.find(({ id }) => id === held);

  return (
    <EditorLayout
      tools={<Casting {...{ item, line, head, heads, characters }} />}
      picture={
        <div class="face-stage">
          <div>
            <HeadPicture label="The head that performs the string" {...{ model, pose }} />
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
