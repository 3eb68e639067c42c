import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { expectRandomEditsHold } from "./random-edits";
import { example, expect, root, sample, test, type Studio } from "./studio";

const landing = example("jstudio/landing.szs");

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
  await expect(page.locator(".subtitle")).toBeEmpty();
  await studio.scrubTo(0.65);
  await expect(page.locator(".subtitle")).toContainText("The sprout that recently emerged");
  await expect(page.locator(".subtitle")).not.toContainText("pluck");
  await studio.scrubTo(0.98);
  await expect(page.locator(".subtitle")).toContainText("pluck this sprout with A.");
  await expect(page.locator(".subtitle kbd")).toHaveText("A");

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
  studio.troupe("studio", "demo.szs", example("jstudio/shrine.stb"), "text.bmg", "-o", "preview.html");
  await studio.open("preview.html");
  await studio.ready();
  await studio.scrubTo(0.55);
  await expect(page.locator(".subtitle")).toHaveText(hostile);
  await expect(page.locator(".label").getByText(`*${hostile}`)).toBeAttached();
  await expect(page.locator("img")).toHaveCount(0);

  const finding = page.locator(".finding", { hasText: "message 99" });
  await studio.item("shrine").click();
  await studio.idle();
  await finding.click();
  await expect(page.getByRole("spinbutton", { name: "Frame" })).toHaveValue("200");
  await type(studio, "message", "0");
  await expect(finding).toHaveCount(0);
});

test("the labels of actors who stand together don't cover each other", async ({ studio, page }) => {
  await studio.drop(sample("jstudio/pikmin2/s01_dayend.szs"));
  await studio.ready();
  await studio.button("Orbit").click();
  await page.getByLabel("Object").selectOption("*orimaAlive_2 (creature)");
  const labels = page.locator(".label:visible");
  await expect(labels.filter({ hasText: "*orimaAlive_2" })).toBeVisible();
  await expect(labels.filter({ hasText: "@" })).toHaveCount(0);
  await expect(page.locator(".label")).toHaveCount(4);
  const boxes = await Promise.all((await labels.all()).map(async (label) => (await label.boundingBox())!));
  const covering = boxes.filter((a, i) =>
    boxes.slice(i + 1).some((b) => Math.abs(a.y - b.y) < a.height - 1 && a.x < b.x + b.width && b.x < a.x + a.width),
  );
  expect(covering).toEqual([]);
});

const sceneIn = (studio: Studio, archive: string) =>
  JSON.parse(studio.troupe("convert", archive, "--to", "json")) as Scene;

/** The frames on which an object does something. */
function framesOf({ objects }: Scene, type: string) {
  let frame = 0;
  const { sequence } = objects.find((object) => object.type === type)!;
  return sequence.flatMap(({ wait }) => (wait === undefined ? frame : ((frame += wait as number), [])));
}

/** Drags a mark along its lane. */
async function dragBy(studio: Studio, mark: Locator, ticks: number) {
  const seconds = Number(await studio.page.getByRole("slider", { name: "Time" }).getAttribute("aria-valuemax"));
  const [track, box] = [await studio.page.getByTestId("ruler").boundingBox(), await mark.boundingBox()];
  await studio.drag(mark, [0.5, 0.5], [0.5 + (ticks * track!.width) / (30 * seconds) / box!.width, 0.5]);
}

test("values that are typed through the camera's fields are all saved", async ({ studio }) => {
  const archive = sample("jstudio/pikmin2/g03_meet_redpikmin.szs");
  await studio.reopen(archive);
  await studio.press("Shift+ArrowRight", 10);
  await studio.type(studio.number("position.x"), "12.5\t340\t-0.125\t7\t8\t9\t");
  await studio.type(studio.number("far"), "9000");
  const saved = await studio.save();
  const at = playback(studio, saved);
  const channels = ["position.x", "position.y", "position.z", "target.x", "target.y", "target.z", "far"];
  [12.5, 340, -0.125, 7, 8, 9, 9000].forEach((value, i) =>
    expect(at(`camera/${channels[i]}`, 101)).toBeCloseTo(value, 2),
  );
  await expect(studio.number("position.z")).toHaveValue("-0.125");

  const shown = await studio.screen();
  await studio.reopen(saved);
  await studio.press("Shift+ArrowRight", 10);
  expect(await studio.screen()).toEqual(shown);
});

test("a typed value stays on its tick, and Ctrl+Z in a field takes back that edit", async ({ studio }) => {
  await studio.reopen(landing);
  await studio.press("Shift+ArrowRight", 3);
  await studio.type(studio.number("position.y"), "777");
  await studio.scrubTo(0.2);
  await studio.type(studio.number("position.z"), "555\n");
  await studio.press("Control+z");
  await studio.type(studio.number("position.x"), "333");
  await studio.press("Control+z");

  const [before, after] = [playback(studio, landing), playback(studio, await studio.save())];
  expect(after("camera/position.y", 31)).toBeCloseTo(777, 2);
  for (const axis of ["x", "z"])
    expect(after(`camera/position.${axis}`, 65)).toBe(before(`camera/position.${axis}`, 65));
  await expect(studio.number("position.x")).not.toHaveValue("333");
  await expect(studio.number("position.z")).not.toHaveValue("555");
});

test("ten presses move a cut ten frames, and a cut stops at the near end of a hold", async ({ studio }) => {
  await studio.reopen(landing);
  const cuts = studio.lane("camera").getByRole("button");
  await cuts.nth(1).click();
  await studio.press("ArrowRight", 10);
  expect(framesOf(sceneIn(studio, await studio.save()), "camera")).toEqual([0, 100, 180]);
  await studio.press("Control+z", 9);
  expect(framesOf(sceneIn(studio, await studio.save()), "camera")).toEqual([0, 91, 180]);

  await studio.idle();
  const [held] = framesOf(sceneIn(studio, landing), "control");
  await dragBy(studio, cuts.nth(2), held - 180 - 10);
  expect(framesOf(sceneIn(studio, await studio.save()), "camera")).toEqual([0, 91, held + 1]);
});

test("a message moves as far as it is dragged, and takes its hold along", async ({ studio }) => {
  for (const [name, ticks, message, hold] of [
    ["g01_pick_me", 60, 208, 209],
    ["g02_boot_onyonR", -200, 238, 249],
  ] as const) {
    await studio.reopen(sample(`jstudio/pikmin2/${name}.szs`));
    await dragBy(studio, studio.lane("message").getByRole("button"), ticks);
    const scene = sceneIn(studio, await studio.save());
    expect([framesOf(scene, "message"), framesOf(scene, "control")]).toEqual([[message], [hold]]);
  }
});

test("a rolled camera shows the same picture while it is reframed and after", async ({ studio, page }) => {
  await studio.reopen(sample("jstudio/pikmin2/s0B_cv_coursein.szs"));
  await studio.press("Shift+ArrowRight", 6);
  const pod = async () => {
    await studio.drawn();
    return page
      .locator(".label", { hasText: "*orimaAlive_2" })
      .evaluate((label) => label.getBoundingClientRect().toJSON());
  };
  const expectNear = (a: DOMRect, b: DOMRect) => expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeLessThan(1.5);
  const first = await pod();
  await studio.button("Reframe").click();
  expectNear(await pod(), first);
  await studio.drag(page.locator(".viewport"), [0.5, 0.5], [0.53, 0.48]);
  const framed = await pod();
  expect(Math.hypot(framed.x - first.x, framed.y - first.y)).toBeGreaterThan(10);
  await studio.button("Set camera key from this view").click();
  await studio.idle();
  expectNear(await pod(), framed);
});

test("a finding about a key leads to that key", async ({ studio, page }) => {
  editByHand(studio, landing, ({ curves }) => {
    curves.find(({ id }) => id === "camera.fov")!.keys = [
      [0, 40, 0],
      [1, 41, 0],
      [2, 42, 0],
      [1.5, 43, 0],
      [3, 44, 0],
    ];
  });
  await studio.reopen("expected.szs");
  await page.locator(".finding", { hasText: /key/ }).first().click();
  await expect(studio.number("fov value")).toHaveValue("43");
});

test("a camera edit sends no mesh or texture to the graphics card again", async ({ studio, page }) => {
  await page.addInitScript({ path: join(root, "bench/count_uploads.js") });
  await studio.reopen(landing, example("jstudio/stage.glb"));
  await expect.poll(() => page.evaluate("uploads")).toBeGreaterThan(10);
  const [picture, uploads] = [await studio.picture(), await page.evaluate("uploads")];
  await studio.type(studio.number("fov"), "20\n");
  await expect.poll(async () => (await studio.picture()).equals(picture)).toBe(false);
  await studio.idle();
  expect(await page.evaluate("uploads")).toBe(uploads);
});

test("random moves, values and undos at full speed", async ({ studio }) => {
  const read = (archive: string) => {
    const at = playback(studio, archive);
    return { cuts: framesOf(sceneIn(studio, archive), "camera"), near: at("camera/near", 1), far: at("camera/far", 1) };
  };
  await studio.reopen(landing);
  await expectRandomEditsHold(studio, {
    seed: 2,
    file: landing,
    read,
    actions: [
      async (model, random) => {
        const [cut, isLater] = [1 + random(2), random(2) > 0];
        model.cuts[cut] += isLater ? 1 : -1;
        await studio
          .lane("camera")
          .getByRole("button")
          .nth(cut)
          .press(isLater ? "ArrowRight" : "ArrowLeft");
      },
      (model, random) => studio.type(studio.number("far"), `${(model.far += 1 + random(500))}\n`),
      (model, random) => studio.type(studio.number("near"), `${(model.near += (1 + random(8)) / 4)}\t`),
    ],
  });
});
