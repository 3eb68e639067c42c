/** The library's verbs on the open files. All that the studio knows of any format comes through here. */
import { runOn } from "../library/client";
import type { Files, Options, Request, Result, Take } from "../library/types";
import { files } from "./state";

/**
 * Where a file goes that exists for one request. Folders that begin with a dot are hidden from the library's
 * searches. The person is shown only `path`, so let that be a name which they know.
 */
export const scratch = (area: string, path = ""): string => `.scratch/${area}/${path}`;

export const withoutScratch = (text: string): string => text.replace(/\.scratch\/\w+\/?/g, "");

/** An input that stands for all the open files. */
export const wholeWorkspace = "";

/** Some files as a folder of their own, to attach. The library treats a folder as the game would. */
export function asFolder(area: string, paths: Iterable<string>, from: Files = files.peek()): Files {
  return new Map([...paths].map((path) => [scratch(area, path), from.get(path) ?? new Blob()]));
}

export const run = (request: Request): Promise<Result> => runOn(files.peek(), request);

export function onlyOutput({ outputs }: Result): Blob {
  const [content] = outputs.values();
  if (!content) throw new Error("troupe made nothing from this file.");
  return content;
}

/** A request for one file, such as the glTF of a character, that doesn't join the open ones. */
export const conversion = (inputs: readonly string[], name: string, options?: Options, attach?: Files): Request => ({
  verb: "convert",
  inputs,
  output: scratch("made", name),
  options,
  attach,
});

export const convert = async (inputs: readonly string[], to: string, options?: Options, attach?: Files) =>
  onlyOutput(await run(conversion(inputs, `output.${to}`, options, attach)));

export async function play(inputs: readonly string[], options?: Options, attach?: Files): Promise<Take> {
  const { take } = await run({ verb: "play", inputs, options, attach });
  if (!take) throw new Error("There is nothing to play.");
  return take;
}
