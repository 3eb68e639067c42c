import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { Raycaster, Vector2, type Ray } from "three";
import type { Stage } from "../../ui/stage/Stage";

/** While there is a listener, a click on the picture gives it the ray that it points along. A drag still orbits. */
export function useGroundClicks(stageRef: RefObject<Stage | undefined>, onClick?: (ray: Ray) => void): void {
  useEffect(() => {
    const stage = stageRef.current;
    const element = stage?.controls.domElement as HTMLElement | undefined;
    if (!stage || !element || !onClick) return undefined;
    const pressed = new Vector2();
    const press = ({ clientX, clientY }: PointerEvent): void => void pressed.set(clientX, clientY);
    const lift = ({ clientX, clientY, button }: PointerEvent): void => {
      const box = element.querySelector("canvas")?.getBoundingClientRect();
      if (!box || button !== 0 || pressed.distanceTo(new Vector2(clientX, clientY)) > 4) return;
      const caster = new Raycaster();
      const point = new Vector2((2 * (clientX - box.left)) / box.width - 1, 1 - (2 * (clientY - box.top)) / box.height);
      caster.setFromCamera(point, stage.fixedCamera ?? stage.orbitCamera);
      onClick(caster.ray);
    };
    element.style.cursor = "crosshair";
    element.addEventListener("pointerdown", press);
    element.addEventListener("pointerup", lift);
    return () => {
      element.style.cursor = "";
      element.removeEventListener("pointerdown", press);
      element.removeEventListener("pointerup", lift);
    };
  });
}
