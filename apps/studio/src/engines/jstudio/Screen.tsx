import { useMemo, useRef, useState } from "preact/hooks";
import { Vector3, type Object3D } from "three";
import { playing, time } from "../../playback/transport";
import { Button } from "../../ui/controls";
import { groundGrid } from "../../ui/stage/objects";
import type { Stage } from "../../ui/stage/Stage";
import { Viewport } from "../../ui/stage/Viewport";
import { tickOn, type Cutscene } from "./cutscene";
import { setCameraKey } from "./editing";

const viewpoints = {
  Camera: "Look through the scene's camera",
  Reframe: "Start from the scene's camera, and drag to find a new view",
  Orbit: "See the camera's path from outside",
};

type Viewpoint = keyof typeof viewpoints;

const orbitFov = 35;

function Subtitle({ scene }: { scene: Cutscene }) {
  const tick = tickOn(scene, time.value);
  const caption = scene.captions.findLast(({ start }) => start <= tick);
  return caption && tick < caption.end ? <p class="subtitle">{caption.text || `Message ${caption.message}`}</p> : null;
}

/** A grid with round squares, wide enough for all that the scene visits. */
function gridSize({ film: { bounds } }: Cutscene): number {
  const reach = Math.max(-bounds.min.x, -bounds.min.z, bounds.max.x, bounds.max.z, 1);
  return 1000 * 2 ** Math.ceil(Math.log2(Math.max(reach / 300, 1)));
}

/** The picture, with the choice of where to see it from. */
export function Screen({ scene, backdrop }: { scene: Cutscene; backdrop?: Object3D }) {
  const { film } = scene;
  const stageRef = useRef<Stage>(undefined);
  const [wanted, setWanted] = useState<Viewpoint>("Camera");
  const viewpoint = film.camera ? wanted : "Orbit";
  const size = gridSize(scene);
  const grid = useMemo(() => groundGrid(size, 40), [size]);
  const overview = () => ({
    bounds: film.bounds.clone().expandByScalar(film.bounds.getSize(new Vector3()).length() / 20),
    from: new Vector3(0.9, 0.7, 1),
  });

  function lookFrom(next: Viewpoint): void {
    setWanted(next);
    const stage = stageRef.current;
    if (!stage) return;
    stage.orbitCamera.fov = next === "Reframe" && film.camera ? film.camera.fov : orbitFov;
    stage.frame(overview());
    if (next !== "Reframe" || !film.camera) return;
    playing.value = false;
    stage.orbitCamera.position.copy(film.camera.position);
    stage.controls.target.copy(film.target);
    stage.controls.update();
  }

  async function keepView(): Promise<void> {
    if (!stageRef.current) return;
    const { orbitCamera, controls } = stageRef.current;
    await setCameraKey(scene, tickOn(scene, time.peek()), { position: orbitCamera.position, target: controls.target });
    setWanted("Camera");
  }

  return (
    <>
      <Viewport
        label="The cutscene"
        objects={[film.root, backdrop ?? grid]}
        subject={`${scene.file}/${scene.member}`}
        framing={overview}
        camera={viewpoint === "Camera" ? film.camera : undefined}
        pose={(seconds) => film.pose(tickOn(scene, seconds), viewpoint === "Orbit")}
        stageRef={stageRef}
      />
      {viewpoint === "Reframe" && <div class="camera-frame" style={{ aspectRatio: String(film.camera?.aspect) }} />}
      {film.camera && (
        <div class="stage-tools">
          {(Object.entries(viewpoints) as [Viewpoint, string][]).map(([label, hint]) => (
            <Button {...{ label, hint }} pressed={label === viewpoint} onClick={() => lookFrom(label)} />
          ))}
          {viewpoint !== "Camera" && <Button primary label="Set camera key from this view" onClick={keepView} />}
        </div>
      )}
      <Subtitle scene={scene} />
    </>
  );
}
