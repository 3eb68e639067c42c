/** The recording booth, on the game's voices. */
import { enterBooth } from "../../../booth/session";
import { boothFitting } from "../../../dubbing/takes";
import type { Files } from "../../../library/types";
import { inTurn } from "../../../workspace/queue";
import { dub, settingsOf } from "./dubbing";
import { stockSound, type Voice } from "./game";
import { listedVoices } from "./lines";
import { voicesHome } from "./mod";
import { loadSubtitles } from "./subtitles";

const dubFromBooth = (takes: Files) => inTurn(() => dub(takes, { ...settingsOf(undefined), ...boothFitting }));

export const recordVoices = (first: Voice): Promise<void> =>
  enterBooth(first.id, async () => {
    const wordsOf = await loadSubtitles();
    const lines = [...new Set([...listedVoices.peek(), first])].map((voice) => ({ ...voice, words: wordsOf(voice) }));
    const cast = voicesHome.peek()?.script?.characters ?? [];
    const characters = cast.filter(({ name }) => lines.some(({ character }) => character === name));
    return { script: { characters, lines }, original: stockSound, dub: dubFromBooth };
  });
