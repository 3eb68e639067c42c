/** Where a game's texts come from, and where their translation goes. */
import { fileName, folderOf } from "../../library/paths";
import type { Files, Options, Request } from "../../library/types";
import { asOpened, infos, openFile, pathsWhere, type FileInfo } from "../../workspace/state";
import { asFolder, scratch } from "../../workspace/verbs";
import { loadedWith } from "../evilengine/levels";
import { filesIn, modFolder, modText } from "../sonic/dub/mod";

type Source = Pick<Request, "inputs" | "attach" | "options">;

export interface TextGame {
  /** The open files that it takes to show the texts. */
  paths: string[];
  /** What `--base` and `-o` name. */
  original: string;
  mod: string;
  /** What a request must attach for those two, when the open files are `now`. */
  attach: (now: Files) => Files;
  /** The original texts, with what has been translated so far. */
  texts: () => Source & { options: Options };
  /** The font as it is now. */
  font: () => Source;
}

export const isHeavyIron = (file: string): boolean => openFile.peek().get(file)?.format === "hip";

const namedLike = (pattern: RegExp): string[] =>
  pathsWhere(({ engine }) => engine).filter((path) => pattern.test(fileName(path)));

function filesAround(file: string, isWhole: boolean): string[] {
  const scenes = infos
    .peek()
    .flatMap((info: FileInfo & { scenes?: unknown[] }) => (info.scenes?.length ? info.path : []));
  const [near, all] = isHeavyIron(file)
    ? [[...loadedWith(file), ...namedLike(/^font(_..)?\.hip$/i)], pathsWhere(({ format }) => format === "hip")]
    : [[...namedLike(/^font_foreign\.szs$/i), ...scenes], namedLike(/^mesRes/i)];
  return [...new Set([file, ...near, ...(isWhole ? all : [])])];
}

/** The files as they were opened are the original, and what changed since is the mod. */
function editedInPlace(file: string, isWhole: boolean): TextGame {
  const [paths, opened] = [filesAround(file, isWhole), asOpened.peek()];
  const originals = paths.filter((path) => opened.has(path));
  function attach(now: Files): Files {
    const changed = originals.filter((path) => now.get(path) !== opened.get(path));
    return new Map([...asFolder("original", originals, opened), ...asFolder("mod", changed, now)]);
  }
  return {
    paths,
    original: scratch("original"),
    mod: scratch("mod"),
    attach,
    texts: () => ({
      inputs: [scratch("original")],
      options: { translated: scratch("now"), select: isWhole ? undefined : file },
      attach: new Map([...asFolder("original", paths, opened), ...asFolder("now", paths)]),
    }),
    font: () => ({ inputs: [scratch("now")], attach: asFolder("now", paths) }),
  };
}

/** Sonic Adventure's program never changes. Its translation goes into the dub's mod. */
function translatedInMod(program: string): TextGame {
  const [mod, translated] = [modFolder.value, modText.value];
  const fonts = filesIn(folderOf(program)).filter((path) => /^fontdata1\.bin$/i.test(fileName(path)));
  return {
    paths: [program, ...fonts, ...filesIn(mod)],
    original: program,
    mod,
    attach: () => new Map(),
    texts: () => ({ inputs: [program], options: { translated } }),
    font: () => ({ inputs: translated ? [program, translated] : [program] }),
  };
}

/** With `isWhole`, it also has all the files that may have copies of the texts of this one, or share their font. */
export const gameOf = (file: string, { isWhole = false } = {}): TextGame =>
  openFile.peek().get(file)?.engine === "sonic" ? translatedInMod(file) : editedInPlace(file, isWhole);
