import { writeFileSync } from "node:fs";
import { example, expect, sample, test, type Studio } from "./studio";

interface Scene {
  objects: { type: string; sequence: Record<string, unknown>[] }[];
  curves: { id: string; keys: number[][] }[];
}

/** Makes expected.szs by editing a scene's JSON and putting it back. */
function editByHand(studio: Studio, archive: string, edit: (scene: Scene) => void) {
  const scene = JSON.parse(studio.troupe("convert", archive, "--to", "json")) as Scene;
  edit(scene);
  writeFileSync(studio.path("edited.json"), JSON.stringify(scene));
  studio.troupe("convert", "edited.json", "--base", archive, "-o", "expected.szs");
}

function playback(studio: Studio, archive: string) {
  const [header, ...rows] = studio.troupe("play", archive, "--hold", "90", "--to", "csv").trim().split("\n");
  return (channel: string, tick: number) => Number(rows[tick - 1].split(",")[header.split(",").indexOf(channel)]);
}

async function type(studio: Studio, field: string, value: string) {
  await studio.page.getByRole("spinbutton", { name: field, exact: true }).fill(value);
  await studio.page.keyboard.press("Enter");
}

test("a real scene plays with subtitles, and its keys and cues are moved and saved", async ({ studio, page }) => {
  const archive = sample("jstudio/pikmin2/g01_pick_me.szs");
  await studio.drop(archive, sample("jstudio/messages/mesRes_engUS.szs"));
  await studio.expectMotion(0.05, 0.3);
  await expect(page.locator(".subtitle")).toHaveCount(0);
  await studio.scrubTo(0.8);
  await expect(page.locator(".subtitle")).toContainText("The sprout that recently emerged");

  await studio.button("fov key at tick 45").press("Shift+ArrowLeft");
  await studio.button("fov key at tick 35").click();
  await type(studio, "fov value", "30");
  await expect(page.getByRole("spinbutton", { name: "fov", exact: true })).toHaveValue("30");

  // The name is Shift-JIS in the file.
  await expect(page.getByLabel("Object")).toContainText("メッセージ (message)");
  const cue = studio.lane("message").getByRole("button");
  const { width } = (await studio.lane("message").boundingBox())!;
  const pixelsATick = width / 238;
  await studio.drag(cue, [0.5, 0.5], [0.5 - (20 * pixelsATick) / (await cue.boundingBox())!.width, 0.5]);
  await expect(page.getByRole("spinbutton", { name: "Frame" })).toHaveValue("128");

  editByHand(studio, archive, ({ objects: [, message, control], curves: [fov] }) => {
    fov.keys[1].splice(0, 2, 35 / 30, 30);
    message.sequence = [{ wait: 128 }, message.sequence[1], { wait: 21 }];
    control.sequence = [{ wait: 129 }, { suspend: 1 }, { wait: 21 }];
  });
  studio.expectSameFile(await studio.save(), "expected.szs");
});

test("a camera key from the view changes that shot's camera and nothing else", async ({ studio, page }) => {
  const archive = example("jstudio/landing.szs");
  await studio.drop(archive);
  await studio.ready();
  const onGrid = await studio.picture();
  await studio.drop(example("jstudio/stage.glb"));
  await expect.poll(async () => (await studio.picture()).equals(onGrid)).toBe(false);

  for (let i = 0; i < 4; i++) await page.keyboard.press("Shift+ArrowRight");
  await studio.button("Reframe").click();
  await studio.drag(page.locator(".viewport"), [0.5, 0.5], [0.6, 0.55]);
  await studio.button("Set camera key from this view").click();
  await expect(studio.button("position key at tick 41")).toBeVisible();

  const [before, after] = [playback(studio, archive), playback(studio, await studio.save())];
  const reach = (at: typeof before) =>
    Math.hypot(...["x", "y", "z"].map((axis) => at(`camera/position.${axis}`, 41) - at(`camera/target.${axis}`, 41)));
  expect(Math.abs(after("camera/position.x", 41) - before("camera/position.x", 41))).toBeGreaterThan(50);
  expect(reach(after)).toBeCloseTo(reach(before), 1);
  expect(after("camera/position.x", 100)).toBe(before("camera/position.x", 100));
  // The camera's target shared this curve.
  expect(after("*ufo/translation.y", 30)).toBe(before("*ufo/translation.y", 30));

  await page.keyboard.press("Control+z");
  await expect(studio.button("position key at tick 41")).toHaveCount(0);
});

test("a written page keeps names and messages as text, and a finding jumps to its cue", async ({ studio, page }) => {
  const hostile = "</script><img src=x onerror=alert(1)>";
  const scene = JSON.parse(studio.troupe("convert", example("jstudio/landing.szs"), "--to", "json")) as Scene;
  Object.assign(scene.objects[2], { name: `*${hostile}` });
  scene.objects[6].sequence.push({ wait: 50 }, { set: { message: 99 } }, { wait: 1 });
  writeFileSync(studio.path("scene.json"), JSON.stringify(scene));
  writeFileSync(studio.path("text.json"), JSON.stringify({ schema: "troupe.bmg/1", messages: [{ text: hostile }] }));
  studio.troupe("convert", "scene.json", "--base", example("jstudio/landing.szs"), "-o", "demo.szs");
  studio.troupe("convert", "text.json", "-o", "text.bmg");
  studio.troupe("studio", "demo.szs", "text.bmg", "-o", "preview.html");
  await studio.open("preview.html");
  await studio.ready();
  await studio.scrubTo(0.55);
  await expect(page.locator(".subtitle")).toHaveText(hostile);
  await expect(page.locator(".label").getByText(`*${hostile}`)).toBeAttached();
  await expect(page.locator("img")).toHaveCount(0);

  const finding = page.locator(".finding", { hasText: "message 99" });
  await finding.click();
  await expect(page.getByRole("spinbutton", { name: "Frame" })).toHaveValue("200");
  await type(studio, "message", "0");
  await expect(finding).toHaveCount(0);
});

test("the labels of actors who stand together don't cover each other", async ({ studio, page }) => {
  await studio.drop(sample("jstudio/pikmin2/s01_dayend.szs"));
  await studio.ready();
  await studio.button("Orbit").click();
  const labels = page.locator(".label:visible");
  await expect.poll(() => labels.count()).toBeGreaterThan(3);
  const boxes = await Promise.all((await labels.all()).map(async (label) => (await label.boundingBox())!));
  const covering = boxes.filter((a, i) =>
    boxes.slice(i + 1).some((b) => Math.abs(a.y - b.y) < a.height - 1 && a.x < b.x + b.width && b.x < a.x + a.width),
  );
  expect(covering).toEqual([]);
});
