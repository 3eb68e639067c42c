/** A head's glTF as it is drawn. */
import { Box3, Mesh, Vector3, type BufferGeometry, type MeshStandardMaterial, type Object3D } from "three";
import type { Take } from "../../library/types";
import { tickAt } from "../../playback/transport";
import { boundsOf } from "../../ui/stage/Stage";

type Part = Mesh<BufferGeometry, MeshStandardMaterial>;

function partsOf(model: Object3D): Part[] {
  const parts: Part[] = [];
  model.traverse((part) => part instanceof Mesh && parts.push(part as Part));
  return parts;
}

/** In the export, expression 0 is the mesh itself and each other one a morph target. */
export function showBlend(model: Object3D, from: number, to = from, weight = 0): void {
  for (const { morphTargetInfluences: influences = [] } of partsOf(model)) {
    influences.forEach((_, i) => (influences[i] = (i + 1 === from ? 1 - weight : 0) + (i + 1 === to ? weight : 0)));
  }
}

export const valueAt = (take: Take | undefined, channel: string, seconds: number): number =>
  take?.channels.get(channel)?.[Math.min(tickAt(seconds, take.rate), take.ticks - 1)] ?? 0;

/** `target` is the name of the head's channels. Without a take, the head is at rest. */
export function showTake(model: Object3D, take: Take | undefined, target: string, seconds: number): void {
  const [from = 0, to, weight] = ["from", "to", "weight"].map((name) => valueAt(take, `${target}/${name}`, seconds));
  showBlend(model, from, to, weight);
}

const tints = [0x7f95c4, 0xe6cdb0, 0xf1f1f4, 0xb0707a, 0x9fb8ae, 0x5d6378];

/** The game's heads are plain grey without their textures. A tint for each, by size, tells their parts apart. */
export function tinted(model: Object3D): Object3D {
  const parts = partsOf(model);
  const isGrey = ({ material: { color, vertexColors, map } }: Part) => !vertexColors && !map && color.r === color.b;
  const textureOf = ({ material }: Part) => material.name.replace(/^material_\d+/, "");
  const bySize = parts.toSorted((a, b) => (b.geometry.index?.count ?? 0) - (a.geometry.index?.count ?? 0));
  const textures = [...new Set(bySize.map(textureOf))];
  if (parts.every(isGrey)) {
    for (const part of parts) part.material.color.set(tints[textures.indexOf(textureOf(part)) % tints.length] ?? 0);
  }
  return model;
}

const blinkAndSpeech = [3, 7];

/** The eyes and mouth, found as the points that move most when the head blinks or speaks. */
export function faceBounds(model: Object3D): Box3 {
  const whole = boundsOf(model);
  const least = 0.02 * whole.getSize(new Vector3()).y;
  const [face, point] = [new Box3(), new Vector3()];
  for (const part of partsOf(model)) {
    for (const moves of blinkAndSpeech.flatMap((k) => part.geometry.morphAttributes.position?.[k - 1] ?? [])) {
      for (let i = 0; i < moves.count; i++) {
        if (point.fromBufferAttribute(moves, i).length() < least) continue;
        face.expandByPoint(part.localToWorld(part.getVertexPosition(i, point)));
      }
    }
  }
  return face.isEmpty() ? whole : face;
}
