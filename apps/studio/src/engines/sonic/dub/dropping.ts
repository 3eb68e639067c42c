/** Takes and voice mods that are dropped on the page. */
import { isSideFile } from "../../../dubbing/takes";
import { fileName, folderOf } from "../../../library/paths";
import { isSound } from "../../../playback/sound";
import { messageOf, warn } from "../../../workspace/messages";
import { keepFiles } from "../../../workspace/opening";
import { select, selected } from "../../../workspace/selection";
import { change, gameFiles, openFile } from "../../../workspace/state";
import { withoutScratch } from "../../../workspace/verbs";
import { decodedFrom } from "../../../workspace/voices";
import { counted } from "../../../workspace/wording";
import type { Drop, DroppedFile } from "../../view";
import { dub, giveMouths, settingsOf, usualFitting, type DubReport } from "./dubbing";
import { changeLanguage, game, isInGame, language } from "./game";
import { isVoice, placeOfVoice, voiceAt } from "./lines";
import { chosenMod, dubbedLines, dubInfo, filesIn, isModIni, nameOfMod, openMods, voicesHome } from "./mod";

/** The library reads the voices of a mod whenever it checks it, so those that only the browser can read are decoded. */
async function decodeVoices(folder: string): Promise<void> {
  const voices = [];
  for (const path of filesIn(folder)) {
    const file = openFile.peek().get(path);
    const decoded = file && isSound(file) && !file.decoded ? await decodedFrom(file.content) : undefined;
    if (file && decoded) voices.push([path, { ...file, decoded }] as const);
  }
  change(new Map(voices));
}

/** A mod can load only one DLL. Beside another one, the voices and their mouths become a second mod. */
async function openVoiceMod(folder: string): Promise<void> {
  await giveMouths(folder).catch(async (error: unknown) => {
    if (!messageOf(error).includes("only one DLL")) throw error;
    const name = nameOfMod(folder);
    chosenMod.value = `${name} with mouths/`;
    await giveMouths(folder);
    warn(
      `${name} has a DLL of its own, so the mouths are in a second mod. Enable both, with the new one lower in the list.`,
    );
  });
}

/** Goes on with a dub, or gives a voice mod moving mouths. Returns the files that are not the mod's. */
async function acceptMod({ files, isAlone }: Drop): Promise<DroppedFile[]> {
  const [ini, another] = files.filter(({ path }) => isModIni(path) && !isInGame(path));
  if (!ini || another) return files;
  const folder = folderOf(ini.path);
  const own = files.filter(({ path }) => path.startsWith(folder));
  const hasVoices = own.some((file) => isSound(file) && /\/sounddata\/voice_/i.test(file.path));
  if (!hasVoices && !openMods.peek().includes(folder)) return files;

  if (isAlone) keepFiles(own);
  chosenMod.value = folder;
  await decodeVoices(folder);
  if (hasVoices && !dubInfo.peek()) await openVoiceMod(folder);
  const [first] = dubInfo.peek()?.lines ?? [];
  if (first && dubbedLines.peek().size === 0) await changeLanguage(first.language);
  const [name] = dubbedLines.peek().keys();
  if (name) select(placeOfVoice(name));
  return files.filter((file) => !own.includes(file));
}

/** Recordings alone don't say what they are for. */
function beginsDub(sent: readonly DroppedFile[]): boolean {
  if (gameFiles.peek().length > 0 || sent.length < 2) return false;
  if (!sent.some((file) => !isSound(file) || /\d{3}/.test(file.path))) return false;
  return confirm(
    `Dub Sonic Adventure with ${counted(sent.filter(isSound).length, "recording")}? ` +
      "OK makes a mod that is ready to play. Cancel makes face strings, for a mod that you program yourself.",
  );
}

/** Only a recording that is dropped all by itself may have any name. It then goes to the line on show. */
async function dubDropped(sent: readonly DroppedFile[], onShow: string | undefined): Promise<DubReport> {
  const takes = new Map(sent.map(({ path, content }) => [path, content]));
  const settings = { ...settingsOf(onShow), ...usualFitting.peek() };
  return dub(takes, settings).catch((error: unknown) => {
    const isLoose = sent.length === 1 && sent.every((file) => isSound(file) && !file.path.includes("/"));
    const isNameless = /no voice's number|the number of a take/.test(messageOf(error));
    if (!isLoose || !isNameless || onShow === undefined) throw error;
    return dub(takes, settings, onShow);
  });
}

function warnOfUnusable({ files, game: opened }: Drop): void {
  if (!game.peek() && files.some(({ path }) => /^Sonic Adventure DX\.exe$/i.test(fileName(path)))) {
    warn(
      "This is the Steam release. To dub it, install the Mod Loader, which gives it a sonic.exe. Then open it again.",
    );
  }
  if (opened.some((path) => !path.includes("/") && openFile.peek().get(path)?.format === "sonic-dub")) {
    warn("That is only a dub's data file. Open the whole folder of its mod.");
  }
}

/** `isForFace` says that a head or a face string is in view, which has its own use for a voice. */
export async function acceptTakes(drop: Drop, isForFace: boolean): Promise<DroppedFile[]> {
  warnOfUnusable(drop);
  const left = await acceptMod(drop);
  const mods = left.filter(({ path }) => isModIni(path)).map(({ path }) => folderOf(path));
  const isLoose = ({ path }: DroppedFile) =>
    drop.isAlone || (!isInGame(path) && !mods.some((folder) => path.startsWith(folder)));
  const sent = left.filter(
    (file) => isLoose(file) && (isSound(file) || (isSideFile(file.path) && file.format !== "sheet")),
  );
  const hasWork = sent.some(isSound) || (drop.isAlone && dubInfo.peek() && sent.some(({ format }) => format === "csv"));
  const home = voicesHome.peek()?.path;
  const isForDub = home ? !isForFace && (drop.isAlone || drop.game.includes(home)) : drop.isAlone;
  if (!hasWork || !isForDub || (!home && !beginsDub(sent))) return left;

  const before = selected.peek()?.id;
  const onShow = drop.shown && isVoice(drop.shown) ? voiceAt(drop.shown)?.name : undefined;
  const { lines, side_files } = await dubDropped(sent, onShow);
  const isAway = home !== undefined && selected.peek()?.id !== before;
  const [first] = lines
    .filter((line) => line.language === language.peek())
    .map(({ name }) => name)
    .sort();
  if (first && !isAway && !lines.some(({ name }) => name === onShow)) select(placeOfVoice(first));
  const used = side_files.map(withoutScratch);
  return left.filter((file) => !sent.includes(file) || !(isSound(file) || used.includes(file.path)));
}
