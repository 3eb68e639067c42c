/** The texts of the open files. The files as they were opened are the original, and what changed since is a mod. */
import { signal } from "@preact/signals";
import { fileName } from "../../library/paths";
import type { Files, Finding, Options, Request } from "../../library/types";
import { asOpened, files, infos, openFile, pathsWhere, type FileInfo } from "../../workspace/state";
import { asFolder, onlyOutput, run, scratch } from "../../workspace/verbs";
import { loadedWith } from "../evilengine/levels";
import type { Item } from "../view";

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
  scenes?: unknown[];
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
  return hasText ? [{ file: info.path, key: "texts", name: "Texts", detail: "translate", aside: true, holds }] : [];
}

export const textItems = (): Item[] =>
  infos.value.flatMap((info) => listed.get(info) ?? listed.set(info, itemsIn(info)).get(info) ?? []);

export const isHeavyIron = (file: string): boolean => openFile.peek().get(file)?.format === "hip";

const namedLike = (pattern: RegExp): string[] =>
  pathsWhere(({ engine }) => engine).filter((path) => pattern.test(fileName(path)));

/** The files that it takes to show the texts of one. */
export function filesAround(file: string): string[] {
  const scenes = infos.peek().flatMap((info: TextInfo) => (info.scenes?.length ? info.path : []));
  const others = isHeavyIron(file)
    ? [...loadedWith(file), ...namedLike(/^font(_..)?\.hip$/i)]
    : [...namedLike(/^font_foreign\.szs$/i), ...scenes];
  return [...new Set([file, ...others])];
}

/** All that may have copies of its texts, or share their font. */
export const gameOf = (file: string): string[] => [
  ...new Set([
    ...filesAround(file),
    ...(isHeavyIron(file) ? pathsWhere(({ format }) => format === "hip") : namedLike(/^mesRes/i)),
  ]),
];

export const [original, mod] = [scratch("original"), scratch("mod")];

/** The folders `original` and `mod`, to attach. */
export function bothFolders(paths: readonly string[], now: Files = files.peek()): Files {
  const opened = asOpened.peek();
  const changed = paths.filter((path) => opened.has(path) && now.get(path) !== opened.get(path));
  return new Map([
    ...asFolder(
      "original",
      paths.filter((path) => opened.has(path)),
      opened,
    ),
    ...asFolder("mod", changed, now),
  ]);
}

/** A request for the sheet of these files, with what has been translated so far. */
export function sheetRequest(paths: readonly string[], name: string, select?: string): Request {
  const attach = new Map([...asFolder("original", paths, asOpened.peek()), ...asFolder("now", paths)]);
  const options = { to: "text", translated: scratch("now"), select };
  return { verb: "convert", inputs: [original], output: scratch("made", name), options, attach };
}

export const loadTexts = async (file: string): Promise<Text[]> =>
  (await run(sheetRequest(filesAround(file), "text.csv", file))).report.texts as Text[];

export const sheetPath = scratch("typed", "Translation.csv");

/** A sheet that gives these texts one translation. */
export function sheetOf(texts: readonly Text[], translation: string): Blob {
  // The library drops one apostrophe from the front of what a spreadsheet would take for a formula.
  const cell = (text: string): string => `"${text.replace(/^(?='[' \t\n]*[-+=@])/, "'").replaceAll('"', '""')}"`;
  const rows = texts.map(({ archive, id, text }) => [archive, id, text, translation].map(cell).join());
  return new Blob([["archive,id,text,translation", ...rows].join("\n")]);
}

export const translatingOptions = (file: string): Options => ({
  base: original,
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
  const attach = new Map([...bothFolders(filesAround(file)), [sheetPath, sheetOf([text], translation ?? "")]]);
  const result = await run({
    verb: "convert",
    inputs: [isOriginal ? original : sheetPath],
    output: scratch("made", "pages.png"),
    options: {
      to: "pages",
      select: `${text.archive}/${text.id}`,
      ...(isOriginal ? {} : { ...translatingOptions(file), translated: mod }),
    },
    attach,
  });
  const [{ box, screens }] = result.report.pages as [Pages];
  const picture = await createImageBitmap(onlyOutput(result));
  return { picture, box, screens, hasFont: result.report.has_font === true, findings: result.report.findings ?? [] };
}
