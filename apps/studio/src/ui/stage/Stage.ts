import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Object3D } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";

/** What to bring into view, and the direction to see it from. */
export interface Framing {
  bounds: Box3;
  from?: Vector3;
}

/** Hides each label that would cover another, as those of actors who stand together do. A picked one always shows. */
function thinOut(labels: readonly HTMLElement[]): void {
  const isPicked = (label: HTMLElement): number => Number(label.classList.contains("picked"));
  const boxes = labels.map((label) => ({ label, box: label.getBoundingClientRect() }));
  const placed: DOMRect[] = [];
  for (const { label, box } of boxes.sort((a, b) => isPicked(b.label) - isPicked(a.label))) {
    const covers = placed.some(
      (other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom,
    );
    label.style.visibility = covers ? "hidden" : "";
    if (!covers) placed.push(box);
  }
}

/** A lit 3D scene with a camera that orbits. It draws only when something asks it to. */
export class Stage {
  readonly scene = new Scene();
  readonly orbitCamera = new PerspectiveCamera(35);
  readonly controls: OrbitControls;
  /** A camera to look through instead. Its own aspect is kept, between black bars. */
  fixedCamera: PerspectiveCamera | undefined;
  /** Whether the orbit can still be dragged then, as it can while that camera follows it. */
  steersCamera = false;

  private readonly renderer = new WebGLRenderer({ antialias: true, alpha: true });
  private readonly labels = new CSS2DRenderer();
  private readonly headlight = new DirectionalLight(0xffffff, 1.7);
  private readonly resizing = new ResizeObserver(() => this.redraw());
  private pendingFrame = 0;

  constructor(private readonly element: HTMLElement) {
    this.scene.add(new HemisphereLight(0xffffff, 0x8a8fa3, 1.9), this.headlight);
    this.renderer.setPixelRatio(devicePixelRatio);
    this.labels.domElement.className = "labels";
    element.append(this.renderer.domElement, this.labels.domElement);
    this.controls = new OrbitControls(this.orbitCamera, element);
    this.controls.addEventListener("change", () => this.redraw());
    this.resizing.observe(element);
  }

  frame({ bounds, from = new Vector3(0.45, 0.25, 1) }: Framing): void {
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    const distance = (radius > 0 ? radius : 1) / Math.tan((this.orbitCamera.fov * Math.PI) / 360);
    this.controls.target.copy(center);
    this.orbitCamera.position.copy(center).addScaledVector(from.clone().normalize(), distance);
    this.orbitCamera.near = distance / 200;
    this.orbitCamera.far = distance * 200;
    this.controls.update();
  }

  redraw(): void {
    this.pendingFrame ||= requestAnimationFrame(() => {
      this.pendingFrame = 0;
      this.draw();
    });
  }

  dispose(): void {
    cancelAnimationFrame(this.pendingFrame);
    this.resizing.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    this.element.replaceChildren();
  }

  private draw(): void {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.orbitCamera.aspect = clientWidth / clientHeight;
    // In a tall, narrow picture the width sets the scale, so that nothing framed is cut off at the sides.
    this.orbitCamera.zoom = Math.min(this.orbitCamera.aspect, 1);
    const camera = this.fixedCamera ?? this.orbitCamera;
    const width = Math.round(Math.min(clientWidth, clientHeight * camera.aspect));
    const height = Math.round(width / camera.aspect);
    if (this.labels.getSize().width !== width || this.labels.getSize().height !== height) {
      this.renderer.setSize(width, height);
      this.labels.setSize(width, height);
    }
    this.controls.enabled = !this.fixedCamera || this.steersCamera;
    camera.updateProjectionMatrix();
    this.headlight.position.set(0.5, 0.8, 1).applyQuaternion(camera.quaternion);
    this.renderer.render(this.scene, camera);
    this.labels.render(this.scene, camera);
    thinOut([...this.labels.domElement.querySelectorAll<HTMLElement>(".label")]);
  }
}

export const boundsOf = (object: Object3D): Box3 => new Box3().setFromObject(object, true);
