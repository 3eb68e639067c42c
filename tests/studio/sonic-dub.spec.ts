import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { example, expect, filesIn, sample, test, unzip, type Studio } from "./studio";

const game = example("sonic/game");
const [long, short] = [example("sonic/voices/0001.wav"), example("sonic/voices/0002.wav")];
const voices = "system/sounddata/voice_us/wma";

/** Saves, and asserts that the zip is the mod that the command line made in `expected`, with these lines. */
async function expectSameMod(studio: Studio, name: string, ...lines: string[]) {
  const zip = await studio.save();
  const paths = unzip(zip, studio.path("saved"));
  expect(basename(zip)).toBe(`${name}.zip`);
  expect(paths).toContain(`${name}/troupe-dub.dll`);
  expect(paths.filter((path) => path.includes(voices))).toEqual(lines.map((line) => `${name}/${voices}/${line}.wav`));
  expect(paths).toEqual(filesIn(studio.path("expected")).filter((path) => !path.endsWith(".bak")));
  for (const path of paths) studio.expectSameFile(`saved/${path}`, `expected/${path}`);
}

test("the example game is dubbed, directed and translated, into the command line's mod", async ({ studio, page }) => {
  await studio.button("Sonic Adventure").click();
  await expect(page.locator(".subtitle")).toHaveText("What a fine morning!");
  studio.copy(long, "takes/Sonic - 0400 take 2.wav");
  studio.copy(short, "takes/0417.wav");
  await studio.drop("takes");
  await expect(studio.news).toContainText("Dubbed 0400 and 0417 in the mod MyDub");
  await expect(page.locator(".finding", { hasText: "the scene allows 1.0 s for 0400" })).toHaveCount(1);
  await expect(page.getByRole("img", { name: "Sonic, speaking the line" })).toBeVisible();
  await studio.expectMotion(0, 0.1);

  await page.getByLabel("Mood").selectOption("Angry");
  await page.getByLabel("Policy").selectOption("For the whole line");
  await page.getByLabel("Mood").selectOption("Happy");
  await studio.button("Undo").click();
  await studio.button("Translate").click();
  await page.getByRole("textbox", { name: "Translation" }).fill("¡Qué mañana!");
  await page.getByLabel("Search", { exact: true }).fill("tails dubbed");
  await studio.item("0417").click();
  await expect(page.getByRole("img", { name: "Tails, speaking the line" })).toBeVisible();
  await page.getByLabel("Search", { exact: true }).fill("");
  await studio.item("0400").click();
  await expect(page.locator(".subtitle")).toHaveText("¡Qué mañana!");

  writeFileSync(studio.path("takes/list.csv"), "name,take,policy,mood\n0400,,always,angry\n");
  writeFileSync(
    studio.path("text.csv"),
    "archive,id,text,translation\nEnglish/sonic.exe,EV0001_00,What a fine morning!,¡Qué mañana!\n",
  );
  studio.troupe("dub", game, "takes", "-o", "expected/MyDub");
  studio.troupe("convert", "text.csv", "--base", game, "-o", "expected/MyDub");
  await expectSameMod(studio, "MyDub", "0400", "0417");
  await studio.button("Save").click();
  await expect(page.getByRole("dialog")).toContainText(/not been run in the game.*troupe-dub-log\.txt/);
});

test("takes alone begin a mod, which then gets a line from the booth and loses another", async ({ studio, page }) => {
  for (const name of ["0400", "0412", "9999"]) studio.copy(short, `takes/${name}.wav`);
  page.once("dialog", (dialog) => void dialog.accept());
  await studio.drop("takes");
  await expect(studio.problems).toContainText('the game has no voice "9999"');
  await expect(page.getByRole("img", { name: "Pip, speaking the line" })).toBeVisible();

  await studio.item("0401").click();
  await studio.button("Recording booth").click();
  await expect(page.getByRole("dialog")).toContainText("Sonic: 0400");
  await studio.press("Space");
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("Recording…");
  await page.waitForTimeout(700);
  await studio.press("g");
  await expect(studio.item("0401")).toContainText("dubbed");
  await studio.button("Remove the take").click();
  await studio.drop(studio.copy(long, "my best try.wav"));
  await studio.item("0400").click();
  await studio.button("Remove the take").click();

  studio.troupe("dub", "takes/0412.wav", studio.copy(long, "0401.wav"), "--game", "sonic", "-o", "expected/MyDub");
  await expectSameMod(studio, "MyDub", "0401", "0412");
});

test("a voice mod gets moving mouths, and is saved whole", async ({ studio, page }) => {
  studio.copy(long, `Old/${voices}/0400.wav`);
  writeFileSync(studio.path("Old/mod.ini"), "Name=Old voices\r\nAuthor=The team\r\n");
  await studio.drop("Old");
  await page.getByLabel("Mood").selectOption("Happy");

  mkdirSync(studio.path("expected"));
  cpSync(studio.path("Old"), studio.path("expected/Old"), { recursive: true });
  studio.troupe("dub", "expected/Old", "--game", "sonic", "--mood", "happy", "-o", "expected/Old");
  await expectSameMod(studio, "Old", "0400");
  studio.expectSameFile(`expected/Old/${voices}/0400.wav`, long);
});

test("a mod is saved into the game's mods folder, but not unasked over another of its name", async ({
  studio,
  page,
}) => {
  await studio.openFromServer();
  await page.evaluate(async () => {
    let folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
    const chosen = folder;
    for (const name of ["mods", "MyDub"]) folder = await folder.getDirectoryHandle(name, { create: true });
    await folder.getFileHandle("mod.ini", { create: true });
    Object.assign(window, { showDirectoryPicker: async () => chosen, mod: folder });
  });
  const saved = async () => (await page.evaluate<string[]>("Array.fromAsync(mod.keys())")).sort();
  async function save(answer: "accept" | "dismiss") {
    await studio.button("Save").click();
    const asked = page.waitForEvent("dialog").then((dialog) => dialog[answer]().then(() => dialog.message()));
    await studio.button("Save into a folder…").click();
    expect(await asked).toContain("has a mod MyDub already");
    await studio.idle();
  }
  await studio.drop(game);
  await studio.drop(studio.copy(short, "0401.wav"));
  await expect(studio.news).toContainText("Dubbed 0401");
  await save("dismiss");
  expect(await saved()).toEqual(["mod.ini"]);
  await save("accept");
  expect(await saved()).toEqual(["mod.ini", "mod.ini.bak", "system", "troupe-dub.bin", "troupe-dub.dll"]);
  await expect(page.locator(".unsaved")).toHaveCount(0);
});

test("a real head wears the archive beside it, which shows its pictures, and a bank plays", async ({
  studio,
  page,
}) => {
  const head = sample("sonic-adventure/heads/sonic_dx");
  const archive = sample("sonic-dubbing/textures/SONIC_blaze_dc.pvm");
  await studio.drop(`${head}.sa1mdl`, `${head}.saanim`, archive, sample("sonic-dubbing/voices/three.afs"));
  const warning = page.locator(".finding", { hasText: "the colours will be wrong" });
  await expect(warning).toHaveCount(1);
  await studio.drop(sample("sonic-dubbing/textures/SONIC"));
  await expect(page.getByRole("img", { name: "stx_eye2" })).toHaveJSProperty("complete", true);
  await studio.item("sonic_dx").click();
  await expect(page.getByRole("combobox", { name: "Textures" })).toHaveValue("SONIC");
  await studio.idle();
  await expect(warning).toHaveCount(0);

  await page.getByRole("group", { name: "three.afs" }).locator(".item").first().click();
  await studio.ready();
  studio.troupe("convert", sample("sonic-dubbing/voices/three.afs"), "--select", "0", "-o", "expected.wav");
  studio.expectSameFile(await studio.downloaded(() => studio.button("Download as WAV").click()), "expected.wav");
});
