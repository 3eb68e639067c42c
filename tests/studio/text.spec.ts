import { example, expect, sample, test, unzip } from "./studio";

const game = example("translation/game");

test("a text is translated beside its original, and saves what the command line makes", async ({ studio, page }) => {
  await studio.drop(`${game}/dock.HIP`, `${game}/font.HIP`);
  const field = page.getByRole("textbox", { name: "Translation" });
  const [before, after] = ["The original", "The translation"].map((name) => page.getByRole("region", { name }));
  await expect(before.getByRole("img").first()).toHaveAccessibleName(/^Captain: Ahoy!/);
  await expect(before.getByRole("img")).toHaveCount(2);

  // A dropped signal stays out of the game, but in the field.
  await field.fill("{sound:CAPT001}{i:captain_name_text}¡Otro año!");
  await expect(after.getByRole("list")).toContainText("lacks {signal:1}");
  await expect(after.getByRole("img")).toHaveAccessibleName("Captain: ¡Otro año!");
  await studio.press("Control+Enter");
  await expect(studio.problems).toContainText("greeting_text is not in the game yet");
  await expect(page.locator(".unsaved")).toHaveCount(0);
  await page.locator(".text-row.refused").click();
  await expect(field).toHaveValue(/Otro año!$/);

  await page.getByLabel("Search the texts").fill("locked");
  await page.locator(".text-row").first().click();
  await field.fill("Mañana <b>");
  const sheet = await studio.downloaded(() => studio.button("Spreadsheet").click());
  await expect(page.getByRole("status").filter({ hasText: "translated" })).toHaveText("2 of 4 translated");
  studio.troupe("convert", sheet, "--base", game, "-o", "expected");
  expect(unzip(await studio.save(), studio.path("saved"))).toEqual(["dock.HIP", "font.HIP"]);
  for (const name of ["dock.HIP", "font.HIP"]) studio.expectSameFile(`saved/${name}`, `expected/${name}`);

  await studio.button("Undo").click();
  await expect(field).toHaveValue("");
  await studio.drop(example("translation/spanish.csv"));
  await expect(field).toHaveValue("La puerta está cerrada.");
  await expect(studio.news).toContainText("3 of 3 texts");
});

test("Russian goes into Pikmin 2's box, with a dropped font", async ({ studio, page }) => {
  await studio.drop(...["mesRes_engUS.szs", "font_foreign.szs"].map((name) => sample(`jstudio/messages/${name}`)));
  await page.getByLabel("Search the texts").fill("1001_00");
  await expect(page.getByRole("textbox", { name: "Original" })).toHaveValue(/\{button A\}\.\{page\}$/);
  const after = page.getByRole("region", { name: "The translation" });
  await page.getByRole("textbox", { name: "Translation" }).fill("Луи! Этот росток светится. ".repeat(5) + "{button A}");
  await expect(after.getByRole("list")).toContainText("Drop a .ttf font");
  await studio.drop("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
  await expect(after.getByRole("img").nth(1)).toHaveAccessibleName(/светится\./);
  await expect(page.locator(".text-row.done")).toContainText("Луи!");
  await expect(studio.problems).toHaveCount(0);
});
