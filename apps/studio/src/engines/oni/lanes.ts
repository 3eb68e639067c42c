import type { Cue, Take } from "../../library/types";
import { channelCurve, type Lane } from "../../ui/timeline/lane";
import type { Attack } from "./assets";

const cueLabel = ({ kind, value }: Cue): string => `${String(value)} (${kind.replace("_", " ")})`;

export function animationLanes(take: Take, attacks: readonly Attack[], bone: string): Lane[] {
  const { rate } = take;
  const cues = take.cues.filter(({ kind }) => kind !== "attack");
  return [
    {
      label: "Attacks",
      spans: attacks.map(({ start, end, damage }) => ({
        start: start / rate,
        end: (end + 1) / rate,
        label: `${damage} damage`,
      })),
    },
    {
      label: "Events",
      marks: cues.map((cue, i) => ({ id: String(i), time: cue.tick / rate, label: cueLabel(cue), shape: "cue" })),
    },
    { label: "Height", detail: bone, height: 62, curves: [channelCurve(take, `${bone}/world.y`)] },
    { label: "Forward", detail: bone, height: 62, curves: [channelCurve(take, `${bone}/world.z`, "second")] },
  ];
}
