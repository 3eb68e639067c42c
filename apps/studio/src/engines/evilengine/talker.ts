/** A game's own character on the stage. */
import { Box3, Group, Mesh, Quaternion, Vector3, type AnimationClip, type Interpolant, type Object3D } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { loadGltf } from "../../ui/stage/objects";
import { asOpened } from "../../workspace/state";
import { conversion, onlyOutput, run } from "../../workspace/verbs";
import { idOf } from "../../library/content";
import type { Face, Head } from "./heads";
import type { Character, TalkState } from "./speakers";

/** By the name of a track, such as `bone03.quaternion`. */
type Tracks = ReadonlyMap<string, Interpolant>;

interface Clip {
  duration: number;
  tracks: Tracks;
}

const prepared = ({ duration, tracks }: AnimationClip): Clip => ({
  duration,
  tracks: new Map(tracks.map((track) => [track.name, track.InterpolantFactoryMethodLinear()])),
});

export class Talker extends Group implements Head {
  private readonly bones = new Map<string, Object3D>();
  private readonly meshes: Mesh[] = [];
  readonly face: Face;

  constructor(
    private readonly model: Object3D,
    private readonly clips: ReadonlyMap<string, Clip>,
    private readonly states: readonly TalkState[],
    face?: Face,
  ) {
    super();
    this.add(model);
    model.traverse((part) => {
      part.frustumCulled = false; // Its bounds are those of the bind pose.
      if (part instanceof Mesh) this.meshes.push(part as Mesh);
      else this.bones.set(part.name, part);
    });
    this.face = face ?? this.findFace();
  }

  twin(): Talker {
    return new Talker(clone(this.model), this.clips, this.states, this.face);
  }

  canPlay({ clips }: TalkState): boolean {
    return clips.slice(0, 2).every((id) => this.clips.has(id));
  }

  /** As the engine does it: both clips loop on their own clock, and the curve blends every bone between them. */
  speak(seconds: number, opening: number, state?: string): void {
    const { clips = [] } = this.states.find(({ name }) => name === state) ?? this.states[0] ?? {};
    const [closed, open = closed] = clips.map((id) => this.clips.get(id));
    if (!closed || !open) return;
    const time = closed.duration > 0 ? seconds % closed.duration : 0;
    const [turn, place] = [new Quaternion(), new Vector3()];
    for (const [name, bone] of this.bones) {
      const values = (part: string) => [closed, open].map(({ tracks }) => tracks.get(name + part)?.evaluate(time));
      const [[shutTurn, openTurn], [shutPlace, openPlace]] = [values(".quaternion"), values(".position")];
      if (shutTurn && openTurn) bone.quaternion.fromArray(shutTurn).slerp(turn.fromArray(openTurn), opening);
      if (shutPlace && openPlace) bone.position.fromArray(shutPlace).lerp(place.fromArray(openPlace), opening);
    }
  }

  private vertices(opening: number): Vector3[] {
    this.speak(0, opening);
    this.updateMatrixWorld(true);
    return this.meshes.flatMap((mesh) =>
      Array.from({ length: mesh.geometry.getAttribute("position").count }, (_, i) =>
        mesh.getVertexPosition(i, new Vector3()),
      ),
    );
  }

  /** No file says where the face is. The mouth is what moves most as it opens, and the face reaches from there to the top. */
  private findFace(): Face {
    const [open, shut] = [this.vertices(1), this.vertices(0)];
    const body = new Box3().setFromPoints(shut);
    const size = body.getSize(new Vector3());
    const [mouth, halfWidth] = [new Vector3(), size.x / 2];
    let total = 0;
    shut.forEach((vertex, i) => {
      const weight = vertex.distanceTo(open[i] ?? vertex) ** 3;
      mouth.addScaledVector(vertex, weight);
      total += weight;
    });
    if (!(total > 0)) return { centre: body.getCenter(mouth), radius: 0.6 * Math.max(size.x, size.y), halfWidth };
    mouth.divideScalar(total);
    const radius = Math.max(0.95 * (body.max.y - mouth.y), 0.3 * size.y);
    return { centre: mouth.setY(body.max.y - 0.74 * radius), radius, halfWidth };
  }
}

export interface LoadedTalker {
  talker: Talker;
  /** What is missing from it or damaged. */
  faults: string[];
}

async function exported({ id, states }: Character, archives: readonly string[]): Promise<LoadedTalker> {
  const result = await run(conversion(archives, "speaker.glb", { select: id, anim: states.map(({ name }) => name) }));
  const { scene, animations } = await loadGltf(onlyOutput(result));
  const [made] = result.report.characters as { clips: { id: string }[] }[];
  const clips = new Map(animations.map((clip, i) => [made?.clips[i]?.id ?? "", prepared(clip)]));
  const faults = (result.report.findings ?? []).map(({ member, message }) => `${member}: ${message}`);
  return { talker: new Talker(scene, clips, states), faults };
}

/** No edit in the studio changes a model, so it depends only on its archives as they were opened. */
export function modelVersion(archives: readonly string[]): string {
  return archives.map((path) => idOf(asOpened.value.get(path) ?? new Blob())).join();
}

const mostKept = 12;
const kept = new Map<string, LoadedTalker>();

/** A whole one is kept for its next lines. One with faults is tried again, since another archive may have come. */
export async function loadTalker(character: Character, archives: readonly string[]): Promise<LoadedTalker> {
  const key = `${character.id} ${modelVersion(character.archives)}`;
  const loaded = kept.get(key) ?? (await exported(character, archives));
  kept.delete(key);
  if (loaded.faults.length === 0) kept.set(key, loaded);
  for (const oldest of [...kept.keys()].slice(0, -mostKept)) kept.delete(oldest);
  return loaded;
}
