/** The line as the library plays it, and its lanes on the timeline. */
import type { Finding, Take } from "../../library/types";
import { channelCurve, type Lane, type Mark, type Span } from "../../ui/timeline/lane";
import { messageOf } from "../../workspace/messages";
import { choose } from "../../workspace/selection";
import { files } from "../../workspace/state";
import { play, run } from "../../workspace/verbs";
import { moveCue } from "./editing";
import type { Head } from "./heads";
import { tableFile, type Animation } from "./info";
import { cueLabel, titled } from "./items";
import { voiceNamed, type Line } from "./line";
import { loadVoice, mixVoices, type PlacedVoice, type Voice } from "./voices";

export const eventRate = 30;

export interface Played {
  take?: Take;
  /** The name of the line's channels in the take. */
  target: string;
  voice?: Voice;
  /** The correlation between the string's mouth and the line's own voice. */
  fit?: number;
  problem?: string;
}

/** A cue is heard within its whole sheet, but its mouth is compared only with its own character's voices. */
async function voicesAround({ voice, character, home }: Line): Promise<Voice | undefined> {
  const { path = "", rate = eventRate, cues } = home?.info ?? {};
  const starts = cues?.map((cue) => ({
    file: voiceNamed(path, cue.voice),
    start: cue.tick / rate,
    own: cue.character === character,
  }));
  const placed: PlacedVoice[] = [];
  for (const { file = "", start, own } of starts ?? [{ file: voice, start: 0, own: true }]) {
    const content = files.peek().get(file);
    if (!content) continue;
    const { sound, curve } = await loadVoice(file, content);
    placed.push({ sound, curve: own ? curve : { ...curve, values: [] }, start });
  }
  return mixVoices(placed);
}

async function fitOf({ string, character, voice }: Line): Promise<number | undefined> {
  if (!voice || !string) return undefined;
  const options = { game: "sonic", face: string, character, table: tableFile.peek() };
  const { report } = await run({ verb: "lipsync", inputs: [voice], options });
  return (report.fit as { given_r: number }).given_r;
}

/** A string that can't be played still has its voice, and a voice that can't be read still has its face. */
export async function playLine(line: Line): Promise<Played> {
  const sheet = line.home?.list === "cues" ? line.home.info.path : undefined;
  const options = { state: true, table: tableFile.peek() };
  const [take, voice, fit] = await Promise.allSettled([
    sheet ? play([sheet], options) : play([], { ...options, face: line.string, character: line.character }),
    voicesAround(line),
    fitOf(line),
  ]);
  const valueOf = <T>(outcome: PromiseSettledResult<T>) => (outcome.status === "fulfilled" ? outcome.value : undefined);
  const [problem] = [take, voice].flatMap((each) => (each.status === "rejected" ? messageOf(each.reason) : []));
  return {
    take: valueOf(take),
    target: sheet ? line.character : "face",
    voice: valueOf(voice),
    fit: valueOf(fit),
    problem,
  };
}

/** The finding that no one file has: the string needs an expression that the head on stage lacks. */
export async function checkOnHead({ string }: Line, { motion }: Head): Promise<Finding[]> {
  if (!motion || !string) return [];
  const { report } = await run({ verb: "check", inputs: [motion], options: { face: string, table: tableFile.peek() } });
  return report.findings?.filter(({ file, code }) => file === motion && code === "face.past-keys") ?? [];
}

function letterSpans(take: Take, target: string, animations: readonly Animation[]): Span[] {
  const cues = take.cues.filter((cue) => cue.target === target && ["letter", "clear", "steps"].includes(cue.kind));
  return cues.flatMap(({ tick, value }, i) => {
    const animation = animations.find(({ letter }) => letter === value);
    if (!animation) return [];
    const end = Math.min(tick + animation.ticks, cues[i + 1]?.tick ?? take.ticks);
    return { start: tick / take.rate, end: end / take.rate, label: `${animation.letter} · ${animation.description}` };
  });
}

/** A cue of steps plays no letters, so its own steps are shown in their place. */
function stepSpans({ home }: Line): Span[] {
  const { rate = eventRate, cues = [] } = home?.info ?? {};
  return cues.flatMap(({ tick, character, steps }) => {
    let end = tick;
    const own = character === cues[home?.index ?? 0]?.character ? (steps ?? []) : [];
    return own.map(([ticks, expression]) => ({
      start: end / rate,
      end: (end += ticks) / rate,
      label: String(expression),
    }));
  });
}

function callLanes({ home }: Line): Lane[] {
  const { path: file = "", rate = eventRate, cues = [] } = home?.info ?? {};
  const marksOf = (character: string) =>
    cues.flatMap((cue, i): Mark[] => {
      const key = `cues/${i}`;
      const mark: Mark = {
        id: key,
        time: cue.tick / rate,
        label: cueLabel(cue),
        shape: "cue",
        selected: i === home?.index,
        onSelect: () => choose({ file, key }),
        onMove: (ticks) => moveCue(file, i, ticks),
      };
      return cue.character === character ? [mark] : [];
    });
  const characters = new Set(cues.map(({ character }) => character));
  return [...characters].map((name) => ({ label: titled(name), height: 26, marks: marksOf(name) }));
}

export function lanesOf(line: Line, { take, target, voice }: Played, animations: readonly Animation[]): Lane[] {
  const calls = callLanes(line);
  const curves = [voice?.curve, take && channelCurve(take, `${target}/mouth`)].filter((curve) => !!curve);
  const widest = Math.max(...curves.map(({ values }) => Array.from(values).reduce((a, b) => Math.max(a, b), 1)), 1);
  const room = 28 * (2 - Math.min(calls.length, 2));
  return [
    { label: "Voice", detail: voice ? undefined : "drop one here", height: 36 + room / 4, waveform: voice?.sound },
    {
      label: "Mouth",
      detail: voice ? "the voice's in grey" : "how far it opens",
      height: 44 + (3 * room) / 4,
      range: [0, widest],
      curves,
    },
    { label: "Letters", height: 28, spans: take && [...letterSpans(take, target, animations), ...stepSpans(line)] },
    ...calls,
  ];
}
