/** A scene's camera, and markers for its actors. They are made once, and the scene's Take poses them. */
import {
  Box3,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Points,
  PointsMaterial,
  TorusGeometry,
  Vector3,
  type Object3D,
} from "three";
import type { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import { release, textLabel } from "../../ui/stage/objects";
import { cameraOf, type Cutscene } from "./cutscene";
import type { SceneObject } from "./scenes";
import type { StageSet } from "./set";

const actorColours = [0xf08a24, 0x2fa87a, 0xd9548c, 0x8b6be0, 0x2aa7c9, 0xc9b02a];
const cameraColour = 0x4a80f0;

interface Marker {
  node: Object3D;
  label: CSS2DObject;
  isEffect: boolean;
}

/** A pawn of height 1 that stands on its origin and faces +Z. */
function pawn(name: string, color?: number): Marker {
  const material = new MeshStandardMaterial({ color, roughness: 0.6 });
  const body = new Mesh(new CapsuleGeometry(0.25, 0.5, 6, 16).translate(0, 0.5, 0), material);
  const nose = new Mesh(new ConeGeometry(0.12, 0.3, 12).rotateX(Math.PI / 2).translate(0, 0.72, 0.34), material);
  const label = textLabel(name);
  label.position.y = 1;
  return { node: new Group().add(body, nose, label), label, isEffect: false };
}

/** An effect often stands on an actor, so it is a ring on the ground. Its name shows only while it is picked. */
function ring(name: string, color?: number): Marker {
  const label = textLabel(name);
  label.center.y = -0.5;
  const band = new TorusGeometry(0.7, 0.04, 8, 40).rotateX(Math.PI / 2);
  return { node: new Group().add(new Mesh(band, new MeshStandardMaterial({ color })), label), label, isEffect: true };
}

const hasMarker = ({ type, role }: SceneObject): boolean =>
  type === "particle" || (type === "actor" && role !== "game commands");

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

/** Aims a camera as the games do: at a point with Y up, and then rolled by some degrees. */
export function aim(camera: Object3D, position: Vector3, target: Vector3, roll: number): void {
  camera.position.copy(position);
  camera.lookAt(target);
  camera.rotateZ(MathUtils.degToRad(roll));
}

export class Film {
  readonly root = new Group();
  /** What the game sees, on its screen of 4 by 3. */
  readonly camera = new PerspectiveCamera(45, 4 / 3);
  readonly target = new Vector3();
  roll = 0;
  /** Of everywhere that the camera, its target and the actors go. */
  readonly bounds = new Box3();

  private readonly guides = new Group();
  private readonly pyramid = viewPyramid();
  private readonly sightLine = lines([new Vector3(), new Vector3(0, 0, -1)], 0.35);
  private readonly markers = new Map<string, Marker>();
  private path = new Group();
  private markerSize = 20;
  private scene?: Cutscene;

  constructor() {
    this.root.add(this.guides.add(this.pyramid, this.sightLine));
  }

  /** Goes over to another scene, or to the same one after an edit. The markers that it had stay. */
  follow(scene: Cutscene): void {
    if (scene === this.scene) return;
    this.scene = scene;
    const [cast, camera] = [scene.objects.filter(hasMarker), cameraOf(scene)];
    for (const [name, { node }] of this.markers) {
      if (cast.some((each) => each.name === name)) continue;
      release(node);
      this.markers.delete(name);
    }
    cast.forEach(({ name, type, role }, i) => {
      if (this.markers.has(name)) return;
      const marker = (role === "effect" || type === "particle" ? ring : pawn)(
        name,
        actorColours[i % actorColours.length],
      );
      this.markers.set(name, marker);
      this.root.add(marker.node);
    });

    const pointsOf = (channel: string) =>
      Array.from({ length: scene.take.ticks }, (_, i) => this.vector(channel, scene.take.first_tick + i));
    const [positions = [], targets = []] =
      camera === undefined ? [] : [pointsOf(`${camera}/position`), pointsOf(`${camera}/target`)];
    this.bounds.setFromPoints([positions, targets, ...cast.map(({ name }) => pointsOf(`${name}/translation`))].flat());
    if (this.bounds.getSize(new Vector3()).length() === 0) this.bounds.expandByPoint(new Vector3()).expandByScalar(100);
    this.markerSize = Math.max((targets[0] ? (positions[0]?.distanceTo(targets[0]) ?? 0) : 0) / 20, 20);
    this.drawPath(
      positions,
      scene.steps.filter(({ object }) => object === camera).map(({ tick }) => tick - scene.take.first_tick),
    );
  }

  /** Looks everything up at a tick. `withGuides` also shows the camera itself, and its path. */
  pose(tick: number, picked: string, withGuides: boolean, set?: StageSet): void {
    set?.pose(tick);
    for (const [name, { node, label, isEffect }] of this.markers) {
      const turn = this.vector(`${name}/rotation`, tick).multiplyScalar(MathUtils.DEG2RAD);
      node.position.copy(this.vector(`${name}/translation`, tick));
      node.rotation.setFromVector3(turn, "ZYX");
      node.scale.copy(this.vector(`${name}/scale`, tick, 1)).multiplyScalar(this.markerSize);
      // On the game's stage, a name follows its model. Markers would spoil the shot, so they show only from outside.
      const joint = set?.nodeOf(name)?.children[0];
      joint?.getWorldPosition(node.position);
      const isMarked = !set || withGuides || name === picked || set.lacksModel(name);
      for (const part of node.children) part.visible = isMarked && !joint;
      label.visible = isMarked && (!isEffect || name === picked);
      label.element.classList.toggle("picked", name === picked);
    }
    const name = this.scene && cameraOf(this.scene);
    this.guides.visible = withGuides && name !== undefined;
    if (name !== undefined) this.poseCamera(name, tick);
  }

  private poseCamera(name: string, tick: number): void {
    const { camera, pyramid, sightLine, target } = this;
    this.roll = this.value(`${name}/roll`, tick);
    aim(camera, this.vector(`${name}/position`, tick), target.copy(this.vector(`${name}/target`, tick)), this.roll);
    camera.fov = MathUtils.clamp(this.value(`${name}/fov`, tick, 45), 0.5, 165);
    camera.near = MathUtils.clamp(this.value(`${name}/near`, tick, 1), 0.001, 1e6);
    camera.far = Math.max(this.value(`${name}/far`, tick, 12_800), 2 * camera.near);

    for (const guide of [pyramid, sightLine]) {
      guide.position.copy(camera.position);
      guide.quaternion.copy(camera.quaternion);
    }
    const spread = Math.tan((camera.fov * Math.PI) / 360);
    pyramid.scale.set(spread * camera.aspect, spread, 1).multiplyScalar(3 * this.markerSize);
    sightLine.scale.z = camera.position.distanceTo(target);
  }

  /** The line breaks at each cut. */
  private drawPath(positions: readonly Vector3[], cuts: readonly number[]): void {
    const pieces = positions.flatMap((point, i) => (cuts.includes(i) ? [] : [positions[i - 1] ?? point, point]));
    release(this.path);
    this.path = new Group().add(lines(pieces), dots(positions.filter((_, i) => i % 10 === 0)));
    this.guides.add(this.path);
  }

  private value(channel: string, tick: number, otherwise = 0): number {
    const value = this.scene?.take.channels.get(channel)?.[tick - this.scene.take.first_tick];
    return value !== undefined && Number.isFinite(value) ? value : otherwise;
  }

  private vector(channel: string, tick: number, otherwise = 0): Vector3 {
    return new Vector3().fromArray(["x", "y", "z"].map((axis) => this.value(`${channel}.${axis}`, tick, otherwise)));
  }
}
