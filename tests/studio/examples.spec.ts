import { basename } from "node:path";
import { example, expect, test, unzip, type Studio } from "./studio";

const steps = ({ page }: Studio) => page.getByRole("region", { name: "What to do next" });

/** Goes through the steps to the last, and presses each button that drops files. */
async function followSteps(studio: Studio) {
  const next = studio.button("Next step");
  await expect(next).toBeVisible();
  while (await next.isVisible()) {
    const before = await steps(studio).innerText();
    for (const drop of await studio.button(/^Drop /).all()) await drop.click();
    await next.click();
    await expect(steps(studio)).not.toHaveText(before, { useInnerText: true });
  }
}

test("the empty page offers the five jobs, and the dub ends in a patch", async ({ studio, page }) => {
  await expect(page.locator(".card h3")).toHaveText([
    "Dub a game",
    "Translate a game",
    "Direct a cutscene",
    "Animate a character",
    "Lip-sync an avatar",
  ]);
  expect(await page.evaluate("[...document.images].filter((image) => image.naturalWidth > 0).length")).toBe(5);
  await studio.button("Heavy Iron's games").click();
  await followSteps(studio);
  await expect(studio.news).toContainText("Dubbed CAPT001, CAPT002 and MATE001");
  await studio.button("Save").click();
  const patch = await studio.downloaded(() => studio.button("Patch").click());
  studio.troupe("put", example("disc/game.rvz"), patch, "-o", "mod");
  expect(studio.read("mod/files/dock/demo.HOP").equals(studio.read(example("evilengine/demo.HOP")))).toBe(false);

  await studio.button("Use my own files").click();
  await expect(page.getByText("Drop your game here")).toBeVisible();
  await expect(steps(studio)).toBeHidden();
});

test("another example takes the place of the first, unless that would lose work", async ({ studio, page }) => {
  const choose = (label: string) => page.getByLabel("Open an example").selectOption({ label });
  await studio.button("Heavy Iron, Pikmin 2").click();
  await followSteps(studio);
  await expect(page.getByText("4 of 4 translated")).toBeVisible();
  page.once("dialog", (dialog) => void dialog.dismiss());
  await choose("Animate a character: Oni");
  await studio.idle();
  await expect(steps(studio)).toContainText("Translate a game");
  expect(unzip(await studio.save(), studio.path("spanish"))).toEqual(["dock.HIP", "font.HIP"]);

  await choose("Animate a character: Oni");
  await expect(steps(studio)).toContainText("1 of");
  await expect(studio.item("Texts")).toBeHidden();
  await studio.ready();
  await followSteps(studio);
  await expect(studio.news).toContainText("The clip became");
  page.once("dialog", (dialog) => void dialog.accept("50001Step"));
  const mod = await studio.downloaded(() => studio.button("Mod package").click());
  expect(unzip(mod, studio.path("packages")).map((path) => basename(path))).toEqual([
    "Mod_Info.cfg",
    "TRACrivet.oni",
    "TRAMstep.oni",
  ]);
  await studio.button("Hide the steps").click();
  await expect(steps(studio)).toBeHidden();
});
