import { Vector3, type Object3D } from "three";
import { useLibrary } from "../../ui/hooks";
import { boundsOf } from "../../ui/stage/Stage";
import { Viewport } from "../../ui/stage/Viewport";
import { idOfPlace } from "../../workspace/selection";
import { versionOf } from "../../workspace/state";
import { loadHead, type Head } from "./heads";
import { archivesVersion, texturesFor } from "./textures";

/** The model comes with what is wrong with its textures. */
export const useHead = (head: Head | undefined) =>
  useLibrary(async () => head && loadHead(head), head ? idOfPlace(head) : "", [
    versionOf(head?.inputs ?? []),
    head && texturesFor(head),
    archivesVersion.value,
  ]);

interface Props {
  label: string;
  model?: Object3D;
  pose: (seconds: number) => void;
}

export const HeadPicture = ({ label, model, pose }: Props) => (
  <Viewport
    objects={[model]}
    subject={model}
    framing={model && (() => ({ bounds: boundsOf(model), from: new Vector3(0.25, 0, 1) }))}
    {...{ label, pose }}
  />
);
