import { copyFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expectRandomEditsHold } from "./random-edits";
import { example, expect, sample, test, unzip, type Studio } from "./studio";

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

test("a bone is moved inside a real level, whose other files come after it", async ({ studio }) => {
  const level = sample("oni/level_mac/level0_alpha.dat");
  await studio.drop(level);
  await studio.drop(level.replace(".dat", ".raw"), level.replace(".dat", ".sep"));
  await studio.ready();
  await moveHead(studio);
  const select = ["--select", "TRBSTCTFsuper_agent_body"];
  const offset = headOffset(studio, level, ...select);
  studio.troupe("convert", level, ...select, ...offset, "--base", level, "-o", "out/level0_alpha.dat");
  const changed = readdirSync(studio.path("out")).filter(
    (name) => !studio.read(`out/${name}`).equals(studio.read(join(dirname(level), name))),
  );
  expect(changed).toContain("level0_alpha.dat");
  const saved = await studio.save();
  if (changed.length > 1) expect(unzip(saved, dirname(saved))).toEqual([...changed.sort(), basename(saved)]);
  for (const name of changed) studio.expectSameFile(join(dirname(saved), name), `out/${name}`);
});

test("glTF comes back into a character's folders as on the command line", async ({ studio, page }) => {
  for (const name of readdirSync(example("oni")).filter((each) => each.endsWith(".oni"))) {
    studio.copy(example(`oni/${name}`), `mod/${name.startsWith("TRAM") ? "anims" : "body"}/${name}`);
  }
  await studio.drop("mod");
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

  // The older export takes back all that was changed since, and the page says so.
  await moveHead(studio);
  await studio.drop(exported);
  await expect(studio.news).toContainText("changed mod/body/TRBSrivet.oni and mod/anims/TRAMrivet_punch.oni");
  await expect(studio.news).toContainText("moved the offset of head");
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

const rivet = example("oni/TRBSrivet.oni");

function offsetsIn(studio: Studio, body: string) {
  const { files } = JSON.parse(studio.troupe("info", "--json", body)) as {
    files: { bones: { name: string; translation: number[] }[] }[];
  };
  return Object.fromEntries(files[0].bones.map(({ name, translation }) => [name, translation]));
}

test("three numbers that are typed in one go are the three that are saved", async ({ studio, page }) => {
  const bone = page.getByRole("combobox", { name: "Bone" });
  await studio.drop(rivet);
  await bone.selectOption("head");
  await studio.type(studio.number("Offset X"), "2\t0.5\t0.25\n");
  const saved = await studio.save();
  expect(offsetsIn(studio, saved).head).toEqual([2, 0.5, 0.25]);

  const shown = await studio.screen();
  expect(shown).toEqual(["Offset X: 2", "Offset Y: 0.5", "Offset Z: 0.25"]);
  await studio.open();
  await studio.drop(saved);
  await bone.selectOption("head");
  expect(await studio.screen()).toEqual(shown);
});

test("a scene without troupe's notes still changes the body", async ({ studio }) => {
  studio.troupe("convert", rivet, "--offset", "head=3,0,0", "-o", "TRBSrivet.oni");
  studio.troupe("convert", "TRBSrivet.oni", "-o", "export.gltf");
  const bare = JSON.parse(studio.read("export.gltf").toString(), (key, value) =>
    key === "extras" ? undefined : value,
  );
  writeFileSync(studio.path("untitled.gltf"), JSON.stringify(bare));
  await studio.reopen(example("oni"));
  await studio.drop("untitled.gltf");
  const saved = await studio.save();
  expect(saved).toMatch(/TRBSrivet\.oni$/);
  expect(offsetsIn(studio, saved).head[0]).toBeCloseTo(3, 4);
});

test("random offsets and undos at full speed", async ({ studio, page }) => {
  await studio.drop(rivet);
  await expectRandomEditsHold(studio, {
    seed: 3,
    file: rivet,
    read: (body) => offsetsIn(studio, body),
    actions: [
      async (model, random) => {
        const [bone, axis] = [Object.keys(model)[1 + random(3)], random(3)];
        model[bone][axis] = Math.floor(model[bone][axis]) + 1 + random(8) / 8;
        await page.getByRole("combobox", { name: "Bone" }).selectOption(bone);
        await studio.type(studio.number(`Offset ${"XYZ"[axis]}`), `${model[bone][axis]}\n`);
      },
    ],
  });
});

test("a clip that is dropped on a character in a level of any types becomes its move", async ({ studio, page }) => {
  const level = sample("oni-levels/all_types_pc/level7_Final.dat");
  studio.troupe("put", level, example("oni"), "-o", "game/level7_Final.dat");
  await studio.drop("game");
  await studio.item("rivet").first().click();
  await studio.item("rivet_walk").click();
  await studio.drop(example("clips/step.bvh"));
  await expect(page.getByRole("heading", { name: "TRAMstep" })).toBeVisible();
  await expect(studio.lane("Events")).toContainText("footstep");
  const options = [
    "--retarget",
    "ONCCrivet",
    "--like",
    "rivet_walk",
    "--trac",
    "TRACrivet",
    "--base",
    "game/level7_Final.dat",
  ];
  studio.troupe("convert", example("clips/step.bvh"), ...options, "-o", "expected/level7_Final.dat");
  unzip(await studio.save(), studio.path("saved"));
  for (const name of ["level7_Final.dat", "level7_Final.raw"])
    studio.expectSameFile(`saved/game/${name}`, `expected/${name}`);

  page.once("dialog", (dialog) => void dialog.accept("50001Step"));
  const mod = await studio.downloaded(() => studio.button("Mod package").click());
  expect(unzip(mod, studio.path("packages"))).toEqual(
    ["Mod_Info.cfg", "oni/common/level0_Final/TRACrivet.oni", "oni/common/level0_Final/TRAMstep.oni"].map(
      (path) => `50001Step/${path}`,
    ),
  );
});

test("a throw shows its victim", async ({ studio, page }) => {
  cpSync(example("oni"), studio.path("mod"), { recursive: true });
  const sides = {
    toss: { flags: ["ThrowSource"], throw: { position: [0, 0, 9], angle: Math.PI, target_type: "Thrown1" } },
    toss_tgt: { type: "Thrown1", variant: ["Combat"] },
  };
  for (const [name, fields] of Object.entries(sides)) {
    const move = JSON.parse(studio.troupe("convert", "mod/TRAMrivet_punch.oni", "--to", "json")) as {
      instances: object[];
    };
    move.instances[0] = { ...move.instances[0], ...fields, name: `TRAM${name}` };
    writeFileSync(studio.path(`mod/TRAM${name}.json`), JSON.stringify(move));
  }
  await studio.drop("mod");
  await studio.item("toss_tgt").click();
  await studio.ready();
  const alone = await studio.picture();
  await studio.item("toss").first().click();
  await expect(page.getByText("Victim plays")).toBeVisible();
  await expect.poll(async () => (await studio.picture()).equals(alone)).toBe(false);
  const exported = await studio.downloaded(() => studio.button("Export glTF").click());
  expect(studio.troupe("info", exported, "--json")).toContain('"victim"');
});
