/** The map and the cast in three.js. Each loads once for each content, and an edit only brings new poses. */
import {
  AnimationClip,
  AnimationMixer,
  Group,
  LoopOnce,
  Matrix4,
  Raycaster,
  Vector3,
  LinearFilter,
  type MeshBasicMaterial,
  type Mesh,
  type Object3D,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import type { Finding } from "../../library/types";
import { loadGltf } from "../../ui/stage/objects";
import { versionOf } from "../../workspace/state";
import type { Place } from "../view";
import { placeBackdrop } from "./backdrop";
import { exportParts, stageFiles, type Staging } from "./staging";

/** The game draws shapes in their order, and some that are see-through still hide what comes later. */
export function drawAsTheGame(root: Object3D, firstOrder = 0): void {
  let order = firstOrder;
  root.traverse((part) => {
    const { material } = part as Partial<Mesh<never, MeshBasicMaterial>>;
    if (!material) return;
    part.renderOrder = order++;
    // A skinned mesh's bounds are those of its rest pose.
    part.frustumCulled = false;
    if (material.userData.troupe_writes_depth) Object.assign(material, { depthWrite: true, alphaTest: 0.02 });
    if (material.userData.troupe_no_mipmaps && material.map) material.map.minFilter = LinearFilter;
  });
}

const nodesOf = (gltf: GLTF): Promise<Object3D[]> => gltf.parser.getDependencies("node") as Promise<Object3D[]>;

interface Scenery {
  root: Object3D;
  /** What creatures stand on. It is never drawn, and stays in world coordinates. */
  ground?: Object3D;
  findings: Finding[];
}

async function loadScenery(place: Place): Promise<Scenery> {
  const { glb, findings } = await exportParts(place, ["map", "ground"], { "max-ticks": 1 });
  const parts = (await loadGltf(glb)).scene.children.filter(({ userData }) => userData.troupe_role === "stage");
  const ground = parts.find(({ userData }) => userData.troupe_ground);
  const root = new Group();
  for (const part of parts) if (part !== ground) root.add(part);
  drawAsTheGame(root, -10_000);
  ground?.removeFromParent().updateMatrixWorld();
  return { root, ground, findings };
}

interface Cast {
  root: Object3D;
  nodes: Object3D[];
  mixer: AnimationMixer;
}

async function loadCast(place: Place, hold: number): Promise<Cast> {
  const gltf = await loadGltf((await exportParts(place, ["cast"], { hold })).glb);
  drawAsTheGame(gltf.scene);
  return { root: gltf.scene, nodes: await nodesOf(gltf), mixer: new AnimationMixer(gltf.scene) };
}

/** Keeps only the last, since a real stage is large. */
function lastOne<T>(): (key: string, load: () => Promise<T>) => Promise<T> {
  let last: { key: string; value: T } | undefined;
  return async (key, load) => (last = last?.key === key ? last : { key, value: await load() }).value;
}

const [lastScenery, lastCast] = [lastOne<Scenery>(), lastOne<Cast>()];

/** A scene's stage, brought into the scene's own space. */
export class StageSet {
  private readonly toScene = new Matrix4();
  private readonly action;

  constructor(
    readonly staging: Staging,
    readonly findings: readonly Finding[],
    private readonly scenery: Scenery,
    private readonly cast: Cast,
    clip: AnimationClip,
  ) {
    for (const root of this.objects) placeBackdrop(root, staging.origin);
    this.toScene.compose(cast.root.position, cast.root.quaternion, cast.root.scale);
    this.action = cast.mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
    this.action.paused = true;
  }

  get objects(): Object3D[] {
    return [this.scenery.root, this.cast.root];
  }

  get hasMap(): boolean {
    return this.scenery.root.children.length > 0;
  }

  pose(tick: number): void {
    this.action.time = tick / 30;
    this.cast.mixer.update(0);
    this.cast.root.updateMatrixWorld(true);
  }

  /** The node that an actor's model stands on. Its first child is the model's top joint. */
  nodeOf(name: string): Object3D | undefined {
    return this.cast.nodes.find(({ userData }) => userData.troupe_figure === name);
  }

  /** Whether an actor should have a model, and the files don't give it one. */
  lacksModel(name: string): boolean {
    return this.findings.some(({ message }) => message.startsWith(`${name} is only a marker`));
  }

  /** The first ground that a ray meets. Without a map, that is the level of the origin. */
  groundAlong(from: Vector3, direction: Vector3): Vector3 | undefined {
    const caster = new Raycaster(from.clone(), direction.clone());
    caster.ray.applyMatrix4(this.toScene.clone().invert());
    const [hit] = this.scenery.ground ? caster.intersectObject(this.scenery.ground) : [];
    if (hit) return hit.point.applyMatrix4(this.toScene);
    const distance = -from.y / direction.y;
    return !this.hasMap && distance > 0 ? from.clone().addScaledVector(direction, distance) : undefined;
  }

  /** As in the game, the highest ground counts. */
  groundUnder(point: Vector3): Vector3 {
    return this.groundAlong(point.clone().setY(1e5), new Vector3(0, -1, 0)) ?? point;
  }
}

/** Gives the cast the poses of another export, whose nodes are the same ones in the same order. */
async function takePoses(cast: Cast, poses: GLTF): Promise<AnimationClip> {
  cast.mixer.stopAllAction().uncacheRoot(cast.root);
  const uuids = new Map<string, string>();
  (await nodesOf(poses)).forEach((node, i) => {
    const own = cast.nodes[i];
    own?.position.copy(node.position);
    own?.quaternion.copy(node.quaternion);
    own?.scale.copy(node.scale);
    if (own) uuids.set(node.name || node.uuid, own.uuid);
  });
  const tracks = poses.animations[0]?.tracks ?? [];
  for (const track of tracks) track.name = track.name.replace(/^[^.]*/, (name) => uuids.get(name) ?? name);
  return new AnimationClip("cutscene", -1, tracks);
}

export async function loadSet(place: Place, hold: number): Promise<StageSet> {
  const { glb, staging, findings } = await exportParts(place, ["poses"], { hold });
  const [poses, version] = [await loadGltf(glb), versionOf(stageFiles.peek())];
  const scenery = await lastScenery(`${staging.map} ${version}`, () => loadScenery(place));

  const { nodes } = poses.parser.json as { nodes?: { name?: string }[] };
  const models = staging.figures.map(({ model, crc32 }) => [model, crc32]);
  const castKey = JSON.stringify([nodes?.map(({ name }) => name), models, version]);
  const cast = await lastCast(castKey, () => loadCast(place, hold));

  const aboutTheMap = scenery.findings.filter(({ message }) => /^(a part of )?the map \S+ is left out/.test(message));
  return new StageSet(staging, [...findings, ...aboutTheMap], scenery, cast, await takePoses(cast, poses));
}
