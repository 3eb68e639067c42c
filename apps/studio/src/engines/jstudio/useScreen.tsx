import { useMemo, useRef, useState } from "preact/hooks";
import { Vector3, type Object3D } from "three";
import { playing, time } from "../../playback/transport";
import { Button } from "../../ui/controls";
import { groundGrid } from "../../ui/stage/objects";
import type { Stage } from "../../ui/stage/Stage";
import { Viewport } from "../../ui/stage/Viewport";
import { cameraOf, tickOn, type Cutscene } from "./cutscene";
import { setCameraKey } from "./editing";
import { aim, Film } from "./film";

const viewpoints = {
  Camera: "Look through the scene's camera",
  Reframe: "Start from the scene's camera, and drag to find a new view",
  Orbit: "See the camera's path from outside",
};

type Viewpoint = keyof typeof viewpoints;

/** A grid with round squares, wide enough for all that the scene visits. */
function gridSize({ bounds }: Film): number {
  const reach = Math.max(-bounds.min.x, -bounds.min.z, bounds.max.x, bounds.max.z, 1);
  return 1000 * 2 ** Math.ceil(Math.log2(Math.max(reach / 300, 1)));
}

/** The picture of a scene, and the buttons that choose where to see it from. `scene` is missing while it loads. */
export function useScreen(
  scene: Cutscene | undefined,
  shown: Cutscene | undefined,
  picked: string,
  backdrop?: Object3D,
) {
  const film = useMemo(() => new Film(), []);
  if (shown) film.follow(shown);
  const stageRef = useRef<Stage>(undefined);
  const subject = `${shown?.file}/${shown?.key}`;
  const [wanted, setWanted] = useState<{ viewpoint: Viewpoint; subject?: string }>({ viewpoint: "Camera" });
  const hasCamera = !shown || cameraOf(shown) !== undefined;
  const isOtherShot = wanted.viewpoint === "Reframe" && wanted.subject !== subject;
  const viewpoint = !hasCamera ? "Orbit" : isOtherShot ? "Camera" : wanted.viewpoint;
  const size = gridSize(film);
  const grid = useMemo(() => groundGrid(size, 40), [size]);
  const overview = () => ({
    bounds: film.bounds.clone().expandByScalar(film.bounds.getSize(new Vector3()).length() / 20),
    from: new Vector3(0.9, 0.7, 1),
  });

  /** While reframing, the scene's camera stands where the orbit does, with its own lens and roll. */
  function pose(seconds: number, from: Viewpoint = viewpoint): void {
    if (shown) film.pose(tickOn(shown, seconds), picked, from === "Orbit");
    const stage = stageRef.current;
    if (stage && from === "Reframe") aim(film.camera, stage.orbitCamera.position, stage.controls.target, film.roll);
  }

  function lookFrom(next: Viewpoint, keepsView = false): void {
    setWanted({ viewpoint: next, subject });
    const stage = stageRef.current;
    playing.value &&= next !== "Reframe";
    if (!stage || keepsView) return;
    stage.frame(overview());
    if (next !== "Reframe") return;
    pose(time.peek(), "Camera");
    stage.orbitCamera.position.copy(film.camera.position);
    stage.controls.target.copy(film.target);
    stage.controls.update();
  }

  function keepView(): Promise<unknown> | undefined {
    if (!stageRef.current || !scene) return undefined;
    const { orbitCamera, controls } = stageRef.current;
    setWanted({ viewpoint: "Camera" });
    const view = { position: orbitCamera.position.clone(), target: controls.target.clone() };
    return setCameraKey(scene, tickOn(scene, time.peek()), view);
  }

  const tools = hasCamera && (
    <>
      {(Object.entries(viewpoints) as [Viewpoint, string][]).map(([label, hint]) => (
        <Button {...{ label, hint }} pressed={label === viewpoint} onClick={() => lookFrom(label)} />
      ))}
      {viewpoint === "Reframe" && <Button primary label="Set camera key from this view" onClick={keepView} />}
      {viewpoint === "Orbit" && <Button label="Reframe from here" onClick={() => lookFrom("Reframe", true)} />}
    </>
  );
  const picture = (
    <Viewport
      label="The cutscene"
      objects={[shown && film.root, backdrop ?? grid]}
      framing={overview}
      camera={viewpoint === "Orbit" ? undefined : film.camera}
      steersCamera={viewpoint === "Reframe"}
      {...{ subject, pose, stageRef }}
    />
  );
  return { tools, picture };
}
