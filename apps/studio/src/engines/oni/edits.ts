/** The changes to a character, and its way to glTF and back. */
import { fileName } from "../../library/bytes";
import { notify } from "../../workspace/notices";
import type { DroppedFile } from "../../workspace/opening";
import { download } from "../../workspace/saving";
import { files } from "../../workspace/state";
import { convert, edit, scratch, wholeWorkspace } from "../../workspace/verbs";
import { inputsFor, shortName, type Asset } from "./assets";

export const setOffset = ({ file, name, inLevel }: Asset, bone: string, translation: readonly number[]) =>
  edit(`Move ${bone}`, {
    verb: "convert",
    inputs: [file],
    output: file,
    options: { offset: `${bone}=${translation.join(",")}`, ...(inLevel && { select: name, base: file }) },
  });

/** The character with all its animations, and with the one in view even if its list lacks that. */
export async function exportGltf(body: Asset, animation: Asset | undefined, lod: number): Promise<void> {
  download(`${shortName(body)}.glb`, await convert(inputsFor(body, animation), "glb", { select: body.name, lod }));
}

/** What each scene has replaces its namesake in the body's level, or in the body's folder. */
export async function importGltf(body: Asset, dropped: readonly DroppedFile[]): Promise<void> {
  const folder = body.file.slice(0, -fileName(body.file).length);
  const before = files.peek();
  const { report } = await edit("Import glTF", {
    verb: "convert",
    inputs: dropped.filter(({ format }) => format === "gltf").map(({ path }) => scratch(path)),
    output: body.inLevel ? body.file : wholeWorkspace.output + folder,
    options: { game: "oni", base: body.inLevel ? body.file : folder },
    attach: new Map(dropped.map(({ path, bytes }) => [scratch(path), bytes])),
  });
  const animations = (report.animations ?? []) as { changed: boolean }[];
  const changed = animations.filter((each) => each.changed).length;
  notify(
    files.peek() === before
      ? "The glTF file holds nothing that differs from the open files."
      : `Imported. Animations with new motion: ${changed} of ${animations.length}.`,
  );
}
