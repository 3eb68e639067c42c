import { time } from "../../playback/transport";
import { tickOn, type Cutscene } from "./cutscene";

/** The text box. The player turns its pages, so here each gets an equal share of the time. */
export function Subtitle({ scene }: { scene: Cutscene }) {
  const tick = tickOn(scene, time.value);
  const caption = scene.captions.findLast(({ start }) => start <= tick);
  if (!caption || tick >= caption.end) return null;
  const { start, end, message, pages } = caption;
  const index = Math.floor((pages.length * (tick - start)) / (end - start));
  return (
    <>
      {pages[index]?.map((part) =>
        typeof part === "string" ? part.replaceAll("{{", "{") : <kbd>{part.button}</kbd>,
      ) ?? `Message ${message}`}
      {pages.length > 1 && <small>{` ${index + 1}/${pages.length}`}</small>}
    </>
  );
}
