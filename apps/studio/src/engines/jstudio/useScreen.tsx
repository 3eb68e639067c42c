import { useMemo, useRef, useState } from "preact/hooks";
import { Euler, MathUtils, Quaternion, Vector3, type Object3D, type Ray } from "three";
import { playing, time } from "../../playback/transport";
import { Button } from "../../ui/controls";
import { groundGrid } from "../../ui/stage/objects";
import type { Stage } from "../../ui/stage/Stage";
import { Viewport } from "../../ui/stage/Viewport";
import { attempt, warn } from "../../workspace/messages";
import { cameraOf, tickOn, type Cutscene } from "./cutscene";
import { moveActor, type Shot, type Stance } from "./directing";
import { setCameraKey } from "./editing";
import { aim, Film } from "./film";
import type { StageSet } from "./set";
import { figureOf } from "./staging";
import { useGroundClicks } from "./useGroundClicks";

const viewpoints = {
  Camera: "Look through the scene's camera",
  Reframe: "Start from the scene's camera, and drag to find a new view",
  Orbit: "See the camera's path from outside",
};

type Viewpoint = keyof typeof viewpoints;

/** What the inspector's tools need of the picture. Points are in the scene's own space. */
export interface Screen {
  /** Set while the next click on the ground moves the picked actor. */
  moving?: { walks: boolean };
  setMoving: (moving?: { walks: boolean }) => void;
  stanceOf: (figure: string, tick: number) => Stance | undefined;
  /** The ground in the middle of the picture. */
  middle: () => Vector3;
  /** The view on show, which then becomes the camera's. */
  takeShot: () => Shot;
}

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
  set?: StageSet,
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
    if (shown) film.pose(tickOn(shown, seconds), picked, from === "Orbit", set);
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

  const [tool, setTool] = useState<{ walks: boolean; target: string }>();
  const figure = set && figureOf(set.staging, picked);
  const moving = figure && tool?.target === subject + picked ? tool : undefined;

  function stanceOf(name: string, tick: number): Stance | undefined {
    const node = set?.nodeOf(name);
    if (!node) return undefined;
    set?.pose(tick);
    const { y } = new Euler().setFromQuaternion(node.getWorldQuaternion(new Quaternion()), "YXZ");
    return { point: node.getWorldPosition(new Vector3()), yaw: Number(MathUtils.radToDeg(y).toFixed(2)) + 0 };
  }

  function moveTo({ origin, direction }: Ray): void {
    if (!scene || !figure || !moving) return;
    const tick = tickOn(scene, time.peek());
    const [from, to] = [stanceOf(figure.name, tick), set.groundAlong(origin, direction)];
    if (!from || !to) {
      warn("There is no ground there. Click where a creature can stand.");
      return;
    }
    setTool(undefined);
    attempt(moveActor(scene, figure, tick, from, to, moving.walks));
  }
  useGroundClicks(stageRef, moving && moveTo);

  function viewOnShow(): Shot {
    const stage = viewpoint === "Camera" ? undefined : stageRef.current;
    const [position, target] = stage
      ? [stage.orbitCamera.position, stage.controls.target]
      : [film.camera.position, film.target];
    const lens =
      stage && viewpoint === "Orbit"
        ? { fov: stage.orbitCamera.fov, roll: 0 }
        : { fov: film.camera.fov, roll: film.roll };
    return { position: position.clone(), target: target.clone(), ...lens };
  }

  const screen: Screen = {
    moving,
    setMoving: (next) => setTool(next && { ...next, target: subject + picked }),
    stanceOf,
    middle: () => set?.groundUnder(viewOnShow().target) ?? viewOnShow().target.setY(0),
    takeShot() {
      setWanted({ viewpoint: "Camera" });
      return viewOnShow();
    },
  };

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
      objects={[shown && film.root, backdrop ?? (!set?.hasMap && grid), ...(set?.objects ?? [])]}
      framing={overview}
      camera={viewpoint === "Orbit" ? undefined : film.camera}
      steersCamera={viewpoint === "Reframe"}
      {...{ subject, pose, stageRef }}
    />
  );
  return { tools, picture, screen };
}
