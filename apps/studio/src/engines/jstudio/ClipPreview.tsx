import { useEffect, useRef } from "preact/hooks";
import { AnimationMixer } from "three";
import { useLibrary } from "../../ui/hooks";
import { loadGltf, release } from "../../ui/stage/objects";
import { boundsOf, Stage } from "../../ui/stage/Stage";
import { convert } from "../../workspace/verbs";
import { drawAsTheGame } from "./set";

/** A model that plays one clip over and over. Both are paths, which may lead into archives. */
export function ClipPreview({ model, clip }: { model: string; clip: string }) {
  const element = useRef<HTMLDivElement>(null);
  const { value: gltf, error } = useLibrary(
    async () => loadGltf(await convert([model, clip], "glb")),
    model + clip,
    [],
  );

  useEffect(() => {
    const [animation] = gltf?.animations ?? [];
    if (!gltf || !animation || !element.current) return undefined;
    const [stage, mixer] = [new Stage(element.current), new AnimationMixer(gltf.scene)];
    drawAsTheGame(gltf.scene);
    stage.scene.add(gltf.scene);
    mixer.clipAction(animation).play();
    const boundsAt = (share: number) => {
      mixer.setTime(share * animation.duration);
      gltf.scene.updateMatrixWorld(true);
      return boundsOf(gltf.scene);
    };
    // A clip may carry its model far, so the view follows it.
    const [start, size] = [performance.now(), boundsAt(0.5)];
    const top = gltf.scene.getObjectByProperty("isBone", true);
    const [centre, offset] = [size.min.clone(), size.min.clone()];
    size.getCenter(offset).sub(top?.getWorldPosition(centre) ?? centre);
    stage.frame({ bounds: size.expandByScalar(size.max.distanceTo(size.min) / 20) });
    const timer = setInterval(() => {
      mixer.setTime((performance.now() - start) / 1000);
      const step = top?.getWorldPosition(centre).add(offset).sub(stage.controls.target);
      if (step && step.length() > size.max.distanceTo(size.min) / 2) {
        stage.controls.target.add(step);
        stage.orbitCamera.position.add(step);
      }
      stage.redraw();
    }, 1000 / 30);
    return () => {
      clearInterval(timer);
      release(gltf.scene);
      stage.dispose();
    };
  }, [gltf]);

  return error ? (
    <p class="hint">{error}</p>
  ) : (
    <div class="clip-preview">
      <div class="viewport" ref={element} role="img" aria-label="The clip" />
    </div>
  );
}
