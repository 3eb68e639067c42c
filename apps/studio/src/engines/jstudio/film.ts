/** A scene's exported glTF, dressed with markers for its actors and a path for its camera. */
import {
  AnimationMixer,
  Box3,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Points,
  PointsMaterial,
  TorusGeometry,
  Vector3,
  type AnimationClip,
  type Object3D,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { textLabel } from "../../ui/stage/objects";

const actorColours = [0xf08a24, 0x2fa87a, 0xd9548c, 0x8b6be0, 0x2aa7c9, 0xc9b02a];
const cameraColour = 0x4a80f0;

export function nodesWithRole(root: Object3D, role: string): Object3D[] {
  const found: Object3D[] = [];
  root.traverse((node) => node.userData.troupe_role === role && found.push(node));
  return found;
}

/** A pawn of height 1 that stands on its origin and faces +Z. */
function pawn(name: string, color?: number): Object3D {
  const material = new MeshStandardMaterial({ color, roughness: 0.6 });
  const body = new Mesh(new CapsuleGeometry(0.25, 0.5, 6, 16).translate(0, 0.5, 0), material);
  const nose = new Mesh(new ConeGeometry(0.12, 0.3, 12).rotateX(Math.PI / 2).translate(0, 0.72, 0.34), material);
  const label = textLabel(name);
  label.position.y = 1;
  return new Group().add(body, nose, label);
}

/** An effect often stands on an actor, so it is a ring on the ground, with its name below. */
function ring(name: string, color?: number): Object3D {
  const label = textLabel(name);
  label.center.y = -0.5;
  const band = new TorusGeometry(0.7, 0.04, 8, 40).rotateX(Math.PI / 2);
  return new Group().add(new Mesh(band, new MeshStandardMaterial({ color })), label);
}

const dots = (points: Vector3[]): Points =>
  new Points(
    new BufferGeometry().setFromPoints(points),
    new PointsMaterial({ color: cameraColour, size: 3, sizeAttenuation: false }),
  );

const lines = (points: Vector3[], opacity = 1): LineSegments =>
  new LineSegments(
    new BufferGeometry().setFromPoints(points),
    new LineBasicMaterial({ color: cameraColour, transparent: true, opacity }),
  );

/** The pyramid that a camera with a square view of 90° sees, one unit deep. */
function viewPyramid(): LineSegments {
  const corners = [new Vector3(1, 1, -1), new Vector3(-1, 1, -1), new Vector3(-1, -1, -1), new Vector3(1, -1, -1)];
  return lines(corners.flatMap((corner, i) => [new Vector3(), corner, corner, corners.at(i - 1) ?? corner]));
}

/** Each piece of a node's path, as two points. The export puts keys close together only at a cut. */
function pathOf(node: Object3D, clip: AnimationClip | undefined, rate: number): Vector3[] {
  const { times = [], values = [] } = clip?.tracks.find(({ name }) => name === `${node.name}.position`) ?? {};
  const point = (i: number) => new Vector3().fromArray(values, 3 * i);
  return Array.from(times).flatMap((time, i) =>
    time - (times[i - 1] ?? time) > 0.5 / rate ? [point(i - 1), point(i)] : [],
  );
}

export class Film {
  readonly root = new Group();
  /** What the game sees. It is missing from a scene that leaves the camera to the game. */
  readonly camera?: PerspectiveCamera;
  readonly cameraName?: string;
  readonly target = new Vector3();
  /** Of everywhere that the camera, its target and the actors go. */
  readonly bounds = new Box3();

  private readonly guides = new Group();
  private readonly pyramid = viewPyramid();
  private readonly sightLine = lines([new Vector3(), new Vector3(0, 0, -1)], 0.35);
  private readonly nodes: Partial<Record<"camera" | "target" | "fov", Object3D>> = {};
  private readonly mixer: AnimationMixer;
  private readonly clip?: AnimationClip;
  private readonly markerSize: number;

  constructor(
    { scene, animations }: GLTF,
    private readonly rate: number,
    effects: readonly string[],
  ) {
    [this.clip] = animations;
    this.mixer = new AnimationMixer(scene);
    for (const role of ["camera", "target", "fov"] as const) [this.nodes[role]] = nodesWithRole(scene, role);
    const { camera, target } = this.nodes;
    const actors = nodesWithRole(scene, "actor");

    for (const node of [camera, target, ...actors].filter((each) => !!each)) {
      for (const point of [node.position, ...pathOf(node, this.clip, rate)]) this.bounds.expandByPoint(point);
    }
    if (this.bounds.getSize(new Vector3()).length() === 0) this.bounds.expandByPoint(new Vector3()).expandByScalar(100);
    const distance = camera && target ? camera.position.distanceTo(target.position) : 0;
    this.markerSize = Math.max(distance / 20, 20);

    actors.forEach((actor, i) => {
      const name = String(actor.userData.troupe_object);
      const marker = (effects.includes(name) ? ring : pawn)(name, actorColours[i % actorColours.length]);
      marker.scale.setScalar(this.markerSize);
      actor.add(marker);
    });
    if (camera instanceof PerspectiveCamera) {
      this.camera = camera;
      this.cameraName = String(camera.userData.troupe_object);
      this.pyramid.add(textLabel(this.cameraName));
      const path = pathOf(camera, this.clip, rate);
      this.guides.add(lines(path), dots(path), this.pyramid, this.sightLine);
    }
    this.root.add(scene, this.guides);
  }

  /** Looks every node up at a tick. `withGuides` also shows the camera itself, and its path. */
  pose(tick: number, withGuides: boolean): void {
    if (this.clip) {
      this.mixer.clipAction(this.clip).play().time = tick / this.rate;
      this.mixer.update(0);
    }
    const { camera, pyramid, sightLine } = this;
    this.guides.visible = withGuides;
    if (!camera) return;
    camera.fov = this.nodes.fov?.position.x ?? camera.fov;
    this.target.copy(this.nodes.target?.position ?? this.target);

    for (const guide of [pyramid, sightLine]) {
      guide.position.copy(camera.position);
      guide.quaternion.copy(camera.quaternion);
    }
    const spread = Math.tan((camera.fov * Math.PI) / 360);
    pyramid.scale.set(spread * camera.aspect, spread, 1).multiplyScalar(3 * this.markerSize);
    sightLine.scale.z = camera.position.distanceTo(this.target);
  }
}
