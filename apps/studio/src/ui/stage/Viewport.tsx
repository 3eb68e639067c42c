import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Object3D, PerspectiveCamera } from "three";
import { time } from "../../playback/transport";
import { messageOf } from "../../workspace/messages";
import { release } from "./objects";
import { boundsOf, Stage, type Framing } from "./Stage";

interface Props {
  /** What the picture shows, for a screen reader. */
  label: string;
  /** Each leaves the graphics card's memory when it leaves this list. */
  objects: readonly (Object3D | undefined | false)[];
  /** Sets the objects for a time. It must look values up, and never step forward from the start. */
  pose: (seconds: number) => void;
  /** The orbit is framed anew, on the first object, when this changes. */
  subject: unknown;
  framing?: () => Framing;
  /** A camera to look through, in place of the orbit. */
  camera?: PerspectiveCamera;
  /** Whether dragging still moves the orbit, which the editor then makes that camera follow. */
  steersCamera?: boolean;
  /** Is given the Stage, for an editor that reads or moves the orbit. */
  stageRef?: RefObject<Stage | undefined>;
}

function useStage(element: RefObject<HTMLDivElement | null>): { stage?: Stage; error?: string } {
  const [state, setState] = useState({});
  useLayoutEffect(() => {
    if (!element.current) return;
    try {
      const stage = new Stage(element.current);
      setState({ stage });
      return () => stage.dispose();
    } catch (error) {
      setState({ error: `This browser can't show 3D, but all else works. ${messageOf(error)}` });
    }
  }, []);
  return state;
}

/** The 3D picture, which follows the transport's time. */
export function Viewport({ label, objects, pose, subject, framing, camera, steersCamera = false, stageRef }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const { stage, error } = useStage(element);
  const shown = useRef<Object3D[]>([]);
  const framed = useRef<{ subject: unknown }>(null);

  useLayoutEffect(() => {
    if (!stage) return;
    if (stageRef) stageRef.current = stage;
    const wanted = objects.filter((object) => !!object);
    shown.current.filter((object) => !wanted.includes(object)).forEach(release);
    wanted.filter((object) => object.parent !== stage.scene).forEach((object) => stage.scene.add(object));
    shown.current = wanted;
    Object.assign(stage, { fixedCamera: camera, steersCamera });

    const show = (): void => {
      pose(time.peek());
      stage.redraw();
    };
    const stop = time.subscribe(show);
    stage.controls.addEventListener("change", show);
    const [first] = objects;
    if (first && (!framed.current || framed.current.subject !== subject)) {
      framed.current = { subject };
      stage.frame(framing?.() ?? { bounds: boundsOf(first) });
    }
    return () => {
      stop();
      stage.controls.removeEventListener("change", show);
    };
  });

  return (
    <>
      <div
        class={`viewport ${camera ? "fixed" : ""} ${steersCamera ? "steered" : ""}`}
        ref={element}
        role="img"
        aria-label={label}
      />
      {error && <p class="stage-message">{error}</p>}
    </>
  );
}
