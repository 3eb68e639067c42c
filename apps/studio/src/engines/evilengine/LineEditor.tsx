import { useMemo, useState } from "preact/hooks";
import { Box3, Vector3 } from "three";
import type { Take } from "../../library/types";
import { decodeSound, isSound } from "../../playback/sound";
import { tickAt } from "../../playback/transport";
import { EditorLayout } from "../../ui/EditorLayout";
import { useDrop, useLibrary, usePerformance } from "../../ui/hooks";
import { Viewport } from "../../ui/stage/Viewport";
import { channelCurve, type Lane } from "../../ui/timeline/lane";
import { files, infos, stored } from "../../workspace/state";
import { convert, play, scratch } from "../../workspace/verbs";
import type { Item } from "../view";
import { drawOnCurve, dub } from "./dubbing";
import { LineInspector } from "./LineInspector";
import { findLine, type Line } from "./lines";
import { Puppet } from "./puppet";

/** The curve in the file as it was opened, if it has been changed since and had one then. */
async function oldTake({ id, curveFile = "" }: Line): Promise<Take | undefined> {
  const old = stored.peek().get(curveFile);
  if (!old || old === files.peek().get(curveFile)) return undefined;
  const path = scratch(curveFile);
  return play([path], { select: id }, new Map([[path, old]])).catch(() => undefined);
}

async function loadLine(line: Line) {
  const { id, sound, curveFile } = line;
  return {
    channel: `${id}/jaw`,
    take: curveFile === undefined ? undefined : await play([curveFile], { select: id }),
    old: await oldTake(line),
    sound: sound?.seconds ? await decodeSound(await convert([sound.file], "wav", { select: id })) : undefined,
  };
}

const headAndShoulders = () => ({
  bounds: new Box3(new Vector3(-1, -1.05, -0.9), new Vector3(1, 1.1, 0.9)),
  from: new Vector3(0.4, 0.08, 1),
});

export function LineEditor({ item }: { item: Item }) {
  const line = findLine(infos.value, item);
  const { value, error } = useLibrary(() => loadLine(line), [item.file, item.key, stored.value]);
  const { take, old, sound, channel = "" } = value ?? {};
  const [drawing, setDrawing] = useState(false);
  const puppet = useMemo(() => new Puppet(), []);

  const rate = take?.rate ?? 60;
  const duration = Math.max(sound?.duration ?? 0, (take?.ticks ?? 0) / rate, (old?.ticks ?? 0) / rate);
  usePerformance(item.key, { duration, rate, sound });
  useDrop(async (dropped) => {
    if (dropped.some(isSound)) await dub(dropped.filter(isSound), item.key);
    return dropped.filter((file) => !isSound(file));
  });

  const { curveFile } = line;
  const lanes: Lane[] = [
    { label: "Voice", detail: line.sound?.character, height: 70, waveform: sound },
    {
      label: "Mouth",
      detail: old ? "old curve in grey" : take ? "shut to wide open" : "no curve: stays shut",
      height: 122,
      range: [0, 1],
      curves: [old && channelCurve(old, channel, "soft"), take && channelCurve(take, channel)].filter((each) => !!each),
      onDraw: drawing && curveFile ? (stroke) => drawOnCurve(curveFile, line.id, stroke, rate) : undefined,
    },
  ];
  const pose = (seconds: number): void => puppet.open(take?.channels.get(channel)?.[tickAt(seconds, rate)] ?? 0);
  return (
    <EditorLayout
      stage={
        <>
          <Viewport
            label="A puppet that speaks the line"
            objects={[puppet]}
            subject={puppet}
            framing={headAndShoulders}
            pose={pose}
          />
          {item.words && <p class="subtitle">{item.words}</p>}
        </>
      }
      inspector={<LineInspector name={item.name} {...{ line, drawing, setDrawing }} />}
      {...{ lanes, error }}
    />
  );
}
