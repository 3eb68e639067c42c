/** The words of the voices, in the mod's translation where it has one. */
import { computed } from "@preact/signals";
import { versionOf } from "../../../workspace/state";
import { loadTexts } from "../../text/texts";
import { game, type Voice } from "./game";
import { filesIn, modFolder, modText } from "./mod";

export const subtitlesVersion = computed(() =>
  versionOf([game.value?.path, ...filesIn(modFolder.value).filter((path) => /\.(txt|ini)$/i.test(path))]),
);

export async function loadSubtitles(): Promise<(voice: Voice) => string> {
  const program = game.peek();
  const texts = program?.has_subtitles && modText.peek() ? await loadTexts(program.path) : [];
  const byId = new Map(texts.map((text) => [text.id, text]));
  return ({ subtitles, words }) => {
    const own = subtitles.flatMap((id) => byId.get(id) ?? []);
    return own.map(({ text, translation }) => translation || text).join(" ") || words;
  };
}
