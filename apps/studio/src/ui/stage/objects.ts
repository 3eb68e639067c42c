/** Things to put on a Stage. */
import { GridHelper, Texture, type Mesh, type Object3D } from "three";
import { GLTFLoader, type GLTF } from "three/addons/loaders/GLTFLoader.js";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import { bytesOf } from "../../library/content";

/** A `.glb`, or a `.gltf` with its data embedded. */
export const loadGltf = async (content: Blob): Promise<GLTF> =>
  new GLTFLoader().parseAsync((await bytesOf(content)).buffer, "");

/** Text that floats just above its parent. */
export function textLabel(text: string): CSS2DObject {
  const label = new CSS2DObject(
    Object.assign(document.createElement("span"), { className: "label", textContent: text }),
  );
  label.center.set(0.5, 1.2);
  return label;
}

/** A ground grid, in a grey that suits both themes. */
export function groundGrid(size: number, divisions = 20): GridHelper {
  const grid = new GridHelper(size, divisions, 0x808899, 0x808899);
  Object.assign(grid.material, { transparent: true, opacity: 0.3 });
  return grid;
}

/** Takes an object off the stage, and frees what it held on the graphics card. It may be added again later. */
export function release(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => {
    if (part instanceof CSS2DObject) part.element.remove();
    const { geometry, material = [] } = part as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  });
}
