/** Drawing on a mouth curve. */
import type { StrokePoint } from "../../ui/timeline/lane";
import { edit } from "../../workspace/edit";
import { convert, scratch } from "../../workspace/verbs";
import type { Place } from "../view";
import { settingsOf } from "./dubbing";
import { findLine } from "./lines";
import { keepNote, noteOf } from "./notes";

/** The stroke's height where it last passed a time, or nothing if it never did. */
function heightAt(stroke: readonly StrokePoint[], time: number, reach: number): number | undefined {
  let height: number | undefined;
  stroke.forEach((to, i) => {
    const from = stroke[i - 1] ?? to;
    if (time < Math.min(from.time, to.time) - reach || time > Math.max(from.time, to.time) + reach) return;
    const along = from.time === to.time ? 1 : Math.min(Math.max((time - from.time) / (to.time - from.time), 0), 1);
    height = from.height + along * (to.height - from.height);
  });
  return height;
}

/** Edits the curve's CSV, as a user of the command line would. */
export const drawOnCurve = (place: Place, stroke: readonly StrokePoint[], rate: number) =>
  edit("Draw", async (change) => {
    const line = findLine(place);
    const { id, name, sound, curveFile: file } = line;
    if (!file) throw new Error(`${name} has no curve to draw on. Press “Remake from the sound” first.`);
    const [header = "", ...rows] = (await (await convert([file], "csv", { select: id })).text()).trim().split("\n");
    const drawn = rows.map((row) => {
      const [time] = row.split(",");
      const height = heightAt(stroke, Number(time), 0.5 / rate);
      return height === undefined ? row : [time, Math.round(255 * height)].join(",");
    });
    const csv = scratch("drawn", "drawing.csv");
    const attach = new Map([[csv, new Blob([[header, ...drawn].join("\n")])]]);
    change.label = `Draw on ${name}`;
    await change.apply({ verb: "convert", inputs: [csv], output: file, options: { base: file, as: id }, attach });
    if (sound) keepNote(change, sound.file, id, { ...settingsOf(line), ...noteOf(line), isDrawnOn: true });
  });
