import { example, expect, test } from "./studio";

test("a dropped avatar speaks a dropped voice, and exports what the command line does", async ({ studio, page }) => {
  const [avatar, voice] = [example("avatar/dot.vrm"), example("evilengine/hello.wav")];
  await studio.drop(avatar);
  await expect(page.locator(".facts")).toContainText("VRM 1.0 expressions");
  await expect(studio.button("glTF")).toBeDisabled();

  await studio.drop(voice);
  await expect(studio.lane("aa")).toBeVisible();
  await studio.expectMotion(0.99, 0.1);
  studio.troupe("lipsync", voice, "-o", "expected.vrma");
  const saved = await studio.downloaded(() => studio.button("VRM animation").click());
  expect(saved).toMatch(/hello\.vrma$/);
  expect(studio.read(saved).length).toBeCloseTo(studio.read("expected.vrma").length, -1);

  await page.getByLabel("Rig").selectOption("ARKit");
  await page.getByLabel("Join the clip").selectOption("Idle");
  await expect(studio.lane("mouthClose")).toBeVisible();
  await expect(page.getByTestId("clock")).toContainText("/ 4.00 s");
  const joined = await studio.downloaded(() => studio.button("glTF").click());
  expect(studio.troupe("info", joined)).toContain("clips: Idle\n");
});

test("an avatar that comes after its voice speaks it", async ({ studio }) => {
  await studio.drop(example("evilengine/hello.wav"));
  await studio.ready();
  await studio.drop(studio.copy(example("avatar/dot.vrm"), "dot.glb"));
  await expect(studio.problems).toContainText("If dot.glb is an avatar");

  await studio.drop(example("avatar/dot.vrm"));
  await expect(studio.lane("aa")).toBeVisible();
  await expect(studio.button("glTF")).toBeEnabled();
});

test("a model without a mouth is told what it lacks", async ({ studio, page }) => {
  await studio.drop(example("jstudio/stage.glb"), example("evilengine/hello.wav"));
  await expect(studio.problems).toContainText("stage.glb has no shape keys or jaw bone");
  await expect(page.locator(".item")).toHaveCount(0);
});
