import { useMemo, useState } from "preact/hooks";
import { Box3, Vector3 } from "three";
import type { Take } from "../../library/types";
import { decodeSound } from "../../playback/sound";
import { tickAt } from "../../playback/transport";
import { EditorLayout } from "../../ui/EditorLayout";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { Viewport } from "../../ui/stage/Viewport";
import { channelCurve, type Lane } from "../../ui/timeline/lane";
import { idOfPlace } from "../../workspace/selection";
import { asOpened, files, versionOf } from "../../workspace/state";
import { asFolder, convert, play, scratch } from "../../workspace/verbs";
import type { Item } from "../view";
import { drawOnCurve } from "./drawing";
import { LineInspector } from "./LineInspector";
import { findLine, type Line } from "./lines";
import { Puppet } from "./puppet";

const rate = 60;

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

const headAndShoulders = () => ({
  bounds: new Box3(new Vector3(-1, -1.05, -0.9), new Vector3(1, 1.1, 0.9)),
  from: new Vector3(0.4, 0.08, 1),
});

export function LineEditor({ item }: { item: Item }) {
  const [line, subject] = [findLine(item), idOfPlace(item)];
  const { curveFile } = line;
  const { value, error } = useLibrary(() => loadLine(line), subject, [versionOf([curveFile, line.sound?.file])]);
  const { take, old, sound } = value ?? {};
  const [drawing, setDrawing] = useState(false);
  const puppet = useMemo(() => new Puppet(), []);
  usePerformance(subject, { duration: Math.max(line.seconds, (old?.ticks ?? 0) / rate), rate, sound });

  const channel = `${line.id}/jaw`;
  const lanes: Lane[] = [
    { label: "Voice", detail: line.sound?.character, height: 56, waveform: sound },
    {
      label: "Mouth",
      detail: old ? "old curve in grey" : curveFile ? "shut to wide open" : "no curve: stays shut",
      height: 110,
      range: [0, 1],
      curves: [old && channelCurve(old, channel, "soft"), take && channelCurve(take, channel)].filter((each) => !!each),
      onDraw: drawing && curveFile ? (stroke) => drawOnCurve(item, stroke, rate) : undefined,
    },
  ];
  const pose = (seconds: number): void => puppet.open(take?.channels.get(channel)?.[tickAt(seconds, rate)] ?? 0);
  return (
    <EditorLayout
      picture={
        <Viewport
          label="A puppet that speaks the line"
          objects={[puppet]}
          subject={puppet}
          framing={headAndShoulders}
          pose={pose}
        />
      }
      subtitle={item.words || undefined}
      inspector={<LineInspector key={subject} {...{ item, line, drawing, setDrawing }} />}
      {...{ lanes, error }}
    />
  );
}
