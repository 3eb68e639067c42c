/** The heads among the open files, and the one that performs. */
import { effect, signal } from "@preact/signals";
import type { Object3D } from "three";
import { fileStem, withoutExtension } from "../../library/paths";
import type { Files, Finding, Options, Request } from "../../library/types";
import { loadGltf } from "../../ui/stage/objects";
import { selected } from "../../workspace/selection";
import { conversion, onlyOutput, run, scratch } from "../../workspace/verbs";
import type { Place } from "../view";
import { faceFiles } from "./example";
import { faceInfos, type FaceInfo } from "./info";
import { tinted } from "./model";
import { texturesFor } from "./textures";

export interface Head {
  file: string;
  key: string;
  name: string;
  detail?: string;
  /** What `convert` is given to export it. */
  inputs: string[];
  options?: Options;
  /** The `.saanim`, if that is a file of its own. */
  motion?: string;
  /** The game's head that it is named after. That one's body has its pupils. */
  stock?: Head;
}

/** The bundled head, which performs for those who have none. */
export const pip: Head = { file: "", key: "pip", name: "Pip (built in)", inputs: [scratch("pip", "pip.sa1mdl")] };

const sameHead = (a: Place, b?: Place): boolean => a.file === b?.file && a.key === b.key;

/** A model goes with the motion of its own name, or else with the only one that has no such model. */
export function headsIn(infos: readonly FaceInfo[]): Head[] {
  const models = infos.filter(({ format }) => format === "sa1mdl");
  const motions = infos.filter(({ format, expressions }) => format === "saanim" && expressions);
  const named = (among: FaceInfo[], { path }: FaceInfo) =>
    among.find((other) => withoutExtension(other.path) === withoutExtension(path));
  const spare = motions.filter((motion) => !named(models, motion));

  const inPrograms = infos.flatMap(({ path, heads }) =>
    (heads ?? []).map((name): Head => ({
      file: path,
      key: `heads/${name}`,
      name,
      inputs: [path],
      options: { character: name },
    })),
  );
  const inPairs = models.map((model): Head => {
    const motion = named(motions, model) ?? (spare.length === 1 ? spare[0] : undefined);
    return {
      file: model.path,
      key: "head",
      name: fileStem(model.path),
      detail: motion ? `${motion.expressions} expressions` : "no .saanim",
      inputs: motion ? [model.path, motion.path] : [model.path],
      motion: motion?.path,
      stock: motion && inPrograms.find(({ name }) => fileStem(model.path).toLowerCase().includes(name)),
    };
  });
  const alone = spare
    .filter(({ path }) => !inPairs.some(({ motion }) => motion === path))
    .map(({ path }): Head => ({ file: path, key: "head", name: fileStem(path), detail: "no .sa1mdl", inputs: [path] }));
  return [...inPairs, ...inPrograms, ...alone];
}

const chosenHeads = signal<ReadonlyMap<string, Place>>(new Map());

export const chooseHead = (character: string, head: Head): void =>
  void (chosenHeads.value = new Map(chosenHeads.peek()).set(character, head));

const lastPicked = signal<Place>();
effect(() => {
  if (headsIn(faceInfos.value).some((head) => sameHead(head, selected.value))) lastPicked.value = selected.value;
});

/**
 * The head that is selected in the list. Failing that, the one that was chosen for this character, one that is named
 * after it, the one that was last selected, any open one, or Pip.
 */
export function performer(open: readonly Head[], character: string, shown: Place | undefined): Head {
  const find = (place?: Place) => [...open, pip].find((head) => sameHead(head, place));
  const own = open.filter(({ name }) => name.toLowerCase().includes(character));
  const namesake = own.find((head) => sameHead(head, lastPicked.value)) ?? own[0];
  return find(shown) ?? find(chosenHeads.value.get(character)) ?? namesake ?? find(lastPicked.value) ?? open[0] ?? pip;
}

async function pipFiles(): Promise<Files> {
  const halves = [...(await faceFiles())].filter(([path]) => fileStem(path) === "pip");
  return new Map(halves.map(([path, content]) => [scratch("pip", path), content]));
}

export async function headAsGltf(head: Head): Promise<Request> {
  if (head === pip) return conversion(head.inputs, "pip.glb", {}, await pipFiles());
  const { inputs, options, stock } = head;
  const all = [inputs, stock?.inputs ?? [], texturesFor(head) ?? []].flat();
  return conversion(all, `${head.name}.glb`, stock?.options ?? options);
}

export async function loadHead(head: Head): Promise<{ model: Object3D; findings: Finding[] }> {
  const result = await run(await headAsGltf(head));
  return { model: tinted((await loadGltf(onlyOutput(result))).scene), findings: result.report.findings ?? [] };
}
