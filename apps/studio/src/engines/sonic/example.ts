import type { Files } from "../../library/types";
import { bundledFiles } from "../../workspace/picking";
import type { Example } from "../view";

const packed = import.meta.glob<string>(
  "@examples/sonic/{cues.json,cutscene.cpp,pip.*,voices/*.wav,game/**/*,takes/*,polish.csv}",
  { query: "?packed", import: "default", eager: true },
);

/** They keep their folders, since the cue sheet names its voices by them. */
function filesLike(pattern: RegExp): Promise<Files> {
  const pathFor = (path: string): string => path.replace(/.*examples\/sonic\//, "");
  const own = Object.entries(packed).filter(([path]) => pattern.test(pathFor(path)));
  return bundledFiles(Object.fromEntries(own), pathFor);
}

let unpacked: Promise<Files> | undefined;

export const faceFiles = (): Promise<Files> => (unpacked ??= filesLike(/^(cues|cutscene|pip)\.|^voices\//));

export const examples: readonly Example[] = [
  {
    job: "dub",
    games: "Sonic Adventure",
    files: () => filesLike(/^game\//),
    steps: [
      { text: "This is a small made-up game, in which Pip plays Sonic. Pick a line, and press Space to hear it." },
      {
        text: "Click “Record” and say the line. Or drop recordings that have the numbers of their lines, like these.",
        drop: { label: "Drop Spanish takes", files: () => filesLike(/^takes\//) },
      },
      { text: "Click “Whole scene” to watch it. Give a line another “Mood”, and read the findings on the left." },
      {
        text: "Click “Translate” to write a line's subtitle in your language. Or drop a finished sheet, like this one.",
        drop: { label: "Drop a Polish sheet", files: () => filesLike(/^polish/) },
      },
      { text: "Click “Save” to get a mod that is ready for the Mod Loader." },
    ],
  },
  {
    job: "animate",
    games: "Sonic Adventure's faces",
    files: faceFiles,
    steps: [
      { text: "This is Pip, a made-up head. Press Space to watch it perform the face string on the right." },
      { text: "Type other letters, or click “Generate” for a string that follows the voice." },
      { text: "To sculpt the expressions, click “glTF”, edit the file in Blender, and drop it back." },
      { text: "Take the string away with “Copy”, “C header” or “Cue sheet”." },
    ],
  },
];
