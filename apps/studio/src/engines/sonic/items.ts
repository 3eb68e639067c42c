import { fileName, fileStem } from "../../library/paths";
import type { Finding } from "../../library/types";
import type { Item } from "../view";
import { headsIn } from "./heads";
import type { FaceInfo, SheetCue } from "./info";

export const titled = (name: string): string => name.replace(/^./, (first) => first.toUpperCase());

export const cueLabel = ({ call, string }: SheetCue): string => (call === "set" && string ? string : call);

const pointsAt = (pointer: string) => (finding: Finding) => `${finding.pointer}/`.startsWith(`${pointer}/`);

function lineItems({ path: file, cues = [], voices = [], strings = [] }: FaceInfo): Item[] {
  return [
    ...cues.map((cue, i) => ({
      file,
      key: `cues/${i}`,
      name: cueLabel(cue),
      detail: `${titled(cue.character)} · tick ${cue.tick}`,
      words: cue.voice && fileName(cue.voice),
      preferred: cue.call === "set",
      holds: pointsAt(`/cues/${i}`),
    })),
    ...voices.map(({ name, string, milliseconds }, i) => ({
      file,
      key: `voices/${i}`,
      name: fileStem(name),
      detail: `${(milliseconds / 1000).toFixed(1)} s`,
      words: string,
      preferred: true,
      holds: pointsAt(`/voices/${i}`),
    })),
    ...strings.map(({ line, target, string }, i) => ({
      file,
      key: `strings/${i}`,
      name: string,
      detail: `${target} · line ${line}`,
      holds: (finding: Finding) => finding.line === line,
    })),
  ];
}

export function faceItems(infos: readonly FaceInfo[]): Item[] {
  const heads = headsIn(infos).map(({ file, key, name, detail }) => ({ file, key, name, detail }));
  const tables = infos.filter(({ animations }) => animations);
  return [
    ...infos.flatMap(lineItems),
    ...heads,
    ...tables.map(({ path }) => ({ file: path, key: "table", name: "Face table", detail: "animations" })),
  ];
}
