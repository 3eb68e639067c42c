/** The user's own stage, to frame shots against. */
import { Group, MathUtils, type Object3D } from "three";
import type { Files } from "../../library/types";
import { loadGltf } from "../../ui/stage/objects";
import { convert } from "../../workspace/verbs";
import type { Place } from "../view";
import { memberOf } from "./cutscene";
import type { Origin } from "./scenes";

/** Only the last is kept, since a real stage is large. */
let loaded: { content?: Blob; backdrop: Object3D } | undefined;

/**
 * Loads a stage once for each content. It goes through the library's `--with`, which finds a .gltf's other files and
 * explains a bad one.
 */
export async function loadBackdrop({ file, key }: Place, path: string, from: Files): Promise<Object3D> {
  const content = from.get(path);
  if (!loaded || loaded.content !== content) {
    const glb = await convert([file], "glb", { select: memberOf(key), with: path, "max-ticks": 1 }, from);
    const parts: Object3D[] = [];
    (await loadGltf(glb)).scene.traverse((node) => node.userData.troupe_role === "stage" && parts.push(node));
    loaded = { content, backdrop: new Group().add(...parts) };
  }
  return loaded.backdrop;
}

/** The scene stays in its own space, so a stage in world coordinates is brought to it. */
export function placeBackdrop(backdrop: Object3D, [x, y, z, yaw]: Origin): void {
  backdrop.rotation.y = -MathUtils.degToRad(yaw);
  backdrop.position.set(-x, -y, -z).applyEuler(backdrop.rotation);
}
