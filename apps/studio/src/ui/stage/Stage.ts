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

/** Lifts each label that would cover a lower one, as those of actors who stand together do. */
function stackApart(labels: readonly HTMLElement[]): void {
  for (const label of labels) label.style.translate = "";
  const lowestFirst = labels
    .map((label) => ({ label, box: label.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0)
    .sort((a, b) => b.box.bottom - a.box.bottom);
  const placed: DOMRect[] = [];
  for (const { label, box } of lowestFirst) {
    const { y } = box;
    for (const other of placed) {
      const shareColumn = box.left < other.right && other.left < box.right;
      if (shareColumn) box.y = Math.min(box.y, other.top - box.height - 1);
    }
    label.style.translate = `0 ${box.y - y}px`;
    placed.push(box);
  }
}

/** A lit 3D scene with a camera that orbits. It draws only when something asks it to. */
export class Stage {
  readonly scene = new Scene();
  readonly orbitCamera = new PerspectiveCamera(35);
  readonly controls: OrbitControls;
  /** A camera to look through instead. Its own aspect is kept, between black bars. */
  fixedCamera: PerspectiveCamera | undefined;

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
    const camera = this.fixedCamera ?? this.orbitCamera;
    const width = Math.round(Math.min(clientWidth, clientHeight * camera.aspect));
    const height = Math.round(width / camera.aspect);
    if (this.labels.getSize().width !== width || this.labels.getSize().height !== height) {
      this.renderer.setSize(width, height);
      this.labels.setSize(width, height);
    }
    this.controls.enabled = !this.fixedCamera;
    camera.updateProjectionMatrix();
    this.headlight.position.set(0.5, 0.8, 1).applyQuaternion(camera.quaternion);
    this.renderer.render(this.scene, camera);
    this.labels.render(this.scene, camera);
    stackApart([...this.labels.domElement.querySelectorAll<HTMLElement>(".label")]);
  }
}

export const boundsOf = (object: Object3D): Box3 => new Box3().setFromObject(object, true);
