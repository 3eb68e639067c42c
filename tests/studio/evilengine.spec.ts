import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expectRandomEditsHold } from "./random-edits";
import { example, expect, sample, test, type Studio } from "./studio";

const [demo, hello] = [example("evilengine/demo.HOP"), example("evilengine/hello.wav")];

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

  await studio.drop(hello);
  await page.getByLabel("Style").selectOption({ index: 1 });
  await page.getByRole("spinbutton", { name: "Gain" }).fill("0.8");
  await page.keyboard.press("Enter");

  const options = ["--as", "SBDB027", "--style", "natural", "--gain", "0.8"];
  studio.troupe("dub", archive, hello, ...options, "-o", "expected.HOP");
  expectSameDub(studio, await studio.save(), "expected.HOP", "SBDB027");
  await studio.idle();
  await expect(page.getByText("old curve in grey")).toBeVisible();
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

test("a folder of takes, dropped with its archive, dubs every line that it names", async ({ studio }) => {
  mkdirSync(studio.path("takes"));
  for (const [line, voice] of [
    ["CAPT001", "MATE002"],
    ["mate001", "CAPT002"],
  ]) {
    studio.troupe("convert", demo, "--select", voice, "-o", `takes/${line}.wav`);
  }
  writeFileSync(studio.path("takes/MATE002.wav"), "RIFF, but no sound");
  await studio.drop(demo, "takes");
  await expect(studio.button("Undo")).toHaveAttribute("title", /Dub 2 lines/);
  await expect(studio.problems.filter({ hasText: "takes/MATE002.wav" })).toBeVisible();

  studio.troupe("dub", demo, "takes", "--skip-unmatched", "-o", "expected.HOP");
  const saved = await studio.save();
  for (const line of ["CAPT001", "MATE001"]) expectSameDub(studio, saved, "expected.HOP", line);
});

test("a compressed take and the microphone both dub a line", async ({ studio, page }) => {
  await studio.drop(demo);
  await studio.ready();
  await studio.drop(example("evilengine/takes/MATE001.opus"));
  await expect(page.getByRole("heading", { name: "MATE001" })).toBeVisible();
  studio.troupe("dub", demo, example("evilengine/takes/MATE001.opus"), "-o", "expected.HOP");
  const dubbed = curve(studio, await studio.save(), "MATE001");
  expect(dubbed.length).toBe(curve(studio, "expected.HOP", "MATE001").length);

  await studio.button("Record").click();
  await expect(studio.button("Stop and use")).toBeVisible();
  await page.waitForTimeout(1000);
  // The take stays with its line, and Save ends it.
  await studio.item("CAPT001").click();
  const saved = await studio.save();
  expect(curve(studio, saved, "MATE001")).not.toEqual(dubbed);
  expect(curve(studio, saved, "CAPT001")).toEqual(curve(studio, demo, "CAPT001"));
});

test("six quick strokes all reach the curve", async ({ studio }) => {
  await studio.reopen(demo);
  await studio.button("Draw").click();
  const middles = [0.1, 0.25, 0.4, 0.55, 0.7, 0.85];
  for (const at of middles) await studio.drag(studio.lane("Mouth"), [at - 0.03, 0.01], [at + 0.03, 0.01]);
  const drawn = curve(studio, await studio.save(), "CAPT001");
  expect(middles.map((at) => drawn[Math.round(at * drawn.length)])).toEqual(middles.map(() => 255));
});

test("Gain and Style belong to the selected line, and follow undo", async ({ studio, page }) => {
  await studio.reopen(demo);
  const gain = studio.number("Gain");
  await studio.drop(hello);
  await studio.type(gain, "2\n");
  await studio.press("Control+z");
  await expect(studio.news).toContainText("Undone: Change the gain of CAPT001");
  await expect(gain).toHaveValue("1");
  await expect(studio.problems).toHaveText(/it lasts 3.2 s, but the old line "CAPT001" lasts 2.2 s/);

  await studio.type(gain, "9\n");
  await expect(studio.problems.first()).toHaveText("Gain must be a number from 0 to 4, so it was not changed.");
  await expect(gain).toHaveValue("1");

  await studio.type(gain, "1.33");
  await studio.item("MATE001").click();
  await expect(gain).toHaveValue("1");
  await studio.type(gain, "0.5");
  const saved = await studio.save();
  studio.troupe("dub", demo, hello, "--as", "CAPT001", "--gain", "1.33", "-o", "dubbed.HOP");
  studio.troupe("lipsync", "dubbed.HOP", "--select", "MATE001", "--gain", "0.5", "-o", "expected.HOP");
  for (const line of ["CAPT001", "MATE001"]) expectSameDub(studio, saved, "expected.HOP", line);
  await studio.item("CAPT001").click();
  await expect(gain).toHaveValue("1.33");

  // Only the lines that have no take are still undubbed.
  await studio.item("CAPT002").click();
  await studio.drop(hello);
  await expect(studio.news).toContainText("Still undubbed (2)");
  await studio.item("CAPT001").click();
  await studio.button("Use these settings for all takes").click();
  await studio.item("CAPT002").click();
  await expect(page.getByRole("heading", { name: "CAPT002" })).toBeVisible();
  await expect(gain).toHaveValue("1.33");
});

test("a take that is matched afterwards is as loud as one that was matched at once", async ({ studio, page }) => {
  const level = (archive: string) => {
    studio.troupe("convert", archive, "--select", "CAPT001", "-o", `${archive}.wav`);
    const wav = studio.read(`${archive}.wav`);
    let sum = 0;
    for (let at = 44; at + 1 < wav.length; at += 2) sum += wav.readInt16LE(at) ** 2;
    return 10 * Math.log10(sum / wav.length);
  };
  execFileSync("sox", [hello, studio.path("quiet.wav"), "vol", "0.1"]);
  await studio.reopen(demo);
  await studio.drop("quiet.wav");
  await page.getByLabel("Match the old line's loudness").click();
  const saved = await studio.save();
  studio.troupe("dub", demo, "quiet.wav", "--as", "CAPT001", "--match-loudness", "-o", "matched.HOP");
  studio.troupe("dub", demo, "quiet.wav", "--as", "CAPT001", "-o", "plain.HOP");
  expect(level(saved)).toBeCloseTo(level("matched.HOP"), 1);
  expect(level(saved)).toBeGreaterThan(level("plain.HOP") + 10);
});

test("a take changes one archive, and a misnamed one in a folder changes none", async ({ studio, page }) => {
  await studio.reopen(studio.copy(demo, "a.HOP"), studio.copy(demo, "b.HOP"));
  await studio.drop(dirname(studio.copy(hello, "takes/MATE01.wav")));
  await expect(studio.problems).toHaveText(/takes\/MATE01.wav: .*did you mean.*MATE001/i);
  await expect(page.locator(".unsaved")).toHaveCount(0);

  await page.getByRole("group", { name: "b.HOP" }).getByText("MATE001").click();
  await studio.drop(hello);
  await expect(studio.news).toContainText("Dubbed MATE001 in b.HOP. The same line in a.HOP was not changed.");
  expect(await studio.save()).toMatch(/b\.HOP$/);
});

test("random strokes and undos at full speed", async ({ studio }) => {
  const [lines, spots] = [
    ["CAPT001", "MATE001"],
    [0.2, 0.4, 0.6, 0.8],
  ];
  // The model has each curve at a few spots.
  const read = (archive: string) =>
    lines.map((line) => curve(studio, archive, line)).map((all) => spots.map((at) => all[Math.round(at * all.length)]));
  await studio.reopen(demo);
  await studio.button("Draw").click();
  await expectRandomEditsHold(studio, {
    seed: 1,
    file: demo,
    read,
    actions: [
      async (model, random) => {
        const [line, spot] = [random(lines.length), random(spots.length)];
        model[line][spot] = model[line][spot] === 255 ? 0 : 255;
        const y = model[line][spot] === 255 ? 0.01 : 0.99;
        await studio.item(lines[line]).click();
        await studio.drag(studio.lane("Mouth"), [spots[spot] - 0.04, y], [spots[spot] + 0.04, y]);
      },
    ],
  });
});
