import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expectRandomEditsHold } from "./random-edits";
import { example, expect, sample, test } from "./studio";

test("a real head performs a typed string, and then one made from a real voice", async ({ studio, page }) => {
  const [head, voice] = [sample("sonic-adventure/heads/amy_dx"), sample("sonic-adventure/voices/0400.wav")];
  await studio.drop(`${head}.sa1mdl`, `${head}.saanim`);
  const field = page.getByRole("textbox", { name: "Face string" });
  await expect(page.getByRole("combobox", { name: "Character" })).toHaveValue("Amy");

  await field.fill("Cx D0E");
  await expect(page.locator("mark.error")).toHaveText(["x", " "]);
  await expect(page.locator("mark.warning")).toHaveText(["E"]);
  await expect(page.locator(".finding.error").first()).toContainText("at position 2");
  await field.fill("0");
  await field.blur();
  await studio.button("J").click();
  await expect(field).toHaveValue("J0");
  await expect(studio.lane("Letters")).toHaveText("J · growing scream");
  await studio.expectMotion(0, 0.8);
  studio.troupe("convert", "--face", "J0", "--character", "amy", "-o", "expected.json");
  studio.expectSameFile(await studio.save(), "expected.json");

  await studio.drop(voice);
  await page.getByLabel("Mood").selectOption("Angry");
  await studio.button("Generate").click();
  const planned = studio.troupe("lipsync", voice, "--character", "amy", "--mood", "angry", "--json");
  await expect(field).toHaveValue((JSON.parse(planned) as { string: string }).string);
  await studio.button("Undo").click();
  await expect(field).toHaveValue("J0");
});

test("a voice on its own gets Pip and a string, which leave as a header", async ({ studio, page }) => {
  writeFileSync(studio.path("0036.adx"), readFileSync(sample("sonic-adventure/voices/adx/dontgiveup.adx")));
  await studio.drop("0036.adx");
  const { string } = JSON.parse(studio.troupe("lipsync", "0036.adx", "--game", "sonic", "--json")) as {
    string: string;
  };
  await expect(page.getByRole("textbox", { name: "Face string" })).toHaveValue(string);

  await expect(page.locator(".expressions button")).toHaveCount(20);
  const neutral = await studio.picture();
  await studio.button("9 scream").click();
  await expect.poll(async () => (await studio.picture()).equals(neutral)).toBe(false);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await studio.button("Copy").click();
  await expect.poll(() => page.evaluate("navigator.clipboard.readText()")).toBe(string);
  studio.troupe("lipsync", "0036.adx", "--game", "sonic", "-o", "expected.h");
  studio.expectSameFile(await studio.downloaded(() => studio.button("C header").click()), "expected.h");
});

test("a written page holds a sheet's voices, and its findings lead to their cues", async ({ studio, page }) => {
  const markup = "0</script><img src=x onerror=console.error(1)>";
  const cues = [
    { tick: 0, call: "set", string: "E0" },
    { tick: 30, character: "tails", call: "set", string: markup },
  ];
  const sheet = () => JSON.stringify({ schema: "troupe.face-cues/1", cues });
  writeFileSync(studio.path("scene.json"), sheet());
  studio.troupe("studio", example("sonic/cues.json"), example("sonic/pip.sa1mdl"), "scene.json", "-o", "page.html");
  await studio.open("page.html");
  await expect(page.getByText(/follows the voice by 0\.\d\d of 1/)).toBeVisible();
  await expect(studio.item("pip")).toContainText("20 expressions");

  await page.locator(".finding", { hasText: "never plays" }).click();
  await expect(page.getByRole("textbox", { name: "Face string" })).toHaveValue(markup);
  await studio.lane("Tails").getByRole("button", { name: markup }).press("ArrowRight");
  cues[1].tick = 31;
  writeFileSync(studio.path("moved.json"), sheet());
  studio.troupe("convert", "moved.json", "-o", "expected.json");
  studio.expectSameFile(await studio.save(), "expected.json");
});

test("a head leaves as glTF, and comes back sculpted", async ({ studio }) => {
  await studio.drop(example("sonic/pip.sa1mdl"), example("sonic/pip.saanim"));
  await expect(studio.item("pip")).toContainText("20 expressions");
  const glb = studio.read(await studio.downloaded(() => studio.button("glTF").click()));

  const jsonEnd = 20 + glb.readUInt32LE(12);
  const { meshes, accessors, bufferViews } = JSON.parse(glb.toString("utf8", 20, jsonEnd)) as {
    meshes: { primitives: { targets?: { POSITION: number }[] }[] }[];
    accessors: { bufferView: number }[];
    bufferViews: { byteOffset: number }[];
  };
  const [shapeKey] = meshes.flatMap(({ primitives }) => primitives[0].targets ?? []);
  glb.writeFloatLE(0.5, jsonEnd + 8 + bufferViews[accessors[shapeKey.POSITION].bufferView].byteOffset);
  writeFileSync(studio.path("sculpted.glb"), glb);

  await studio.drop("sculpted.glb");
  const said = studio.troupe("convert", "sculpted.glb", "--base", example("sonic/pip.saanim"), "-o", "expected.saanim");
  expect(said).toContain("expression 1: 1 point moved");
  studio.expectSameFile(await studio.save(), "expected.saanim");
});

const voice = example("sonic/voices/0001.wav");

interface Sheet {
  cues: { tick: number; character: string; string?: string; steps?: number[][]; voice?: string }[];
}

test("a sheet that is begun in a folder gives the same header beside its voice", async ({ studio }) => {
  await studio.drop(dirname(studio.copy(voice, "my voices/0001.wav")));
  await studio.button("Generate").click();
  const header = await studio.downloaded(() => studio.button("C header").click());
  expect(studio.read(header).toString()).toMatch(/\{1, [1-9]\d+, "0001.wav"/);
  const sheet = await studio.save();

  const shown = await studio.screen();
  await studio.reopen(sheet, voice);
  expect(await studio.screen()).toEqual(shown);
  studio.expectSameFile(await studio.downloaded(() => studio.button("C header").click()), header);
});

test("a sheet gets its missing voices, its characters their heads, and its steps stay", async ({ studio, page }) => {
  const cues = [
    { tick: 0, character: "amy", call: "set", string: "E0", voice: "voices/0001.wav" },
    {
      tick: 90,
      character: "sonic",
      call: "steps",
      steps: [
        [4, 7],
        [6, 5],
      ],
      voice: "voices/0002.wav",
    },
  ];
  writeFileSync(studio.path("scene.json"), JSON.stringify({ schema: "troupe.face-cues/1", cues }));
  const heads = ["amy", "sonic"].flatMap((name) =>
    ["sa1mdl", "saanim"].map((type) => studio.copy(example(`sonic/pip.${type}`), `${name}.${type}`)),
  );
  await studio.reopen("scene.json", ...heads);
  const missing = page.locator(".finding", { hasText: "isn't in the sheet's folder" });
  await expect(missing).toHaveCount(2);
  await studio.drop(voice, example("sonic/voices/0002.wav"));
  await expect(missing).toHaveCount(0);
  await expect(page.getByRole("combobox", { name: "Voice" })).toHaveValue("voices/0001.wav");

  await studio.item("sonic").click();
  await expect(page.getByRole("combobox", { name: "Head" })).toHaveValue("sonic");
  await studio.item("E0").click();
  await expect(page.getByRole("combobox", { name: "Head" })).toHaveValue("amy");

  await studio.item("steps").click();
  await expect(page.locator(".face-steps")).toHaveText("4:7 6:5");
  await studio.button("E").click({ force: true });
  await studio.idle();
  await expect(page.locator(".unsaved")).toHaveCount(0);
});

test("a planned line's ticks, fit and steps follow its string and character", async ({ studio, page }) => {
  await studio.drop(example("sonic/voices"));
  await page.getByRole("combobox", { name: "Character" }).selectOption("Tails");
  await studio.type(page.getByRole("textbox", { name: "Face string" }), "CDE0");
  const [line] = JSON.parse(studio.read(await studio.save()).toString()).voices;

  const { steps, fit } = JSON.parse(
    studio.troupe("lipsync", voice, "--character", "tails", "--face", "CDE0", "--json"),
  );
  expect(line).toMatchObject({
    name: "0001.wav",
    character: "tails",
    string: "CDE0",
    steps,
    fit: { string_ticks: 48 + 32 + 16 },
  });
  expect(line.fit.string_r).toBeCloseTo(fit.given_r, 4);
  expect(line.fit.steps_r).toBeCloseTo(fit.steps_r, 4);
});

test("random strings, moves and undos at full speed", async ({ studio, page }) => {
  const file = example("sonic/cues.json");
  const field = page.getByRole("textbox", { name: "Face string" });
  const mark = (cue: number) =>
    studio
      .lane("Sonic")
      .getByRole("button")
      .nth(cue === 0 ? 0 : 1);
  await studio.reopen(file);
  await expectRandomEditsHold(studio, {
    seed: 4,
    file,
    read: (sheet) => (JSON.parse(studio.read(sheet).toString()) as Sheet).cues,
    actions: [
      async (model, random) => {
        const cue = 4 * random(2);
        model[cue].tick++;
        await mark(cue).press("ArrowRight");
      },
      async (model, random) => {
        const cue = 4 * random(2);
        model[cue].string = `${model[cue].string!.startsWith("C") ? "D" : "C"}${"ABE"[random(3)]}0`;
        await page.locator(".item").nth(cue).click();
        await studio.type(field, model[cue].string);
      },
    ],
  });
});
