/** Translations going into the open files, and sheets and fonts coming out. */
import { signal } from "@preact/signals";
import { runOn } from "../../library/client";
import { fileName } from "../../library/paths";
import type { Options, Result } from "../../library/types";
import { download } from "../../workspace/destinations";
import { edit, editNow, type Edit } from "../../workspace/edit";
import { messages, reportFindings, show, tell } from "../../workspace/messages";
import { keepFiles } from "../../workspace/opening";
import { inTurn } from "../../workspace/queue";
import { changed } from "../../workspace/state";
import { conversion, onlyOutput, run, scratch, withoutScratch } from "../../workspace/verbs";
import { plainAdvice, plainMessage } from "../../workspace/wording";
import type { Drop, DroppedFile } from "../view";
import { gameOf } from "./games";
import { fontFile, sheetOf, sheetPath, sheetRequest, textItems, translatingOptions, type Text } from "./texts";

/** A translation that was typed. `twins` are the texts of its file with the same wording, itself included. */
interface Typed {
  file: string;
  text: Text;
  twins: readonly Text[];
  words: string;
}

/** What would break the game, by `keyOf`. It stays here until it is corrected. */
export const refused = signal<ReadonlyMap<string, Typed>>(new Map());

export const keyOf = ({ archive, id }: Text): string => `${archive}/${id}`;

/** Converts a sheet or a picture onto the game that `file` belongs to. With an error, nothing changes. */
async function putIn(edit: Edit, file: string, path: string, content: Blob, options: Options): Promise<Result> {
  const game = gameOf(file, { isWhole: true });
  const attach = new Map([...game.attach(edit.files), [path, content]]);
  const result = await runOn(edit.files, { verb: "convert", inputs: [path], output: game.mod, options, attach });
  for (const [output, made] of result.outputs) edit.put(withoutScratch(output), made);
  return result;
}

async function putTyped(edit: Edit, typed: Typed): Promise<void> {
  const { file, text, twins, words } = typed;
  refused.value = changed(refused.peek(), [[keyOf(text), typed]]);
  const { report } = await putIn(edit, file, sheetPath, sheetOf(twins, words), translatingOptions(file));
  const error = report.findings?.find(({ severity }) => severity === "error");
  const opening = `${text.name} is not in the game yet:`;
  messages.value = messages.peek().filter((message) => !message.text.startsWith(opening));
  if (error) show({ severity: "error", text: `${opening} ${plainMessage(error.message)}. ${plainAdvice(error.fix)}` });
  else refused.value = changed(refused.peek(), [[keyOf(text), undefined]]);
}

export const translate = (typed: Typed): Promise<unknown> =>
  edit(`Translate ${typed.text.name}`, (edit) => putTyped(edit, typed));

/** They may have lacked only the letters of a font. */
const tryRefusedAgain = (): Promise<unknown> =>
  editNow("Put in the texts that lacked letters", async (edit) => {
    for (const typed of refused.peek().values()) if (edit.files.has(typed.file)) await putTyped(edit, typed);
  });

async function putDropped(file: string, { path, content, format }: DroppedFile): Promise<void> {
  const options = format === "sheet" ? translatingOptions(file) : { base: gameOf(file).original };
  await editNow(`Put in ${fileName(path)}`, async (edit) => {
    const { text, report } = await putIn(edit, file, scratch("dropped", fileName(path)), content, options);
    reportFindings(report.findings ?? []);
    if (report.findings?.some(({ severity }) => severity === "error")) {
      throw new Error(`${fileName(path)} would break the game, so nothing was changed.`);
    }
    tell(text.split("\n")[0] ?? "");
  });
}

/** A picture is taken for the font only while texts are in view. */
export async function acceptDrop({ files, isAlone, shown }: Drop): Promise<DroppedFile[]> {
  const file = (shown ?? textItems()[0])?.file;
  if (file === undefined || !isAlone) return files;
  const fonts = files.filter(({ path }) => /\.(ttf|otf|ttc)$/i.test(path));
  const changes = files.filter(({ format }) => format === "sheet" || (format === "png" && shown));
  if (fonts[0]) {
    keepFiles(fonts);
    fontFile.value = fonts[0].path;
    tell(`New letters now come from ${fileName(fonts[0].path)}.`);
    await tryRefusedAgain();
  }
  for (const dropped of changes) await putDropped(file, dropped);
  return files.filter((each) => !fonts.includes(each) && !changes.includes(each));
}

export const downloadSheet = (file: string, name: string): Promise<void> =>
  inTurn(async () => download(name, onlyOutput(await run(sheetRequest(gameOf(file, { isWhole: true }), name)))));

export const downloadFont = (file: string): Promise<void> =>
  inTurn(async () => {
    const { inputs, attach } = gameOf(file).font();
    const request = conversion(inputs, "font.png", { to: "font" }, attach);
    await download("font.png", onlyOutput(await run(request)));
  });
