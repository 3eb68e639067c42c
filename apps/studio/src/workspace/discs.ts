/** Disc images. One opens as the folder of its files, and its changes leave as a patch, an image or a Dolphin mod. */
import { computed } from "@preact/signals";
import { identify, runOn, streamOn } from "../library/client";
import { DiscFile } from "../library/content";
import { fileName, fileStem, withoutExtension } from "../library/paths";
import type { Files, Identity, Options, Request } from "../library/types";
import { asDownload } from "./destinations";
import { reportFindings, tell } from "./messages";
import { inTurn } from "./queue";
import { views } from "./selection";
import { asOpened, changed, files, openFile, stored } from "./state";
import { onlyOutput, scratch } from "./verbs";
import { counted } from "./wording";

interface Dropped {
  path: string;
  content: Blob;
}

/** What `troupe info` says of a disc. */
interface DiscInfo {
  title: string | null;
  region: string | null;
  console: string;
  members: { path: string; size: number }[];
}

export interface Disc extends Dropped {
  info: DiscInfo;
  /** Where its files are among the open ones. */
  folder: string;
}

const discs = new WeakMap<Blob, Disc>();

/** The last disc that was dropped, and a patch that came before any. */
let lastDisc: Dropped | undefined;
let waitingPatch: Dropped | undefined;

const placeOf = (area: string, { path }: Dropped): string => scratch(area, fileName(path));

function onDisc(disc: Dropped, request: Omit<Request, "inputs">, ...others: string[]): Request {
  const attach = new Map([[placeOf("disc", disc), disc.content], ...(request.attach ?? [])]);
  return { ...request, inputs: [placeOf("disc", disc), ...others], attach };
}

/** Downloads a request's one output, which may be larger than memory. Returns a sentence that says so. */
async function download(request: Request): Promise<string> {
  let said = "";
  const { report } = await streamOn(files.peek(), request, async (outputs) => (said = await asDownload(outputs)));
  reportFindings(report.findings ?? []);
  return said;
}

async function applyPatch(disc: Dropped, patch: Dropped): Promise<void> {
  const output = `${fileStem(disc.path)} (${fileStem(patch.path)}).iso`;
  const attach = new Map([[placeOf("patch", patch), patch.content]]);
  const said = await download(onDisc(disc, { verb: "put", output, attach }, placeOf("patch", patch)));
  tell(`The patch fits. ${said} Play that file. Your own image is unchanged.`);
}

/** The files of a disc that the studio has a use for. None of them is unpacked yet. */
async function gameFilesOf(dropped: Dropped): Promise<Files> {
  const { report } = await runOn(files.peek(), onDisc(dropped, { verb: "info" }));
  const [info] = report.files as [DiscInfo];
  const disc = { ...dropped, info, folder: `${withoutExtension(dropped.path)}/` };
  discs.set(disc.content, disc);

  const unpack = async (select: string): Promise<Blob> =>
    onlyOutput(
      await runOn(files.peek(), onDisc(disc, { verb: "extract", output: scratch("made"), options: { select } })),
    );
  const all = new Map(
    info.members.map(({ path, size }, index) => [
      disc.folder + path,
      new DiscFile(disc.content, { name: fileName(disc.path), index }, size, () => unpack(path)),
    ]),
  );
  const identities = await identify(files.peek(), all);
  const isNeeded = (path: string) => views.peek().some((view) => view.needs?.(path));
  const known = new Map([...all].filter(([path]) => Boolean(identities.get(path)?.engine) || isNeeded(path)));
  const game = [info.title ?? fileName(disc.path), info.region].filter(Boolean).join(", ");
  tell(`This disc is ${game}. The studio can open ${counted(known.size, "file")} of it. To patch it, drop the patch.`);
  return known;
}

/**
 * Takes the discs and patches out of a drop. A patch is applied, and a disc without one opens. Returns what is left to
 * open. Call it from a task of the queue.
 */
export async function withoutDiscs(given: Files, identities: ReadonlyMap<string, Identity>): Promise<Files> {
  // In a folder of game files, an image or a patch is there only by chance.
  const hasGameFiles = [...identities.values()].some(({ engine }) => engine);
  const ofFormat = (format: string): Dropped[] =>
    [...given]
      .filter(([path]) => identities.get(path)?.format === format && !(hasGameFiles && path.includes("/")))
      .map(([path, content]) => ({ path, content }));
  const [images, patches] = [ofFormat("disc"), ofFormat("patch")];
  if (images.length + patches.length === 0) return given;
  if (images.length > 1 || patches.length > 1) throw new Error("Drop only one disc image and one patch at a time.");

  const rest = changed(
    given,
    [...images, ...patches].map(({ path }) => [path, undefined]),
  );
  const [image = lastDisc] = images;
  const [patch = waitingPatch] = patches;
  [lastDisc, waitingPatch] = [image, image ? undefined : patch];
  if (!image) tell("Now drop the disc image of the game. The studio then makes the patched image.");
  else if (!patch) return changed(rest, await gameFilesOf(image));
  else await applyPatch(image, patch);
  return rest;
}

/** The open files that differ from their disc's, even if they were saved since. */
function changesTo(disc: Disc): Files {
  const isChanged = (path: string, content: Blob): boolean => {
    const original = asOpened.value.get(path);
    return path.startsWith(disc.folder) && !(original instanceof DiscFile && original === content);
  };
  const open = [...openFile.value].filter(([path, { engine, content }]) => engine && isChanged(path, content));
  return new Map(open.map(([path, { content }]) => [path, content]));
}

/** The open discs with a file that has changed. */
export const changedDiscs = computed(() => {
  const images = [...asOpened.value.values()].flatMap((content) => (content instanceof DiscFile ? content.image : []));
  return [...new Set(images)].flatMap((image) => discs.get(image) ?? []).filter((disc) => changesTo(disc).size > 0);
});

/** Downloads a disc's changes as the file whose name ends in `ending`, once the edits before it are made. */
export const saveDisc = (disc: Disc, ending: string, options?: Options): Promise<void> =>
  inTurn(async () => {
    const changes = changesTo(disc);
    const attach = new Map(
      [...changes].map(([path, file]) => [scratch("changes", path.slice(disc.folder.length)), file]),
    );
    const output = fileStem(disc.path) + ending;
    tell(await download(onDisc(disc, { verb: "put", output, options, attach }, scratch("changes"))));
    stored.value = changed(stored.peek(), changes);
  });
