import { unpack } from "../../library/bytes";
import type { Files } from "../../library/types";

const packed = import.meta.glob<string>("@examples/sonic/{cues.json,cutscene.cpp,pip.sa*,voices/*.wav}", {
  query: "?packed",
  import: "default",
  eager: true,
});

let unpacked: Promise<Files> | undefined;

/** They keep their folder, since the cue sheet names its voices by it. */
export const exampleFiles = (): Promise<Files> =>
  (unpacked ??= Promise.all(
    Object.entries(packed).map(async ([path, data]) => [path.replace(/.*sonic\//, ""), await unpack(data)] as const),
  ).then((entries) => new Map(entries)));
