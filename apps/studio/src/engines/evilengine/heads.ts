/** Whoever speaks on the stage, alone or twice: the old line beside the new one. */
import { Box3, Group, Vector3, type Object3D } from "three";
import { textLabel } from "../../ui/stage/objects";
import type { Framing } from "../../ui/stage/Stage";

export interface Face {
  centre: Vector3;
  radius: number;
  /** Of the whole body. */
  halfWidth: number;
}

export interface Head extends Object3D {
  readonly face: Face;
  /** `opening` is the curve's value, from 0 to 1. */
  speak(seconds: number, opening: number, state?: string): void;
  twin(): Head;
}

const around = (centre: Vector3, radius: number): Box3 =>
  new Box3().setFromCenterAndSize(centre, new Vector3().setScalar((2 * radius) / Math.sqrt(3)));

/** What stands beside a head while its line has an old curve too. */
export class Comparison extends Group {
  readonly old: Head;
  /** From the middle to each of the two. */
  readonly reach: number;

  constructor(head: Head) {
    super();
    const { centre, radius, halfWidth } = head.face;
    this.reach = Math.min(Math.max(halfWidth, 0.85 * radius), 1.5 * radius);
    this.old = head.twin();
    this.old.position.x = -this.reach;
    this.add(this.old);
    for (const [side, name] of [
      [-1, "Old"],
      [1, "New"],
    ] as const) {
      const label = textLabel(name);
      label.position.copy(centre).add(new Vector3(side * this.reach, -0.95 * radius, 0));
      this.add(label);
    }
  }
}

export function framingOf({ face: { centre, radius } }: Head, pair: Comparison | undefined): Framing {
  if (!pair) return { bounds: around(centre, radius), from: new Vector3(0.3, 0.08, 1) };
  // The picture is rarely less than 1.5 times as wide as it is high.
  return { bounds: around(centre, Math.max(radius, (pair.reach + 0.8 * radius) / 1.5)), from: new Vector3(0, 0.08, 1) };
}
