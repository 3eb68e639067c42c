/** The mod that takes and translations go into. The game's own files never change. */
import { computed, signal } from "@preact/signals";
import type { Settings } from "../../../dubbing/takes";
import { fileName, folderOf } from "../../../library/paths";
import type { Files, Finding, Result } from "../../../library/types";
import { selected } from "../../../workspace/selection";
import { infos, openFile, pathsWhere, unsaved, type FileInfo } from "../../../workspace/state";
import type { Mod } from "../../view";
import { game, isInstalled, language, loadScript, type Language, type VoiceScript } from "./game";

export interface Direction {
  policy: "follow" | "always" | "off";
  mood: "auto" | "neutral" | "angry" | "happy";
}

/** What `troupe info --json` says of a mod's line. */
export interface DubbedLine extends Direction {
  name: string;
  language: Language;
  speaker: string;
  character: string;
  milliseconds: number;
  /** Empty if the mod has lost it. */
  file: string;
}

export interface DubInfo extends FileInfo {
  lines?: DubbedLine[];
  /** It serves while no game is open. */
  script?: VoiceScript;
}

let scriptWithoutGame: VoiceScript | undefined;

export async function withLines(all: Files, info: FileInfo, report: Result["report"]): Promise<DubInfo> {
  scriptWithoutGame ??= await loadScript(all);
  // Every step of undo keeps this, so the mouths' steps are left out.
  const lines = (report.lines as DubbedLine[]).map((line) => ({ ...line, steps: undefined }));
  return { ...info, lines, script: scriptWithoutGame };
}

export const filesIn = (folder: string): string[] => pathsWhere(() => true).filter((path) => path.startsWith(folder));

export const isModIni = (path: string): boolean => /\/mod\.ini$/i.test(path);

/** The folder of the mod that one of its files belongs to. */
export function modAround(path: string): string | undefined {
  const folders = pathsWhere(() => true).flatMap((each) => (isModIni(each) ? folderOf(each) : []));
  return folders.filter((folder) => path.startsWith(folder)).sort((a, b) => b.length - a.length)[0];
}

const textFiles = computed(() => pathsWhere(({ format }) => format === "sonic-text"));

/** The dubs and translations. Of other people's mods in the game's folder, those that only have texts are left out. */
export const openMods = computed(() => {
  const translations = textFiles.value.flatMap((path) => (isInstalled(path) ? [] : (modAround(path) ?? [])));
  const dubs = pathsWhere(({ format }) => format === "sonic-dub").map(folderOf);
  return [...new Set([...translations, ...dubs])].filter(Boolean);
});

/** It counts while it is open, or if it is a new one's, which lies in no other folder. */
export const chosenMod = signal<string>();

export const modFolder = computed(() => {
  const chosen = chosenMod.value ?? "";
  return openMods.value.includes(chosen) || /^[^/]+\/$/.test(chosen) ? chosen : (openMods.value.at(-1) ?? "MyDub/");
});

export const nameOfMod = (folder: string): string => fileName(folder.slice(0, -1));

export function beginMod(): void {
  const name = prompt("The name of the new mod, as the Mod Manager will show it:", "")?.trim();
  if (!name) return;
  if (/^\.|[\\/:*?"<>|]|\.$/.test(name)) throw new Error(`"${name}" can't be the name of a folder on Windows.`);
  if (filesIn(`${name}/`).length > 0) throw new Error(`A folder with the name "${name}" is open already.`);
  chosenMod.value = `${name}/`;
}

export const modText = computed(() => textFiles.value.find((path) => path.startsWith(modFolder.value)));

export const dubInfo = computed((): DubInfo | undefined =>
  infos.value.find(({ format, path }) => format === "sonic-dub" && folderOf(path) === modFolder.value),
);

/** By name. */
export const dubbedLines = computed(() => {
  const lines = dubInfo.value?.lines?.filter((line) => line.language === language.value) ?? [];
  return new Map(lines.map((line) => [line.name, line]));
});

/** The file that the voices are listed for: the game's program or, without that, a mod's data. */
export const voicesHome = computed(
  (): DubInfo | undefined =>
    game.value ?? dubInfo.value ?? infos.value.find(({ format, path }) => format === "sonic-dub" && path.includes("/")),
);

/** How a line came about. It is kept with the line's voice in the mod, and so follows undo. */
export interface LineNote extends Settings {
  /** The recording itself, from which a change of settings makes the line again. */
  take?: Blob;
  findings: Finding[];
}

export const noteOf = (line: DubbedLine | undefined) =>
  openFile.value.get(line?.file ?? "")?.notes?.line as LineNote | undefined;

export const Untested = () => (
  <p class="untested" role="note">
    <b>These mods have not been run in the game yet.</b> After you have played a dubbed cutscene, the mod's folder has
    the file troupe-dub-log.txt. Please attach it to a report in troupe's issue tracker, even if all went well.
  </p>
);

const Advice = () => (
  <>
    <p>Save it into the game's “mods” folder, or unpack the zip there. Then enable it in the Mod Manager.</p>
    <Untested />
  </>
);

export function modToSave(): Mod | undefined {
  const folder = modFolder.value;
  const paths = filesIn(folder);
  const isInView = unsaved.value.length === 0 && selected.value?.file === voicesHome.value?.path;
  const isWanted = isInView || unsaved.value.some((path) => path.startsWith(folder));
  if (!isWanted || !paths.some((path) => isModIni(path) || path === dubInfo.value?.path)) return undefined;
  const gameName = nameOfMod(folderOf(game.value?.path ?? ""));
  const placeIn = (chosen: string) => `${chosen !== "" && chosen === gameName ? "mods/" : ""}${nameOfMod(folder)}/`;
  return { folder, placeIn, Advice };
}
