/** The library's verbs on the open files. All that the studio knows of any format comes through here. */
import { decodeJson, sameBytes } from "../library/bytes";
import { identify, runOn } from "../library/client";
import { serial } from "../library/serial";
import type { Bytes, Files, Options, PatchOperation, Request, Result, Take } from "../library/types";
import { notify } from "./notices";
import { files, infos, record, type FileInfo } from "./state";

/** Where attached files go. Folders that begin with a dot are hidden from the library's searches. */
export const scratch = (name: string): string => `.scratch/${name}`;

/** The workspace as one folder: an input that stands for all open files, and an output that replaces them. */
export const wholeWorkspace = { input: "", output: scratch("workspace/") };

/** Changes to the workspace run one at a time, so that each starts from the last one's result. */
export const changeInTurn = serial();

export const run = (request: Request): Promise<Result> => runOn(files.peek(), request);

/** The one file that a verb makes, such as the glTF of a character. It doesn't join the workspace. */
export async function make(request: Request & { output: string }): Promise<Bytes> {
  const bytes = (await run(request)).outputs.get(request.output);
  if (!bytes) throw new Error(`${request.verb} made no ${request.output}`);
  return bytes;
}

export const convert = (inputs: readonly string[], to: string, options?: Options, attach?: Files): Promise<Bytes> =>
  make({ verb: "convert", inputs, output: scratch(`output.${to}`), options, attach });

export async function play(inputs: readonly string[], options?: Options, attach?: Files): Promise<Take> {
  const { take } = await run({ verb: "play", inputs, options, attach });
  if (!take) throw new Error("There is nothing to play.");
  return take;
}

/** A file's editable JSON, for reading. Change it with `patchDocument`. */
export const readDocument = async <T>(path: string, options?: Options): Promise<T> =>
  decodeJson(await convert([path], "json", options)) as T;

/** What a game file holds; nothing for any other file. Throws if it can't be read. */
export async function describe(all: Files, path: string): Promise<FileInfo | undefined> {
  const { engine } = await identify(all, path);
  if (!engine) return undefined;
  const { report } = await runOn(all, { verb: "info", inputs: [path] });
  const [info] = report.files as FileInfo[];
  return info && { ...info, engine };
}

export function withInfos(old: readonly FileInfo[], fresh: readonly FileInfo[]): FileInfo[] {
  return [...new Map([...old, ...fresh].map((info) => [info.path, info])).values()];
}

/** Makes the result's outputs one step of undo. If one can't be read back, nothing changes. */
async function commit(label: string, result: Result): Promise<Result> {
  const changed = [...result.outputs]
    .map(([path, bytes]) => [path.replace(wholeWorkspace.output, ""), bytes] as const)
    .filter(([path, bytes]) => !sameBytes(bytes, files.peek().get(path)));
  const next = new Map([...files.peek(), ...changed]);
  const described = await Promise.all(changed.map(([path]) => describe(next, path)));
  if (changed.length > 0) {
    const fresh = described.filter((info) => info !== undefined);
    record({ label, files: next, infos: withInfos(infos.peek(), fresh) });
  }
  const warnings = result.report.findings?.filter(({ severity }) => severity !== "note") ?? [];
  if (warnings.length > 0) notify(warnings.map(({ message }) => message).join("\n"));
  return result;
}

/** Runs a verb whose outputs replace or join the open files. */
export const edit = (label: string, request: Request): Promise<Result> =>
  changeInTurn(async () => commit(label, await run(request)));

/** The command line's round trip: `convert` to JSON, a JSON Patch, and `convert --base` back. */
export function patchDocument(
  label: string,
  path: string,
  patch: PatchOperation[],
  options: { read?: Options; write?: Options } = {},
): Promise<Result> {
  return changeInTurn(async () => {
    const document = scratch("edited.json");
    const request: Request = {
      verb: "convert",
      inputs: [document],
      output: path,
      options: { base: path, ...options.write },
      attach: new Map([[document, await convert([path], "json", options.read)]]),
    };
    return commit(label, await runOn(files.peek(), request, [[document, patch]]));
  });
}
