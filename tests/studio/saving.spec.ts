import type { Page } from "@playwright/test";
import { example, expect, Studio, test, unzip } from "./studio";

const [demo, hello] = [example("evilengine/demo.HOP"), example("evilengine/hello.wav")];

const withGain = (studio: Studio, gain: string) => {
  studio.troupe("lipsync", demo, "--select", "CAPT001", "--gain", gain, "-o", `gain-${gain}.HOP`);
  return `gain-${gain}.HOP`;
};

test("several files are listed, and come as one zip that keeps their folders", async ({ studio, page }) => {
  const paths = ["game/db/db06.HOP", "game/fr/db/db06.HOP"];
  for (const path of paths) studio.copy(demo, path);
  await studio.reopen("game");
  await studio.type(studio.number("Gain"), "2\n3\n");
  await page.getByRole("group", { name: paths[1] }).getByText("CAPT001").click();
  await studio.type(studio.number("Gain"), "0.5");
  await studio.press("Control+s");
  await expect(page.getByRole("list", { name: "What changed" }).getByRole("listitem")).toHaveText([
    `${paths[0]}Change the gain of CAPT001 (2 times)`,
    `${paths[1]}Change the gain of CAPT001`,
  ]);

  expect(
    unzip(await studio.downloaded(() => studio.button("Download a zip").click()), studio.path("unzipped")),
  ).toEqual(paths);
  studio.expectSameFile(`unzipped/${paths[0]}`, withGain(studio, "3"));
  studio.expectSameFile(`unzipped/${paths[1]}`, withGain(studio, "0.5"));
  await expect(page.locator(".unsaved")).toHaveCount(0);
});

/** The files of the folder `game/db` in the browser's private file system, in base 64. */
const folderIn = (page: Page) =>
  page.evaluate(async () => {
    const game = await (await navigator.storage.getDirectory()).getDirectoryHandle("game");
    const found: Record<string, string> = {};
    for await (const [name, handle] of await game.getDirectoryHandle("db")) {
      const bytes = new Uint8Array(await (await (handle as FileSystemFileHandle).getFile()).arrayBuffer());
      found[name] = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    }
    return found;
  });

// No test can answer the browser's own folder dialog. So the dialog gives a folder of its private file system, which
// has the same interface, but exists only for a page that comes from a server.
test("saving into the opened folder keeps one backup, and undo still reaches the old file", async ({
  studio,
  page,
}) => {
  await studio.openFromServer();
  const inBase64 = (path: string) => studio.read(path).toString("base64");
  await page.evaluate(async (content) => {
    const game = await (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
    const file = await (
      await game.getDirectoryHandle("db", { create: true })
    ).getFileHandle("db06.HOP", { create: true });
    await new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))])
      .stream()
      .pipeTo(await file.createWritable());
    Object.assign(window, { showDirectoryPicker: async () => game });
    const item = {
      webkitGetAsEntry: () => ({ isDirectory: true }),
      getAsFile: () => null,
      getAsFileSystemHandle: async () => game,
    };
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { items: [item] } }));
  }, inBase64(demo));

  await studio.type(studio.number("Gain"), "2");
  await studio.press("Control+s");
  await studio.button("Save into a folder…").click();
  await expect(studio.news).toContainText("Saved game/db/db06.HOP into the folder game. The studio kept 1 old file");
  await studio.type(studio.number("Gain"), "3");
  await studio.press("Control+s");
  await studio.press("Enter");
  await studio.idle();
  expect(await folderIn(page)).toEqual({ "db06.HOP": inBase64(withGain(studio, "3")), "db06.HOP.bak": inBase64(demo) });

  await studio.press("Control+z", 2);
  await studio.press("Control+s");
  await studio.press("Enter");
  await studio.idle();
  expect(await folderIn(page)).toEqual({ "db06.HOP": inBase64(demo), "db06.HOP.bak": inBase64(demo) });
  await expect(studio.problems).toHaveCount(0);
});

test("edits and a take that is still being recorded survive a crash", async ({ studio, page, context }) => {
  const secondsOf = (archive: string, line: string) => {
    const { files } = JSON.parse(studio.troupe("info", archive, "--select", line, "--json"));
    return files[0].sounds[0].seconds as number;
  };
  await studio.reopen(demo);
  await studio.drop(hello);
  await studio.type(studio.number("Gain"), "1.5\n");
  await studio.item("MATE001").click();
  await studio.button("Record").click();
  await expect(studio.button("Stop and use")).toBeVisible();
  await page.waitForTimeout(1200);
  await studio.idle();
  const devtools = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent("crash"), void devtools.send("Page.crash").catch(() => undefined)]);
  await page.close();

  const next = new Studio(await context.newPage(), studio.folder);
  await next.open();
  await expect(next.page.getByText("The studio kept your earlier work on demo.HOP")).toBeVisible();
  // Another file of the same name is not the one that was edited.
  await next.drop(studio.copy(withGain(studio, "2"), "other/demo.HOP"));
  await next.ready();
  await expect(next.button("Bring it back")).toHaveCount(0);

  await next.reopen(demo);
  await expect(next.page.locator(".offer")).toContainText("changes to demo.HOP and a take of MATE001");
  await next.button("Bring it back").click();
  const saved = await next.save();
  expect(secondsOf(saved, "CAPT001")).toBeCloseTo(3.16, 1);
  expect(secondsOf(saved, "MATE001")).toBeGreaterThan(0.4);
  expect(secondsOf(saved, "MATE001")).not.toBe(secondsOf(demo, "MATE001"));
  await next.item("CAPT001").click();
  await expect(next.number("Gain")).toHaveValue("1.5");
  await expect(next.page.locator(".offer")).toHaveCount(0);
});

test("a new cue sheet survives a closed tab", async ({ studio, page }) => {
  const field = page.getByRole("textbox", { name: "Face string" });
  await studio.reopen(example("sonic/pip.sa1mdl"), example("sonic/pip.saanim"));
  await studio.type(field, "GPEBSE0");
  await studio.idle();
  await expect(field).toBeFocused();
  await studio.open();
  await studio.button("Bring it back").click();
  await expect(field).toHaveValue("GPEBSE0");
});
