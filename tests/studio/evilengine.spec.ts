import { mkdirSync, writeFileSync } from "node:fs";
import { example, expect, sample, test, type Studio } from "./studio";

function curve(studio: Studio, archive: string, line: string) {
  const rows = studio.troupe("convert", archive, "--select", line, "--to", "csv").trim().split("\n").slice(1);
  return rows.map((row) => Number(row.split(",")[1]));
}

function expectSameDub(studio: Studio, saved: string, expected: string, line: string) {
  expect(studio.read(saved).length).toBe(studio.read(expected).length);
  const [ours, theirs] = [curve(studio, saved, line), curve(studio, expected, line)];
  expect(ours.length).toBe(theirs.length);
  expect(Math.max(...ours.map((opening, i) => Math.abs(opening - theirs[i])))).toBeLessThanOrEqual(1);
}

test("a real line is heard, dubbed in another style, and saved", async ({ studio, page }) => {
  const archive = sample("heavy-iron/bfbb-gamecube/db06.HOP");
  await studio.drop(archive);
  await page.getByLabel("Search").fill("sbdb027");
  await studio.item("SBDB027").click();
  await studio.expectMotion(0, 0.3);

  await studio.drop(example("evilengine/hello.wav"));
  await expect(page.getByText("old curve in grey")).toBeVisible();
  await page.getByLabel("Style").selectOption({ index: 1 });
  await page.getByRole("spinbutton", { name: "Gain" }).fill("0.8");
  await page.keyboard.press("Enter");

  const options = ["--as", "SBDB027", "--style", "natural", "--gain", "0.8"];
  studio.troupe("dub", archive, example("evilengine/hello.wav"), ...options, "-o", "expected.HOP");
  expectSameDub(studio, await studio.save(), "expected.HOP", "SBDB027");
});

test("a stroke on the curve saves as the same edit to its CSV does", async ({ studio }) => {
  const archive = sample("heavy-iron/bfbb-gamecube/db06.HOP");
  await studio.drop(archive);
  await studio.item("SBDB027").click();
  await expect(studio.page.getByRole("heading", { name: "SBDB027" })).toBeVisible();
  await studio.ready();
  await studio.button("Draw").click();
  await studio.drag(studio.lane("Mouth"), [0.002, 0.99], [0.998, 0.99]);

  const shut = curve(studio, archive, "SBDB027").map((_, frame) => `${frame / 60},0`);
  writeFileSync(studio.path("shut.csv"), ["time,opening", ...shut].join("\n"));
  studio.troupe("convert", "shut.csv", "--as", "SBDB027", "--base", archive, "-o", "expected.HOP");
  studio.expectSameFile(await studio.save(), "expected.HOP");
});

test("a folder of takes dubs every line that it names", async ({ studio }) => {
  mkdirSync(studio.path("takes"));
  for (const [line, voice] of [
    ["CAPT001", "MATE002"],
    ["mate001", "CAPT002"],
  ]) {
    studio.troupe("convert", example("evilengine/demo.HOP"), "--select", voice, "-o", `takes/${line}.wav`);
  }
  await studio.drop(example("evilengine/demo.HOP"));
  await studio.ready();
  await studio.drop("takes");

  studio.troupe("dub", example("evilengine/demo.HOP"), "takes", "-o", "expected.HOP");
  const saved = await studio.save();
  for (const line of ["CAPT001", "MATE001"]) expectSameDub(studio, saved, "expected.HOP", line);
});

test("a compressed take and the microphone both dub a line", async ({ studio, page }) => {
  await studio.drop(example("evilengine/demo.HOP"));
  await studio.ready();
  await studio.drop(example("evilengine/takes/MATE001.opus"));
  await expect(page.getByRole("heading", { name: "MATE001" })).toBeVisible();
  studio.troupe("dub", example("evilengine/demo.HOP"), example("evilengine/takes/MATE001.opus"), "-o", "expected.HOP");
  const dubbed = curve(studio, await studio.save(), "MATE001");
  expect(dubbed.length).toBe(curve(studio, "expected.HOP", "MATE001").length);

  await studio.button("Record").click();
  await expect(studio.button("Stop and use")).toBeVisible();
  await page.waitForTimeout(1000);
  await studio.button("Stop and use").click();
  expect(curve(studio, await studio.save(), "MATE001")).not.toEqual(dubbed);
});
