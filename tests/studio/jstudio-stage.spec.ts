import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { example, expect, root, test, unzip, type Studio } from "./studio";

const movies = "world/user/Mukki/movie";

async function openWorld(studio: Studio) {
  cpSync(example("jstudio/world"), studio.path("world"), { recursive: true });
  await studio.reopen("world", example("jstudio/messages.szs"));
}

/** Saves, and lays the changed files over the game. */
async function saveWorld(studio: Studio) {
  unzip(await studio.save(), studio.path("."));
}

function playback(studio: Studio, scene: string) {
  const played = studio.troupe("play", scene, "--stage", "world", "--hold", "90", "--json");
  const { channels } = JSON.parse(played) as { channels: Record<string, number[]> };
  return (channel: string, tick: number) => channels[channel][tick - 1];
}

test("a scene plays on the game's stage, and neither scrubbing nor an edit loads it again", async ({
  studio,
  page,
}) => {
  await page.addInitScript({ path: join(root, "bench/count_uploads.js") });
  await page.addInitScript(`calls = 0; const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...all) { calls++; post.apply(this, all); };`);
  await openWorld(studio);
  await expect(page.locator(".finding", { hasText: /marker|left out/ })).toHaveCount(0);
  await studio.scrubTo(0.55);
  const staged = await studio.picture();
  const before = await page.evaluate("[uploads, calls]");
  await studio.expectMotion(0.1, 0.5);
  expect(await page.evaluate("[uploads, calls]")).toEqual(before);

  await studio.type(studio.number("fov"), "20\n");
  await studio.idle();
  await studio.picture();
  expect(await page.evaluate("uploads")).toBe((before as number[])[0]);

  await page.keyboard.press("Control+z");
  await studio.scrubTo(0.55);
  await studio.idle();
  expect((await studio.picture()).equals(staged)).toBe(true);
  await page.getByLabel("The game's map and cast").uncheck();
  await expect.poll(async () => (await studio.picture()).equals(staged)).toBe(false);
});

test("a disc shows the same picture as its folder", async ({ studio }) => {
  await openWorld(studio);
  await studio.scrubTo(0.55);
  const fromFolder = await studio.picture();

  const makeDisc = `
import pathlib, sys
from support.disc_images import make_gamecube
world = pathlib.Path(sys.argv[1])
make_gamecube(world.with_suffix(".iso"), {str(p.relative_to(world)): p.read_bytes() for p in sorted(world.rglob("*.*"))})`;
  execFileSync("/usr/bin/python3", ["-c", makeDisc, studio.path("world")], { cwd: join(root, "tests") });
  await studio.reopen("world.iso", example("jstudio/messages.szs"));
  await studio.scrubTo(0.55);
  expect((await studio.picture()).equals(fromFolder)).toBe(true);
});

test("a new scene gets an actor, a walk, a clip, a cut and a message without any JSON", async ({ studio, page }) => {
  await openWorld(studio);
  await studio.button("Add the scene").click();
  await expect(studio.item("landing_mine")).toHaveAttribute("aria-current", "true");
  await studio.idle();

  await page.getByLabel("Object").selectOption("*orima (creature)");
  await studio.button("Remove").click();
  await page.getByLabel("Actor").selectOption("Olimar");
  await studio.button("Put").click();
  await studio.drag(page.locator(".viewport"), [0.6, 0.85], [0.6, 0.85]);
  await studio.type(studio.number("Facing"), "45\n");
  await studio.idle();
  await studio.scrubTo(0.4);
  await studio.button("Walk").click();
  await studio.drag(page.locator(".viewport"), [0.4, 0.9], [0.4, 0.9]);

  await studio.idle();
  await page.getByRole("combobox", { name: "Clip" }).selectOption("bow");
  const preview = page.locator(".clip-preview canvas");
  const first = await preview.screenshot();
  await expect.poll(async () => (await preview.screenshot()).equals(first)).toBe(false);
  await studio.button("Play it from here").click();
  await expect(studio.lane("*theOrima").getByRole("button", { name: /plays bow\.bca/ })).toBeVisible();

  await studio.button("Reframe").click();
  await studio.drag(page.locator(".viewport"), [0.5, 0.5], [0.55, 0.5]);
  await studio.button("Cut").click();
  await studio.button("Message").click();
  await page.getByLabel("Words").fill("Here {we} are.");
  await studio.button("Show it here").click();
  await expect(page.locator(".subtitle")).toHaveText("Here {we} are.");
  await studio.type(studio.number("Length"), "200\n");
  await saveWorld(studio);

  const scene = `${movies}/landing_mine/demo.szs`;
  expect(studio.troupe("check", "world", "--stage", "world", "--messages", "messages.szs")).toContain("nothing found");
  expect(studio.troupe("info", `${movies}/demos.txt`)).toMatch(/landing_mine +forest[^]*landing +forest/);
  const script = studio.troupe("info", scene, "--messages", "messages.szs");
  for (const line of [
    /200 frames/,
    /60 .* cut to shot 2/,
    /60 .* message 2 \(9002_00\): "Here \{+we\} are\."/,
    /61 .* holds/,
  ])
    expect(script).toMatch(line);
  expect(script).not.toContain("*orima");

  // The pad is 20 high, and the grass around it is at 0.
  const at = playback(studio, scene);
  const place = (tick: number) => ["x", "z"].map((axis) => at(`*theOrima/place.${axis}`, tick));
  expect(Math.hypot(place(60)[0] - place(1)[0], place(60)[1] - place(1)[1])).toBeGreaterThan(10);
  expect(place(100)).toEqual(place(60));
  for (const tick of [1, 60]) expect(at("*theOrima/place.y", tick)).toBeCloseTo(0, 1);
  expect([at("*theOrima/place.yaw", 30), at("*theOrima/clip_frame", 65)]).toEqual([135, 6]);
});
