import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, root, test } from "./studio";

/** A cutscene with one track and another with two, and a take for each. No real cutscene was available. */
const makeFiles = `
import sys, pathlib, numpy, soundfile
from support.heavy_iron import Build, Cutscene, cutscene_assets
folder, build = pathlib.Path(sys.argv[1]), Build("bfbb", "gamecube")
rows = {"cin_dock": ["dock_mix"], "cin_ship": ["ship_l", "ship_r"]}
scenes = [Cutscene(build, name, {0: tracks}, sizes=(0x1000, 0x800, 0x600, 0x200)) for name, tracks in rows.items()]
(folder / "level.HOP").write_bytes(build.archive(cutscene_assets(scenes, 22050, 1)))
tone = numpy.sin(numpy.arange(9000) / 9) / 2
soundfile.write(folder / "my mix.wav", tone, 22050)
soundfile.write(folder / "cin_ship.wav", numpy.column_stack([tone, -tone]), 22050)
`;

test("a cutscene's tracks are listed, heard and dubbed", async ({ studio, page }) => {
  execFileSync("/usr/bin/python3", ["-c", makeFiles, studio.folder], { cwd: join(root, "tests") });
  await studio.drop("level.HOP");
  await expect(page.locator(".item")).toHaveText([/cin_dock.*cutscene · 0.6 s/, /cin_ship_left/, /cin_ship_right/]);
  await studio.ready();
  const wave = () => studio.lane("Mix").screenshot();
  const before = await wave();

  await studio.drop("my mix.wav");
  await expect(studio.news).toContainText("Dubbed cin_dock in level.HOP");
  await expect.poll(async () => (await wave()).equals(before)).toBe(false);
  await studio.drop("cin_ship.wav");
  await expect(page.getByText("A stereo take with the name cin_ship fills both sides")).toBeVisible();

  studio.troupe("dub", "level.HOP", "my mix.wav", "--as", "cin_dock", "-o", "expected.HOP");
  studio.troupe("dub", "expected.HOP", "cin_ship.wav", "-o", "expected.HOP");
  studio.expectSameFile(await studio.save(), "expected.HOP");
});
