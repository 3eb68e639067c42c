import { copyFileSync, cpSync, mkdirSync, writeFileSync } from "node:fs";
import { example, expect, sample, test, type Studio } from "./studio";

async function moveHead(studio: Studio) {
  await studio.page.getByRole("combobox", { name: "Bone" }).selectOption("head");
  await expect(studio.button("Skeleton")).toHaveAttribute("aria-pressed", "true");
  await studio.page.getByRole("spinbutton", { name: "Offset X" }).fill("2.5");
  await studio.page.keyboard.press("Enter");
}

/** The option that makes the same edit. */
function headOffset(studio: Studio, ...body: string[]) {
  const { files } = JSON.parse(studio.troupe("info", "--json", ...body)) as {
    files: { bones: { name: string; translation: number[] }[] }[];
  };
  const [, y, z] = files[0].bones.find(({ name }) => name === "head")!.translation;
  return ["--offset", `head=2.5,${y},${z}`];
}

test("a real character in a written page punches, and its moved bone is saved", async ({ studio, page }) => {
  studio.troupe("studio", sample("oni/oni/ONCCTCTFagent.oni"), "-o", "agent.html");
  await studio.open("agent.html");
  await studio.item("TCSCOMcomb_p").click();
  await expect(page.getByRole("heading", { name: "TRAMTCSCOMcomb_p", exact: true })).toBeVisible();
  await expect(studio.lane("Attacks")).toContainText("damage");
  await expect(page.locator(".item", { hasText: "texture" })).toHaveCount(0);
  await studio.expectMotion(0, 0.3);

  await moveHead(studio);
  const body = sample("oni/oni/TRBSTCTFsuper_agent_body.oni");
  studio.troupe("convert", body, ...headOffset(studio, body), "-o", "expected.oni");
  studio.expectSameFile(await studio.save(), "expected.oni");
});

test("a bone is moved inside a real level", async ({ studio }) => {
  const level = sample("oni/level_mac/level0_alpha.dat");
  await studio.drop(sample("oni/level_mac"));
  await studio.ready();
  await moveHead(studio);
  const select = ["--select", "TRBSTCTFsuper_agent_body"];
  const offset = headOffset(studio, level, ...select);
  studio.troupe("convert", level, ...select, ...offset, "--base", level, "-o", "level0_alpha.dat");
  studio.expectSameFile(await studio.save(), "level0_alpha.dat");
});

test("glTF goes out and comes back as on the command line", async ({ studio, page }) => {
  await studio.drop(example("oni"));
  await studio.ready();
  const exported = await studio.downloaded(() => studio.button("Export glTF").click());
  await studio.drop(exported);
  await expect(page.getByText("nothing that differs")).toBeVisible();

  // The punch, with the motion of the kick.
  mkdirSync(studio.path("moves"));
  copyFileSync(example("oni/TRAMrivet_kick.oni"), studio.path("moves/TRAMrivet_punch.oni"));
  studio.troupe("convert", example("oni/TRBSrivet.oni"), "moves", "-o", "edited.glb");
  await studio.drop("edited.glb");
  studio.troupe("convert", "edited.glb", "--base", example("oni"), "-o", "expected/");
  studio.expectSameFile(await studio.save(), "expected/TRAMrivet_punch.oni");
});

test("a finding leads to its animation, whose name stays text", async ({ studio, page }) => {
  const name = "</script><img onerror=alert(1) src=x>";
  cpSync(example("oni"), studio.path("mod"), { recursive: true });
  const punch = JSON.parse(studio.troupe("convert", "mod/TRAMrivet_punch.oni", "--to", "json")) as {
    instances: { name: string; attacks: { end: number }[] }[];
  };
  punch.instances[0].name = `TRAM${name}`;
  punch.instances[0].attacks[0].end = 999;
  writeFileSync(studio.path("mod/odd.json"), JSON.stringify(punch));
  await studio.drop("mod");
  await studio.item("rivet_walk").click();
  await page.locator(".finding", { hasText: "999" }).first().click();
  await expect(page.getByRole("heading", { name: `TRAM${name}` })).toBeVisible();
  await expect(page.getByRole("slider", { name: "Time" })).not.toHaveAttribute("aria-valuenow", "0");
  await expect(page.locator("img")).toHaveCount(0);
});
