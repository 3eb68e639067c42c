/** The heads among the open files, and the one that performs. */
import { signal } from "@preact/signals";
import type { Object3D } from "three";
import { fileStem } from "../../library/bytes";
import type { Bytes, Files, Options } from "../../library/types";
import { loadGltf } from "../../ui/stage/objects";
import { files } from "../../workspace/state";
import { convert, scratch } from "../../workspace/verbs";
import { exampleFiles } from "./example";
import type { FaceInfo } from "./info";
import { tinted } from "./model";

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
}

/** The bundled head, which performs for those who have none. */
export const pip: Head = { file: "", key: "pip", name: "Pip (built in)", inputs: [scratch("pip.sa1mdl")] };

export const chosenHead = signal<Pick<Head, "file" | "key">>();

export const sameHead = (a: Pick<Head, "file" | "key">, b?: Pick<Head, "file" | "key">): boolean =>
  a.file === b?.file && a.key === b.key;

const withoutExtension = (path: string): string => path.replace(/\.[^./]*$/, "");

/** A model goes with the motion of its own name, or else with the only one that has no such model. */
export function headsIn(infos: readonly FaceInfo[]): Head[] {
  const models = infos.filter(({ format }) => format === "sa1mdl");
  const motions = infos.filter(({ format, expressions }) => format === "saanim" && expressions);
  const named = (among: FaceInfo[], { path }: FaceInfo) =>
    among.find((other) => withoutExtension(other.path) === withoutExtension(path));
  const spare = motions.filter((motion) => !named(models, motion));

  const inPairs = models.map((model): Head => {
    const motion = named(motions, model) ?? (spare.length === 1 ? spare[0] : undefined);
    return {
      file: model.path,
      key: "head",
      name: fileStem(model.path),
      detail: motion ? `${motion.expressions} expressions` : "no .saanim",
      inputs: motion ? [model.path, motion.path] : [model.path],
      motion: motion?.path,
    };
  });
  const alone = spare
    .filter(({ path }) => !inPairs.some(({ motion }) => motion === path))
    .map(({ path }): Head => ({ file: path, key: "head", name: fileStem(path), detail: "no .sa1mdl", inputs: [path] }));
  const inPrograms = infos.flatMap(({ path, heads = [] }) =>
    heads.map((name): Head => ({
      file: path,
      key: `heads/${name}`,
      name,
      inputs: [path],
      options: { character: name },
    })),
  );
  return [...inPairs, ...inPrograms, ...alone];
}

/** The head that was chosen; failing that, one named after the character, any open one, or Pip. */
export function performer(open: readonly Head[], character: string): Head {
  return (
    [...open, pip].find((head) => sameHead(head, chosenHead.value)) ??
    open.find(({ name }) => name.toLowerCase().includes(character)) ??
    open[0] ??
    pip
  );
}

async function pipFiles(): Promise<Files> {
  const halves = [...(await exampleFiles())].filter(([path]) => fileStem(path) === "pip");
  return new Map(halves.map(([path, bytes]) => [scratch(path), bytes]));
}

export const exportHead = async (head: Head): Promise<Bytes> =>
  convert(head.inputs, "glb", head.options, head === pip ? await pipFiles() : undefined);

let loaded: { sources: unknown[]; model: Promise<Object3D> } | undefined;

/** It is exported again only when its own files change, and not for each typed letter. */
export function loadHead(head: Head): Promise<Object3D> {
  const sources = [head.key, ...head.inputs.map((path) => files.peek().get(path))];
  if (loaded?.sources.length !== sources.length || loaded.sources.some((each, i) => each !== sources[i])) {
    const model = exportHead(head).then(async (glb) => tinted((await loadGltf(glb)).scene));
    model.catch(() => (loaded = undefined));
    loaded = { sources, model };
  }
  return loaded.model;
}
