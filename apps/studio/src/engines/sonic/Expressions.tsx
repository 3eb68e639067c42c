import { useMemo } from "preact/hooks";
import { DirectionalLight, HemisphereLight, OrthographicCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { Object3D } from "three";
import { time } from "../../playback/transport";
import type { Expression } from "./info";
import { faceBounds, showBlend } from "./model";

const portraitPixels = 96;

let renderer: WebGLRenderer | undefined;

/** One picture with the head in each expression, from left to right, or none if the browser has no 3D. */
function portraits(model: Object3D, count: number): string | undefined {
  try {
    renderer ??= new WebGLRenderer({ antialias: true, alpha: true });
  } catch {
    return undefined;
  }
  const head = model.clone();
  showBlend(head, 0);
  const face = faceBounds(head);
  const [size, centre] = [face.getSize(new Vector3()), face.getCenter(new Vector3())];
  const half = 0.6 * Math.max(size.x, size.y);
  const camera = new OrthographicCamera(-half, half, half, -half, -10 * half, 10 * half);
  camera.position.set(centre.x, centre.y - 0.1 * half, centre.z);
  const key = new DirectionalLight(0xffffff, 2);
  key.position.set(0.5, 0.4, 1);
  const scene = new Scene().add(head, key, new HemisphereLight(0xffffff, 0x8a8fa3, 1.4));

  renderer.setSize(Math.max(count, 1) * portraitPixels, portraitPixels, false);
  renderer.autoClear = false;
  renderer.clear();
  for (let expression = 0; expression < count; expression++) {
    showBlend(head, expression);
    renderer.setViewport(expression * portraitPixels, 0, portraitPixels, portraitPixels);
    renderer.render(scene, camera);
  }
  return renderer.domElement.toDataURL();
}

interface Props {
  model: Object3D;
  expressions: readonly Expression[];
  /** The one that the head is held in, if any. */
  held?: number;
  hold: (expression?: number) => void;
  /** The one that the line is heading for at a time. */
  playedAt: (seconds: number) => number | undefined;
}

export function Expressions({ model, expressions, held, hold, playedAt }: Props) {
  const picture = useMemo(() => portraits(model, expressions.length), [model, expressions.length]);
  const played = playedAt(time.value);
  return (
    <div
      class="expressions"
      role="group"
      aria-label="Expressions"
      style={picture && { "--portraits": `url(${picture})` }}
    >
      {expressions.map(({ id, name, description }) => (
        <button
          type="button"
          class={held === undefined && id === played ? "played" : ""}
          title={`${id}: ${description}`}
          aria-pressed={id === held}
          onClick={({ detail, currentTarget }) => {
            if (detail > 0) currentTarget.blur();
            hold(id === held ? undefined : id);
          }}
        >
          <span
            class="portrait"
            style={{ backgroundPositionX: `${(100 * id) / Math.max(expressions.length - 1, 1)}%` }}
          />
          <b>{id}</b> <small>{name.replace("_", " ")}</small>
        </button>
      ))}
    </div>
  );
}
