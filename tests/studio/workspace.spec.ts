import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { example, expect, test } from "./studio";

const demo = example("evilengine/demo.HOP");

test("each engine's example opens from the empty page, and has no error", async ({ studio, page }) => {
  const cards = await studio.button("Try the example").count();
  expect(cards).toBeGreaterThan(0);
  for (let card = 0; card < cards; card++) {
    await studio.open();
    await studio.button("Try the example").nth(card).click();
    await studio.ready();
    await expect(page.locator(".error, .stage-message")).toHaveCount(0);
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
  studio.expectSameFile(await studio.downloaded(() => page.keyboard.press("Control+s")), demo);

  await page.keyboard.press("Control+y");
  await expect(page.locator(".unsaved")).toBeVisible();
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});

test("a bad file shows the library's message, and leaves the work intact", async ({ studio, page }) => {
  await studio.drop(demo);
  await studio.ready();
  await studio.drop(example("evilengine/hello.wav"));
  await expect(page.locator(".unsaved")).toBeVisible();

  writeFileSync(studio.path("demo.HOP"), readFileSync(demo).subarray(0, 500));
  await studio.drop("demo.HOP");
  const message = await page.getByRole("alert").innerText();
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
  await expect(page.locator(".file")).toHaveText(`script>${markup}.HOP`);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page).toHaveTitle("troupe studio");
});
