import { CircleGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry, Vector3, type BufferGeometry } from "three";
import type { Head } from "./heads";

const felt = 0x45b39a;
const widestAngle = 0.75;

type Triple = [number, number, number];

function part(geometry: BufferGeometry, color: number, position: Triple, scale: Triple): Mesh {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.75 }));
  mesh.position.set(...position);
  mesh.scale.set(...scale);
  return mesh;
}

const ball = (color: number, position: Triple, ...[x, y = x, z = x]: [number, number?, number?]): Mesh =>
  part(new SphereGeometry(1, 32, 20), color, position, [x, y, z]);

/** Half of the head, up (1) or down (−1) from the line of the mouth. It turns about its back edge. */
function halfHead(side: 1 | -1, height: number, ...features: Mesh[]): Group {
  const shell = new SphereGeometry(1, 48, 20, 0, 2 * Math.PI, side > 0 ? 0 : Math.PI / 2, Math.PI / 2);
  const palate = new CircleGeometry(1, 48).rotateX((side * Math.PI) / 2);
  const scale: Triple = [1.05, height, 1];
  const half = new Group().add(
    part(shell, felt, [0, 0, 0], scale),
    part(palate, 0x7d1626, [0, 0, 0], scale),
    ...features,
  );
  const hinge = new Group().add(half);
  half.position.z = 0.9;
  hinge.position.z = -0.9;
  return hinge;
}

/** A hand puppet, for a line whose speaker has no model at hand. The games blend two whole poses, shut and open, by the curve's value, and so does this. */
export class Puppet extends Group implements Head {
  readonly face = { centre: new Vector3(0, 0.02, 0), radius: 1.7, halfWidth: 1.3 };
  private readonly skull = halfHead(
    1,
    0.95,
    ball(0xf28c3a, [0, 0.3, 0.95], 0.2, 0.16),
    ...[-1, 1].flatMap((side) => [
      ball(0xffffff, [0.36 * side, 0.72, 0.56], 0.27),
      ball(0x1c2130, [0.35 * side, 0.75, 0.79], 0.11, 0.11, 0.06),
    ]),
  );
  private readonly jaw = halfHead(-1, 0.5, ball(0xf0788a, [0, 0, 0.25], 0.45, 0.08, 0.55));

  constructor() {
    super();
    this.add(this.skull, this.jaw, ball(felt, [0, -1.5, -0.5], 0.8, 1.2, 0.6));
  }

  twin(): Puppet {
    return new Puppet();
  }

  speak(_seconds: number, value: number): void {
    this.skull.rotation.x = -0.015 - 0.35 * widestAngle * value;
    this.jaw.rotation.x = 0.015 + 0.45 * widestAngle * value;
  }
}
