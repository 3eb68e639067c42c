import { useMemo } from "preact/hooks";
import { Viewport } from "../../ui/stage/Viewport";
import { Comparison, framingOf } from "./heads";
import { Puppet } from "./puppet";
import type { Speaker } from "./useSpeaker";

/** A curve's values in a second. */
export const rate = 60;

/** The engine draws a straight line between two of a curve's values. */
function openingAt(values: Float32Array | undefined, seconds: number): number {
  const frame = Math.floor(seconds * rate);
  const [from = 0, to = 0] = [values?.[frame], values?.[frame + 1]];
  return from + (to - from) * (seconds * rate - frame);
}

/** With an `old` curve, a twin of the speaker says that beside it. */
export function SpeakerPicture({
  speaker,
  curve,
  old,
}: {
  speaker: Speaker;
  curve?: Float32Array;
  old?: Float32Array;
}) {
  const { head, character, state } = speaker;
  const name = head instanceof Puppet ? undefined : character?.speaker || character?.name;
  const hasOld = old !== undefined;
  const pair = useMemo(() => (head && hasOld ? new Comparison(head) : undefined), [head, hasOld]);
  function pose(seconds: number): void {
    head?.position.setX(pair?.reach ?? 0);
    head?.speak(seconds, openingAt(curve, seconds), state?.name);
    pair?.old.speak(seconds, openingAt(old, seconds), state?.name);
  }
  return (
    <Viewport
      label={`${name ?? "A puppet"}, speaking the line`}
      objects={[head, pair]}
      subject={pair ?? head}
      framing={head && (() => framingOf(head, pair))}
      pose={pose}
    />
  );
}
