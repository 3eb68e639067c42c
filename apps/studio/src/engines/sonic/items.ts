import { fileName, fileStem } from "../../library/paths";
import type { Finding } from "../../library/types";
import type { FileInfo } from "../../workspace/state";
import { counted } from "../../workspace/wording";
import type { Item } from "../view";
import { soundItems } from "./banks";
import { game } from "./dub/game";
import { voiceItems } from "./dub/lines";
import { headsIn } from "./heads";
import { faceInfos, type FaceInfo, type SheetCue } from "./info";
import type { TextureInfo } from "./textures";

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

function faceItems(infos: readonly FaceInfo[]): Item[] {
  const heads = headsIn(infos).map(({ file, key, name, detail }) => ({ file, key, name, detail }));
  const tables = infos.filter(({ animations }) => animations);
  return [
    ...infos.flatMap(lineItems),
    ...heads,
    ...tables.map(({ path }) => ({ file: path, key: "table", name: "Face table", detail: "animations" })),
  ];
}

const textureItems = ({ path, textures }: TextureInfo): Item[] =>
  textures ? [{ file: path, key: "textures", name: "Textures", detail: counted(textures.length, "picture") }] : [];

/** Beside a head, a program without its folder is there for its face table. */
const opensOnVoices = (): boolean =>
  game.value?.path.includes("/") === true || !faceInfos.value.some(({ format }) => format === "sa1mdl");

export const sonicItems = (infos: readonly FileInfo[]): Item[] => [
  ...faceItems(faceInfos.value),
  ...voiceItems(opensOnVoices()),
  ...infos.flatMap(textureItems),
  ...infos.flatMap(soundItems),
];
