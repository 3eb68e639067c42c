/** A voice on an avatar, as the library's `lipsync` makes it. */
import { AnimationMixer, Box3, Mesh, PropertyBinding, Vector3, type Object3D } from "three";
import type { Files, Request, Take } from "../../library/types";
import { decodeSound, toWav } from "../../playback/sound";
import { loadGltf } from "../../ui/stage/objects";
import { boundsOf, type Framing } from "../../ui/stage/Stage";
import { convert, onlyOutput, run, scratch } from "../../workspace/verbs";

export interface Speaking {
  avatar: string;
  voice?: string;
  rig?: string;
  /** One of the avatar's clips, which the speech joins. */
  clip?: string;
  gain?: number;
}

interface Report {
  rig: { kind: string; title: string; names: string[]; others: string[] };
  keys: { targets?: [mesh: number, target: number][] }[];
}

export interface Speech {
  rig: Report["rig"];
  take?: Take;
  sound?: AudioBuffer;
  model: Object3D;
  /** The avatar's own clips. */
  clips: string[];
  duration: number;
  framing: () => Framing;
  pose: (seconds: number) => void;
}

/** Without an output, the library answers with the keys. Without a voice, a moment of silence stands in. */
export function speechRequest({ avatar, voice, rig, clip, gain }: Speaking, output?: string, attach?: Files): Request {
  const input = voice ?? scratch("voice", "no voice.wav");
  const silence = toWav(new AudioBuffer({ length: 1600, sampleRate: 16_000 }));
  return {
    verb: "lipsync",
    inputs: [input],
    output: output && scratch("made", output),
    options: { base: avatar, style: "natural", rig, clip, gain },
    attach: voice ? attach : new Map([...(attach ?? []), [input, silence]]),
  };
}

/** The points that one morph target moves, in all the meshes of an object. */
function movedBy(target: number, face: Object3D): Box3 {
  const [bounds, point] = [new Box3(), new Vector3()];
  face.traverse((part) => {
    const offsets = part instanceof Mesh ? (part as Mesh).geometry.morphAttributes.position?.[target] : undefined;
    for (let i = 0; offsets && i < offsets.count; i++) {
      if (point.fromBufferAttribute(offsets, i).lengthSq() === 0) continue;
      bounds.expandByPoint(part.localToWorld((part as Mesh).getVertexPosition(i, point)));
    }
  });
  return bounds;
}

/** The head, which is a few times the size of its mouth. A jaw bone doesn't show where that is, so then it is all. */
function headBounds(model: Object3D, face: Object3D | undefined, { keys }: Report): Box3 {
  const target = keys[0]?.targets?.[0]?.[1];
  model.updateMatrixWorld(true);
  const mouth = face && target !== undefined ? movedBy(target, face) : new Box3();
  if (mouth.isEmpty()) return boundsOf(model);
  const size = mouth.getSize(new Vector3()).length();
  return mouth.expandByScalar(size).translate(new Vector3(0, size / 3, 0));
}

export async function loadSpeech(speaking: Speaking): Promise<Speech> {
  const { report, take } = await run(speechRequest({ ...speaking, clip: undefined }));
  const { rig } = report as unknown as Report;
  const { scene: model, animations, parser } = await loadGltf(onlyOutput(await run(speechRequest(speaking, "x.glb"))));
  const sound = speaking.voice ? await decodeSound(await convert([speaking.voice], "wav")) : undefined;

  // A new clip comes last. Those without a name go by their number.
  const names = (parser.json as { animations: { name?: string }[] }).animations.map(({ name }, i) => name ?? `${i}`);
  const clip = speaking.clip === undefined ? animations.at(-1) : animations[names.indexOf(speaking.clip)];
  if (!clip) throw new Error("The avatar no longer has that clip.");
  const mixer = new AnimationMixer(model);
  mixer.clipAction(clip).play();
  const track = clip.tracks.find(({ name }) => name.endsWith(".morphTargetInfluences"));
  const face =
    track && (PropertyBinding.findNode(model, PropertyBinding.parseTrackName(track.name).nodeName) as Object3D);
  const from = new Vector3(0.2, 0, rig.title.startsWith("VRM 0") ? -1 : 1);
  return {
    ...{ rig, take, sound, model },
    clips: speaking.clip === undefined ? names.slice(0, -1) : names,
    duration: Math.max(clip.duration, sound?.duration ?? 0),
    framing: () => ({
      bounds: headBounds(model, face?.parent?.type === "Group" ? face.parent : face, report as unknown as Report),
      from,
    }),
    pose: (seconds) => mixer.setTime(Math.min(seconds, clip.duration - 1e-4)),
  };
}
