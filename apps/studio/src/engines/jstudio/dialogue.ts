/** New text boxes, with words of the game's or of the user's own. */
import { fileName, folderOf } from "../../library/paths";
import { edit, type Edit } from "../../workspace/edit";
import { messageOf, warn } from "../../workspace/messages";
import { files } from "../../workspace/state";
import { convert } from "../../workspace/verbs";
import { loadCutscene, memberOf, type Cutscene } from "./cutscene";
import { addStepTo, frameAt } from "./steps";

interface TextJson {
  group?: number;
  messages: { id?: string | number }[];
}

const linesAPage = 3;

/** A box shows three lines, and closes at once unless it waits for a button. */
function asMessage(words: string): string {
  const lines = words.trim().replaceAll("{", "{{").split(/\r?\n/);
  const endsPage = (i: number): boolean => i % linesAPage === linesAPage - 1 || i === lines.length - 1;
  return lines.map((line, i) => line + (endsPage(i) ? "{tag 2 0}" : "")).join("\n");
}

/** The game searches IDs in their order, so a new one follows the last. */
function nextId(last: string | number | undefined): string | number | undefined {
  return typeof last === "string" ? `${parseInt(last) + 1}_00` : last === undefined ? last : last + 1;
}

/** Returns the number that a scene knows the new message by. With `expected`, a text that would give another is left. */
async function appendMessage(made: Edit, path: string, words: string, expected?: number): Promise<number> {
  const json = await convert([path], "json");
  const { group = 0, messages } = JSON.parse(await json.text()) as TextJson;
  const number = group * 0x10000 + messages.length;
  if (expected !== undefined && number !== expected) throw new Error("It has another number of messages.");
  const value = { id: nextId(messages.at(-1)?.id), text: asMessage(words) };
  await made.patch(path, [{ op: "add", path: "/messages/-", value }], { base: path }, json);
  return number;
}

/** A scene names a message by its place, so every language needs it. */
async function appendToLanguages(made: Edit, text: string, words: string): Promise<number> {
  const number = await appendMessage(made, text, words);
  const isLanguage = (path: string) => folderOf(path) === folderOf(text) && /^mesRes.*\.szs$/i.test(fileName(path));
  for (const path of [...files.peek().keys()].filter((other) => other !== text && isLanguage(other))) {
    await appendMessage(made, path, words, number).catch((error: unknown) =>
      warn(`${fileName(path)} did not get the new message. ${messageOf(error)}`),
    );
  }
  return number;
}

/** Opens a text box on a tick, and holds the scene until the player closes it. */
export const addMessage = (shown: Cutscene, tick: number, message: number | string) =>
  edit("Add a message", async (made) => {
    const scene = await loadCutscene(shown, shown.setting);
    const frame = frameAt(scene, tick);
    if (scene.captions.some(({ start }) => Math.abs(frameAt(scene, start) - frame) <= 1))
      throw new Error("A message opens here already. Move the playhead past it first.");
    const text = scene.setting.messages;
    if (typeof message === "string" && !text) throw new Error("Open the game's text first, such as mesRes_engUS.szs.");
    const number = typeof message === "number" ? message : await appendToLanguages(made, text ?? "", message);
    const patch = [
      ...addStepTo(scene, "message", frame, { set: { message: number } }),
      ...addStepTo(scene, "control", frame + 1, { suspend: 1 }),
    ];
    await made.patch(scene.file, patch, { base: scene.file, as: memberOf(scene.key) }, scene.json);
  });
