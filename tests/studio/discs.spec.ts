import { writeFileSync } from "node:fs";
import { example, expect, test, unzip } from "./studio";

const [game, takes] = [example("disc/game.rvz"), example("evilengine/takes")];

test("a disc is dubbed, and saved as a patch, an image and a mod", async ({ studio, page }) => {
  await studio.drop(game);
  await expect(studio.item("MATE001")).toBeVisible();
  studio.expectSameFile(await studio.save(), example("evilengine/demo.HOP"));

  await studio.drop(takes);
  await studio.idle();
  const saveAs = (name: string) =>
    studio.downloaded(async () => {
      await page.keyboard.press("Control+s");
      await page.getByRole("button", { name, exact: true }).click();
    });
  const [patch, image, mod] = [await saveAs("Patch"), await saveAs("Disc image"), await saveAs("Dolphin mod")];
  await expect(page.getByText("Unsaved changes")).toBeHidden();

  studio.troupe("put", game, patch, "-o", "patched.iso");
  studio.expectSameFile(image, "patched.iso");
  studio.troupe("extract", image, "-o", "disc");
  studio.expectSameFile(await studio.save(), "disc/files/dock/demo.HOP");
  expect(studio.read("disc/files/dock/demo.HOP").equals(studio.read(example("evilengine/demo.HOP")))).toBe(false);
  expect(unzip(mod, studio.path("mod")).sort()).toEqual(["dub.json", "dub.xml", "files/dock/demo.HOP"]);
});

test("a player drops a disc and a patch, together or apart", async ({ studio, page }) => {
  studio.troupe("dub", game, takes, "-o", "dub.xdelta");
  studio.troupe("dub", game, takes, "-o", "dubbed.iso");
  await studio.drop("dub.xdelta");
  await expect(page.getByText("Now drop the disc image")).toBeVisible();
  studio.expectSameFile(await studio.downloaded(() => studio.drop(game)), "dubbed.iso");
  studio.expectSameFile(await studio.downloaded(() => studio.drop(game, "dub.xdelta")), "dubbed.iso");

  const other = studio.read("dubbed.iso");
  other.write("P", 3);
  writeFileSync(studio.path("europe.iso"), other);
  await studio.drop("europe.iso", "dub.xdelta");
  await expect(page.getByText("this patch is for another release")).toBeVisible();
});
