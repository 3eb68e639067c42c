import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { example, expect, root, sample, test, type Studio } from "./studio";

const [hop, hip] = [example("evilengine/demo.HOP"), example("evilengine/demo.HIP")];

const speaking = (studio: Studio, name: string) =>
  expect(studio.page.getByRole("img", { name: `${name}, speaking the line` })).toBeVisible();

async function uploads(studio: Studio) {
  await studio.idle();
  await studio.drawn();
  return studio.page.evaluate<number>("uploads");
}

test("the speaker follows a drawn curve, beside the old one, and is loaded once", async ({ studio, page }) => {
  await page.addInitScript({ path: join(root, "bench/count_uploads.js") });
  await studio.reopen(hop);
  await speaking(studio, "A puppet");
  await expect(page.getByRole("note")).toContainText("add demo.HIP");
  await studio.drop(hip);
  await studio.item("CAPT001").click();
  await speaking(studio, "captain_bind");
  await studio.expectMotion(0, 0.11);

  const loaded = await uploads(studio);
  await studio.item("CAPT002").click();
  await expect(page.locator(".subtitle")).toHaveText("Then climb aboard!");
  expect(await uploads(studio)).toBe(loaded);

  const stroke = async (height: number) => {
    await studio.drag(studio.lane("Mouth"), [0.3, height], [0.7, height]);
    await studio.idle();
    await studio.scrubTo(0.5);
    return studio.picture();
  };
  await studio.button("Draw").click();
  const open = await stroke(0.01);
  await expect(page.locator(".label")).toHaveText(["Old", "New"]);
  expect((await stroke(0.99)).equals(open)).toBe(false);
  expect((await stroke(0.01)).equals(open)).toBe(true);
  await studio.button("Hear the old line").click();
  await expect(page.getByRole("group", { name: "Voice" })).toContainText("the old line");

  await page.getByLabel("Talk").selectOption("Talk02");
  await expect.poll(async () => (await studio.picture()).equals(open)).toBe(false);
  await page.getByLabel("Character").selectOption("mate_bind");
  await speaking(studio, "mate_bind");
  await page.getByLabel("Character").selectOption("Puppet");
  await speaking(studio, "A puppet");
});

test("a conversation plays in order, with its words and speakers", async ({ studio, page }) => {
  await studio.reopen(hop, hip);
  await studio.item("MATE002").click();
  await expect(page.getByRole("note")).toContainText("is only a guess");
  await studio.button("Whole conversation").click();
  for (const [words, name] of [
    ["Ahoy! Who goes there?", "captain_bind"],
    ["Only me, with the map.", "mate_bind"],
    ["Then climb aboard!", "captain_bind"],
  ]) {
    await page.waitForFunction((text) => document.querySelector(".subtitle")?.textContent === text, words);
    await speaking(studio, name);
  }
  await expect(studio.button("Whole conversation")).toHaveAttribute("aria-pressed", "false", { timeout: 20_000 });
  await expect(page.getByTestId("clock")).toContainText("0.97 / 0.97 s");
});

test("a damaged model or clip gets a finding and the puppet, and the line is still dubbed", async ({
  studio,
  page,
}) => {
  studio.troupe("extract", hip, "-o", "assets");
  for (const name of ["captain_bind.dff", "sailor_talk01_open.anm"]) {
    writeFileSync(studio.path(name), readFileSync(studio.path(`assets/${name}`)).subarray(0, 300));
    studio.troupe("put", hip, name, "-o", "demo.HIP");
    await studio.reopen(hop, "demo.HIP");
    await expect(page.getByRole("note")).toContainText(name);
    await speaking(studio, "A puppet");
    await expect(page.locator(".finding")).toContainText(name);
  }
  await studio.drop(example("evilengine/hello.wav"));
  await expect(studio.news).toContainText("Dubbed CAPT001");
});

test("Patrick and SpongeBob speak their lines", async ({ studio, page }, { outputDir }) => {
  const others = ["boot.HIP", "db06.HIP"].map((name) => sample(`heavy-iron-characters/bfbb-gamecube/${name}`));
  await studio.reopen(sample("heavy-iron/bfbb-gamecube/db06.HOP"), ...others);
  for (const [line, name, at] of [
    ["PSDB06006", "Patrick", 0.5 / 7],
    ["SBDB027", "SpongeBob", 0.5 / 3.26],
  ] as const) {
    await page.getByLabel("Search").fill(line);
    await studio.item(line).click();
    await speaking(studio, name);
    await studio.expectMotion(0, at);
    await expect(page.getByRole("note")).toHaveCount(0);
    await page.screenshot({ path: `${outputDir}/${name}.png` });
  }
});
