/** The game among the open files, and its script: every voice, with its speaker, scene and subtitle. */
import { computed, signal } from "@preact/signals";
import type { Script, ScriptLine } from "../../../booth/script";
import { runOn } from "../../../library/client";
import { fileName, folderOf } from "../../../library/paths";
import type { Files } from "../../../library/types";
import { reportFailure } from "../../../workspace/messages";
import { readFiles } from "../../../workspace/reading";
import { infos, type FileInfo } from "../../../workspace/state";
import { convert } from "../../../workspace/verbs";

export interface Voice extends ScriptLine {
  /** As a head is named. */
  speaker: string;
  has_mouth: boolean;
  /** The IDs of its texts. */
  subtitles: string[];
}

/** What `troupe convert --to script --json` says. */
export interface VoiceScript extends Script {
  lines: Voice[];
  scenes: { name: string; voices: number[] }[];
}

export interface ProgramInfo extends FileInfo {
  has_subtitles?: boolean;
  script?: VoiceScript;
}

export type Language = "english" | "japanese";

/** Which of the game's two casts is heard and replaced. */
export const language = signal<Language>("english");

/** Call it from a task of the queue. */
export async function changeLanguage(to: Language): Promise<void> {
  if (to === language.peek()) return;
  language.value = to;
  await readFiles([game.peek()?.path ?? ""], true);
}

export async function loadScript(all: Files, program?: string): Promise<VoiceScript> {
  const options = { game: "sonic", to: "script", voices: language.peek(), subtitles: "english" };
  const { report } = await runOn(all, { verb: "convert", inputs: program === undefined ? [] : [program], options });
  return report as unknown as VoiceScript;
}

/** Whether a file lies among the mods of a game's folder. */
export const isInstalled = (path: string): boolean => /\/mods\//i.test(path);

/** The game's program stands for its whole folder. One whose voices can't be listed still has its face table. */
export async function withScript(all: Files, info: ProgramInfo): Promise<ProgramInfo> {
  const isGame = info.has_subtitles === true || /^(sonic\.exe|1st_read\.bin)$/i.test(fileName(info.path));
  if (!isGame || isInstalled(info.path)) return info;
  try {
    return { ...info, script: await loadScript(all, info.path) };
  } catch (error) {
    reportFailure(error);
    return info;
  }
}

export const game = computed((): ProgramInfo | undefined =>
  infos.value.findLast((info: ProgramInfo) => info.format === "sonic-program" && info.script),
);

export function isInGame(path: string): boolean {
  const folder = folderOf(game.value?.path ?? "");
  return folder !== "" && path.startsWith(folder);
}

/** The 2004 release's voices are WMA, which neither a browser nor the library can decode. */
export const isWma = ({ source }: Pick<ScriptLine, "source">): boolean => /\.wma$/i.test(source);

export async function stockSound(line: ScriptLine): Promise<Blob> {
  if (line.source === "") throw new Error(`The open files don't have the game's own voice ${line.name}.`);
  return convert([line.source], "wav").catch((cause: unknown) => {
    if (!isWma(line)) throw cause;
    throw new Error("This game's own voices are WMA, which a browser can't play. You can still dub them.", { cause });
  });
}
