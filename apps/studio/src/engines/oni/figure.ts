import {
  Bone,
  Box3,
  ConeGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  SkinnedMesh,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
  type Object3D,
} from "three";
import type { Take } from "../../library/types";
import { groundGrid } from "../../ui/stage/objects";
import type { Framing } from "../../ui/stage/Stage";

/** A take's positions are in decimetres, and glTF's in metres. */
const metresPerUnit = 0.1;
const gridCell = 0.5;
const colours = { bone: 0x4fd1ff, chosen: 0xffc233, striking: 0xff3d2e };

/** It is drawn over the body. */
function marker(geometry: BufferGeometry, color: number, opacity = 0.9) {
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ color, opacity, transparent: true, depthTest: false }));
  mesh.renderOrder = 1;
  return mesh;
}

/** A spike from a bone's parent to the bone. */
function spikeTo({ position }: Bone): Mesh {
  const length = position.length();
  const spike = marker(new ConeGeometry(0.014, length, 6).translate(0, length / 2, 0), colours.bone, 0.75);
  spike.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), position.clone().normalize());
  return spike;
}

function jointOf(bone: Bone) {
  const ball = marker(new SphereGeometry(0.018, 12, 8), colours.bone);
  const glow = marker(new SphereGeometry(0.12, 24, 16), colours.striking, 0.4);
  const spike = spikeTo(bone);
  bone.add(ball, glow);
  if (bone.parent instanceof Bone) bone.parent.add(spike);
  return { bone, ball, glow, spike, rest: { position: bone.position.clone(), rotation: bone.quaternion.clone() } };
}

/** A character as troupe exports it, on a floor, posed by what `troupe play` gives. */
export class Figure extends Group {
  private readonly joints: ReturnType<typeof jointOf>[];
  private readonly floor = groundGrid(16 * gridCell, 16);
  private readonly standing = new Box3();

  constructor(private readonly model: Object3D) {
    super();
    const bones: Bone[] = [];
    model.traverse((part) => {
      if (part instanceof Bone) bones.push(part as Bone);
      if (part instanceof SkinnedMesh) {
        // Its bounds are those of the T-pose, which an animation leaves.
        part.frustumCulled = false;
        const { geometry } = part as SkinnedMesh;
        geometry.computeBoundingBox();
        this.standing.union(geometry.boundingBox ?? new Box3());
      }
    });
    this.joints = bones.map(jointOf);
    this.add(model, this.floor);
  }

  framing(): Framing {
    const height = Math.max(this.standing.max.y, 0.1);
    const corner = (side: number, y: number) => new Vector3(side * 0.15 * height, y, side * 0.15 * height);
    return { bounds: new Box3(corner(-1, -0.05 * height), corner(1, 1.17 * height)), from: new Vector3(0.85, 0.22, 1) };
  }

  /** Stands on the floor of another figure as the victim of its throw, turned by `facing`. */
  poseAsVictim(take: Take, tick: number, facing: number, thrower: Figure): void {
    this.pose(take, tick, false, "victim/");
    this.joints[0]?.bone.quaternion.premultiply(new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), facing));
    this.model.position.copy(thrower.model.position);
    this.floor.visible = false;
  }

  /** Without a take, it stands in the T-pose. With `follow`, the floor moves under it instead. */
  pose(take: Take | undefined, tick: number, follow: boolean, prefix = ""): void {
    const read = (channel: string): number =>
      take?.channels.get(prefix + channel)?.[Math.min(tick, take.ticks - 1)] ?? 0;
    for (const { bone, rest } of this.joints) {
      const vector = (name: string): number[] => ["x", "y", "z", "w"].map((axis) => read(`${name}.${axis}`));
      bone.position.copy(rest.position);
      bone.quaternion.copy(rest.rotation);
      if (!take?.channels.has(`${bone.name}/rotation.w`)) continue;
      bone.quaternion.fromArray(vector(`${bone.name}/rotation`));
      if (!(bone.parent instanceof Bone)) {
        bone.position.fromArray(vector(`${bone.name}/world`)).multiplyScalar(metresPerUnit);
      }
    }
    const { x, z } = (follow ? this.joints[0]?.bone.position : undefined) ?? new Vector3();
    this.model.position.set(-x, 0, -z);
    this.floor.position.set(-x % gridCell, 0, -z % gridCell);
  }

  mark(skeleton: boolean, chosen: string | undefined, striking: readonly string[]): void {
    for (const { bone, ball, glow, spike } of this.joints) {
      ball.visible = spike.visible = skeleton;
      ball.material.color.set(bone.name === chosen ? colours.chosen : colours.bone);
      ball.scale.setScalar(bone.name === chosen ? 1.9 : 1);
      glow.visible = striking.includes(bone.name);
    }
  }
}
