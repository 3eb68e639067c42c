/** The texts of the open files, and how the game would show them. */
import { signal } from "@preact/signals";
import type { Finding, Options, Request } from "../../library/types";
import { choose } from "../../workspace/selection";
import { files, infos, type FileInfo } from "../../workspace/state";
import { conversion, onlyOutput, run, scratch } from "../../workspace/verbs";
import type { Item } from "../view";
import { gameOf, isHeavyIron, type TextGame } from "./games";

/** A row of the sheet that `--to text` makes. */
export interface Text {
  archive: string;
  id: string;
  name: string;
  speaker: string;
  context: string;
  text: string;
  translation: string;
}

interface TextInfo extends FileInfo {
  assets?: { type: string; name: string }[];
  texts?: unknown[];
  has_subtitles?: boolean;
}

/** The path of the font file that new letters come from. */
export const fontFile = signal<string>();
export const breaksLines = signal(true);

const holdsText = ({ type, name }: { type: string; name: string }): boolean =>
  (type === "TEXT" && name !== "troupe_letters") || type === "SUBT";

const listed = new WeakMap<FileInfo, Item[]>();

function itemsIn(info: TextInfo): Item[] {
  const hasText = info.assets?.some(holdsText) ?? (info.engine === "jstudio" && Boolean(info.texts?.length));
  const holds = ({ code }: Finding): boolean => code.startsWith("text.");
  const item = { file: info.path, key: "texts", name: "Texts", detail: "translate", aside: true, holds };
  // Subtitles are listed with their voices.
  return info.has_subtitles ? [{ ...item, sections: [] }] : hasText ? [item] : [];
}

export const textItems = (): Item[] =>
  infos.value.flatMap((info) => listed.get(info) ?? listed.set(info, itemsIn(info)).get(info) ?? []);

/** The ID of the text that was last asked for from outside the editor. */
export const wantedText = signal<string>();

export function showText(file: string, id: string): void {
  wantedText.value = id;
  choose({ file, key: "texts" });
}

/** A request for the sheet of a game, with what has been translated so far. */
export function sheetRequest(game: TextGame, name: string): Request {
  const { inputs, options, attach } = game.texts();
  return conversion(inputs, name, { to: "text", ...options }, attach);
}

export const loadTexts = async (file: string): Promise<Text[]> =>
  (await run(sheetRequest(gameOf(file), "text.csv"))).report.texts as Text[];

export const sheetPath = scratch("typed", "Translation.csv");

/** A sheet that gives these texts one translation. */
export function sheetOf(texts: readonly Text[], translation: string): Blob {
  // The library drops one apostrophe from the front of what a spreadsheet would take for a formula.
  const cell = (text: string): string => `"${text.replace(/^(?='[' \t\n]*[-+=@])/, "'").replaceAll('"', '""')}"`;
  const rows = texts.map(({ archive, id, text }) => [archive, id, text, translation].map(cell).join());
  return new Blob([["archive,id,text,translation", ...rows].join("\n")]);
}

export const translatingOptions = (file: string): Options => ({
  base: gameOf(file).original,
  font: files.peek().has(fontFile.peek() ?? "") ? fontFile.peek() : undefined,
  wrap: breaksLines.peek() && !isHeavyIron(file),
});

export interface Pages {
  /** The screens, one below another. */
  picture: ImageBitmap;
  box: string;
  screens: { text: string }[][];
  hasFont: boolean;
  findings: Finding[];
}

/** How the game would show a translation, or with `undefined` the original. */
export async function loadPages(text: Text, file: string, translation?: string): Promise<Pages> {
  const isOriginal = translation === undefined;
  const game = gameOf(file);
  const attach = new Map([...game.attach(files.peek()), [sheetPath, sheetOf([text], translation ?? "")]]);
  const result = await run({
    verb: "convert",
    inputs: [isOriginal ? game.original : sheetPath],
    output: scratch("made", "pages.png"),
    options: {
      to: "pages",
      select: `${text.archive}/${text.id}`,
      ...(isOriginal ? {} : { ...translatingOptions(file), translated: game.mod }),
    },
    attach,
  });
  const [{ box, screens }] = result.report.pages as [Pages];
  const picture = await createImageBitmap(onlyOutput(result));
  return { picture, box, screens, hasFont: result.report.has_font === true, findings: result.report.findings ?? [] };
}
