/** The user's own stage, to frame shots against. */
import { Group, MathUtils, type Object3D } from "three";
import type { Bytes } from "../../library/types";
import { loadGltf } from "../../ui/stage/objects";
import { convert } from "../../workspace/verbs";
import type { Item } from "../view";
import { memberOf } from "./cutscene";
import { nodesWithRole } from "./film";
import type { Origin } from "./scenes";

export const isGltf = (path: string): boolean => /\.gl(b|tf)$/i.test(path);

/** It goes through the library's `--with`, which finds a .gltf's other files and explains a bad one. */
export async function loadBackdrop({ file, key }: Item, path: string, dropped: ReadonlyMap<string, Bytes>) {
  const glb = await convert([file], "glb", { select: memberOf(key), with: path, "max-ticks": 1 }, dropped);
  return new Group().add(...nodesWithRole((await loadGltf(glb)).scene, "stage"));
}

/** The scene stays in its own space, so a stage in world coordinates is brought to it. */
export function placeBackdrop(backdrop: Object3D, [x, y, z, yaw]: Origin): void {
  backdrop.rotation.y = -MathUtils.degToRad(yaw);
  backdrop.position.set(-x, -y, -z).applyEuler(backdrop.rotation);
}
