import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { example, expect, test, unzip, type Studio } from "./studio";

const [demo, hello] = [example("evilengine/demo.HOP"), example("evilengine/hello.wav")];

interface DubbedLine {
  name: string;
  take: string;
  new_seconds: number;
}

const dubbed = (studio: Studio, ...args: string[]) =>
  (JSON.parse(studio.troupe("dub", demo, ...args, "--json")) as { lines: DubbedLine[] }).lines;

function lengths(studio: Studio, archive: string) {
  const info = JSON.parse(studio.troupe("info", archive, "--json")) as {
    files: { sounds: { name: string; seconds: number }[] }[];
  };
  return Object.fromEntries(info.files[0].sounds.map(({ name, seconds }) => [name, seconds]));
}

test("a part is recorded by keyboard, outlives the tab, and goes to the team and into the game", async ({
  studio,
  page,
}) => {
  const booth = page.getByRole("dialog", { name: "Recording booth" });
  async function enter() {
    await studio.reopen(demo);
    await studio.button("Recording booth").click();
    await expect(booth).toContainText("Ahoy! Who goes there?");
  }
  async function record(milliseconds: number, ...keys: string[]) {
    await studio.press("Space");
    await expect(booth.getByRole("status")).toHaveText("Recording…");
    await page.waitForTimeout(milliseconds);
    for (const key of keys) await studio.press(key);
  }

  await enter();
  await expect(booth).toContainText("2 of 2 lines left");
  await studio.press("o");
  await record(600, "Space");
  await record(300, "Escape");
  await record(1200, "Space", "1", "Enter");
  await expect(booth.locator(".cue")).toHaveText("mate: Only me, with the map.");
  await record(600, "Enter", "Delete", "Control+z", "PageDown");
  await expect(booth.locator(".prompt .words")).toHaveText("Only me, with the map.");
  await record(600, "Space", "Delete");
  await studio.idle();

  await enter();
  await expect(booth).toContainText("0 of 2 lines left");
  await expect(booth.getByRole("button", { name: /^Take 1/ })).toHaveAttribute("aria-pressed", "true");
  const zip = await studio.downloaded(() => studio.press("Control+s"));
  expect(unzip(zip, studio.path("team"))).toEqual(
    ["CAPT001 take 1.wav", "CAPT001 take 2.wav", "CAPT002 take 1.wav", "takes.csv"].map((name) => `captain/${name}`),
  );
  const lines = dubbed(studio, "team", "--trim", "--fit", "--match-loudness", "-o", "team.HOP");
  expect(lines.map(({ take }) => take)).toEqual(["team/captain/CAPT001 take 1.wav", "team/captain/CAPT002 take 1.wav"]);

  await studio.press("g");
  await expect(studio.news).toContainText("Dubbed CAPT001 and CAPT002");
  expect(lengths(studio, await studio.save())).toEqual(lengths(studio, "team.HOP"));
});

test("loose names and labels reach their lines, and a part stays a part when it is trimmed", async ({
  studio,
  page,
}) => {
  await studio.reopen(demo);
  await studio.drop(studio.copy(hello, "Anna - mate002 final.wav"));
  await expect(studio.news).toContainText("Dubbed MATE002");

  mkdirSync(studio.path("takes"));
  execFileSync("sox", [hello, hello, studio.path("takes/monday.wav"), "pad", "1"]);
  writeFileSync(studio.path("takes/monday.txt"), "0\t4\tCAPT002\n4\t4\tMATE001\n");
  await studio.drop("takes");
  await expect(page.getByRole("heading", { name: "CAPT002" })).toBeVisible();
  await page.getByLabel("Trim the silence").click();
  const saved = lengths(studio, await studio.save());
  const [trimmed] = dubbed(studio, "takes", "--trim", "--dry-run");
  expect(trimmed.new_seconds).toBeLessThan(3.2);
  expect(saved.CAPT002).toBeCloseTo(trimmed.new_seconds, 1);
  expect(saved.MATE001).toBeCloseTo(dubbed(studio, "takes", "--dry-run")[1].new_seconds, 2);
});

test("the review's page plays a conversation through, with the old line where there is no new one", async ({
  studio,
  page,
}) => {
  dubbed(studio, example("evilengine/takes"), "--dry-run", "--report", "our review.html");
  const review = await page.context().browser()!.newPage();
  await review.goto(pathToFileURL(studio.path("our review.html")).href);
  await review.evaluate(`heard = [];
    addEventListener("play", ({ target }) => (target.playbackRate = 8), true);
    addEventListener("ended", ({ target }) => heard.push(target.ariaLabel), true)`);
  await review.getByRole("button", { name: "Play new" }).click();
  await expect
    .poll(() => review.evaluate("heard"))
    .toEqual(["CAPT001, new", "MATE001, new", "CAPT002, new", "MATE002, old"]);
  await review.close();
});
