import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { example, expect, test } from "./studio";

const demo = example("evilengine/demo.HOP");

test("the page gives the licences of what it holds", async ({ studio, page }) => {
  const saved = page.waitForEvent("download");
  await studio.button("Licences and sources").click();
  const text = readFileSync(await (await saved).path(), "utf8");
  for (const part of ["troupe-lgpl-sources.tar.gz", "GNU LESSER GENERAL PUBLIC LICENSE", "three.js authors"]) {
    expect(text).toContain(part);
  }
});

test("the keyboard plays, steps and moves through the lines", async ({ studio, page }) => {
  const clock = page.getByTestId("clock");
  await studio.drop(demo);
  await studio.ready();
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await expect(clock).toContainText("0.15 / 2.21 s · tick 9");
  await page.keyboard.press("Space");
  await expect(clock).toContainText("2.21 / 2.21");
  await page.keyboard.press("j");
  await expect(clock).toContainText("0.00 / 2.21");

  await page.keyboard.press("/");
  await page.keyboard.type("with the MAP");
  await page.keyboard.press("Enter");
  await expect(page.locator(".item")).toHaveCount(1);
  await expect(page.locator(".subtitle")).toHaveText("Only me, with the map.");
});

test("undo restores the file, redo the edit, and leaving with it unsaved warns", async ({ studio, page }) => {
  await studio.drop(demo);
  await studio.ready();
  await studio.drop(example("evilengine/hello.wav"));
  await expect(page.locator(".unsaved")).toBeVisible();
  await studio.button("Undo").click();
  await expect(page.locator(".unsaved")).toHaveCount(0);
  studio.expectSameFile(await studio.save(), demo);

  await page.keyboard.press("Control+y");
  await expect(page.locator(".unsaved")).toBeVisible();
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.dismiss();
});

test("a bad file shows the library's message, and leaves the work intact", async ({ studio, page }) => {
  await studio.drop(demo);
  await studio.ready();
  await studio.drop(example("evilengine/hello.wav"));
  await expect(page.locator(".unsaved")).toBeVisible();
  await studio.idle();
  await page.keyboard.press("Escape");

  writeFileSync(studio.path("demo.HOP"), readFileSync(demo).subarray(0, 500));
  await studio.drop("demo.HOP");
  const message = await studio.problems.first().innerText();
  expect(() => studio.troupe("info", "demo.HOP")).toThrow(message.trim());
  await page.keyboard.press("Escape");

  writeFileSync(studio.path("notes.xyz"), "just some words");
  await studio.drop("notes.xyz");
  await expect(page.getByRole("alert")).toContainText("notes.xyz: not a format that troupe knows");
  expect(studio.troupe("info", await studio.save())).toMatch(/CAPT001 .* 3\.16/);
});

test("findings follow the edits, and jump to their place", async ({ studio, page }) => {
  writeFileSync(studio.path("short.csv"), "time,opening\n0,9\n0.016667,9\n0.033333,9\n");
  studio.troupe("convert", "short.csv", "--as", "MATE001", "--base", demo, "-o", "short.HOP");
  await studio.drop("short.HOP");
  await page.locator(".finding.warning").click();
  await expect(page.getByRole("heading", { name: "MATE001" })).toBeVisible();
  await studio.button("Remake from the sound").click();
  await expect(page.locator(".findings summary")).toContainText("none");
});

test("a written page holds its files, and their names stay text", async ({ studio, page }) => {
  const markup = "<img src=x onerror=document.title='run'>";
  mkdirSync(studio.path("mod/<!--<script><"), { recursive: true });
  copyFileSync(demo, studio.path(`mod/<!--<script></script>${markup}.HOP`));
  studio.troupe("studio", "mod", "-o", "preview.html");
  await studio.open("preview.html");
  await studio.ready();
  await expect(page.locator(".file").last()).toHaveText(`script>${markup}.HOP`);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page).toHaveTitle("troupe studio");
});

test("a game's folder opens as a tree, and a level is read when it is picked", async ({ studio, page }) => {
  for (const level of ["aa/aa01", "aa/aa02", "bb/bb01", "bb/bb02"]) studio.copy(demo, `game/${level}.HOP`);
  writeFileSync(studio.path("game/bb/bb03.HOP"), readFileSync(demo).subarray(0, 500));
  await studio.drop("game");
  await expect(page.getByText("Pick a level or a scene")).toBeVisible();
  await expect(page.locator(".item, .message")).toHaveCount(0);

  await studio.button("bb").click();
  await studio.button("bb02.HOP").click();
  await studio.ready();
  await expect(page.getByRole("group", { name: "game/bb/bb02.HOP" }).locator(".item")).toHaveCount(5);
  await expect(page.locator(".item")).toHaveCount(5); // Its four lines, and its texts.

  // The levels share their lines, but the game never loads two of them together.
  await studio.button("Read the other 4 files").click();
  await expect(studio.problems).toHaveText(/^game\/bb\/bb03.HOP: /);
  await studio.idle();
  await expect(page.locator(".finding.warning")).toHaveCount(0);
});

test("closing a file takes its steps along, and keeping an edit keeps the rest of a drop", async ({ studio, page }) => {
  await studio.drop(demo);
  await studio.type(studio.number("Gain"), "2\n");
  page.once("dialog", (dialog) => dialog.dismiss());
  await studio.drop(demo, studio.copy(demo, "other.HOP"));
  await expect(studio.button("other.HOP")).toBeVisible();
  await expect(studio.button("Undo")).toHaveAttribute("title", /Change the gain of CAPT001/);

  page.once("dialog", (dialog) => dialog.accept());
  await studio.button("Close demo.HOP").click();
  await expect(studio.button("demo.HOP")).toHaveCount(0);
  await expect(studio.button("Undo")).toBeDisabled();
});

test("a file that changes on the disk is named, and is not misread", async ({ studio }) => {
  await studio.reopen(studio.copy(example("oni/TRBSrivet.oni"), "TRBSrivet.oni"), studio.copy(demo, "demo.HOP"));
  writeFileSync(studio.path("demo.HOP"), readFileSync(demo).subarray(0, 9000));
  await studio.type(studio.number("Gain"), "2\n");
  await expect(studio.problems.first()).toContainText("demo.HOP was changed or moved after you opened it");
  await expect(studio.number("Gain")).toHaveValue("1");
});

test("nothing covers a control or the picture at 1024 by 640", async ({ studio, page }, { outputDir }) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  writeFileSync(studio.path("notes.xyz"), "just some words");
  const withTimeline = page.locator(".card button").filter({ hasNotText: "Heavy Iron, Pikmin 2" });
  const cards = await withTimeline.count();
  expect(cards).toBeGreaterThan(4);
  for (let card = 0; card < cards; card++) {
    await studio.open();
    await withTimeline.nth(card).click();
    await studio.ready();
    await expect(page.locator(".error, .stage-message")).toHaveCount(0);
    await studio.drop("notes.xyz");
    await expect(studio.problems).toHaveCount(1);
    await studio.scrubTo(0.55);
    await page.screenshot({ path: `${outputDir}/example-${card}.png` });
    const covered = await page.locator("button, input, select, textarea, .viewport canvas").evaluateAll((all) =>
      all.flatMap((element) => {
        if (!element.checkVisibility() || element.matches(".mark")) return [];
        element.scrollIntoView({ block: "nearest" });
        const { left, top, width, height } = element.getBoundingClientRect();
        const spots = element.matches("canvas") ? [0.02, 0.25, 0.5, 0.75, 0.98] : [0.5];
        const found = spots.flatMap((x) =>
          spots.map((y) => document.elementFromPoint(left + x * width, top + y * height)),
        );
        return found.every((each) => element.contains(each)) ? [] : element.outerHTML.slice(0, 100);
      }),
    );
    expect(covered).toEqual([]);
    expect(
      await page.evaluate("document.documentElement.scrollWidth + '×' + document.documentElement.scrollHeight"),
    ).toBe("1024×640");
  }
});
