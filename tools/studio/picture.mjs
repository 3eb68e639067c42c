// Takes the pictures of the guides, of the README and of the empty page's cards, on the studio's own examples.
// Run scripts/build-studio before, and again after, since the page holds the cards' pictures.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";

const root = join(fileURLToPath(import.meta.url), "../../..");

// `drops` follows the example to the step that drops more files. `at` is a fraction of the timeline, and `zoom` the
// part of the stage's height that the card shows. With `fits`, the card shows the stage's whole width.
const shots = {
  dub: { example: "Heavy Iron's games", drops: true, item: "CAPT001", at: 0.475, theme: "light" },
  translate: {
    example: "Heavy Iron, Pikmin 2",
    drops: true,
    item: "Otro año",
    theme: "light",
    stage: "[aria-label='The translation'] .screen canvas",
    fits: true,
  },
  direct: { example: "Pikmin 2", at: 0.5, theme: "dark", zoom: 0.72 },
  animate: { example: "Oni", item: "rivet_kick", at: 0.42, theme: "dark" },
  avatar: { example: "VRM and glTF models", at: 0.503, theme: "light" },
  sonic: { example: "Sonic Adventure", drops: true, item: "0400", at: 0.3, theme: "light", isOnlyInReadme: true },
};
const inReadme = ["dub", "direct", "animate", "sonic"];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
});

async function openExample({ example, drops, item, at, theme }) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: theme });
  page.setDefaultTimeout(180_000);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const idle = () => page.waitForSelector("#studio[aria-busy=false]");
  await page.goto(pathToFileURL(join(root, "build/studio/studio.html")).href);
  await button(example).click();
  await button("Next step").waitFor();
  while (drops && !(await button(/^Drop /).isVisible())) await button("Next step").click();
  if (drops) await button(/^Drop /).click();
  await button("Hide the steps").click();
  await idle();
  if (item) await page.locator(".item, .text-row").filter({ hasText: item }).first().click();
  await idle();
  await page.keyboard.press("Escape");
  if (at) {
    const ruler = await page.getByTestId("ruler").boundingBox();
    await page.mouse.click(ruler.x + at * ruler.width, ruler.y + 5);
  }
  await page.waitForTimeout(1000);
  await idle();
  return page;
}

/** The middle of the stage, small enough for the page to carry. */
async function cardPicture(page, { stage = ".viewport canvas", zoom = 1, fits = false }) {
  const [first, last] = [
    await page.locator(stage).first().boundingBox(),
    await page.locator(stage).last().boundingBox(),
  ];
  const clip = { ...first, height: last.y + last.height - first.y };
  const png = (await page.screenshot({ clip })).toString("base64");
  const webp = await page.evaluate(`(async () => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob("${png}"), (c) => c.charCodeAt(0))]));
    const canvas = Object.assign(document.createElement("canvas"), { width: 384, height: 216 });
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    const scale = Math.min(216 / (image.height * ${zoom}), ${fits} ? 384 / image.width : Infinity);
    const [width, height] = [image.width * scale, image.height * scale];
    context.drawImage(image, (384 - width) / 2, (216 - height) / 2, width, height);
    return canvas.toDataURL("image/webp", 0.75);
  })()`);
  return Buffer.from(webp.split(",")[1], "base64");
}

/** With 256 colours, a picture has a third of the size. */
function savePicture(name, png) {
  const palette = "split[a][b];[a]palettegen=reserve_transparent=0[colours];[b][colours]paletteuse=dither=none";
  const path = join(root, `docs/pictures/${name}.png`);
  execFileSync("ffmpeg", ["-v", "error", "-y", "-i", "-", "-vf", palette, path], { input: png });
}

const pictures = {};
for (const [name, shot] of Object.entries(shots)) {
  const page = await openExample(shot);
  pictures[name] = await page.screenshot();
  if (!shot.isOnlyInReadme) {
    savePicture(name, pictures[name]);
    writeFileSync(join(root, `apps/studio/src/shell/pictures/${name}.webp`), await cardPicture(page, shot));
  }
  await page.close();
}

const sheet = await browser.newPage({ viewport: { width: 1928, height: 1088 } });
await sheet.setContent(`<body style="margin: 0; display: grid; grid: 540px 540px / 960px 960px; gap: 8px; background: #808899">
  ${inReadme.map((name) => `<img width="960" src="data:image/png;base64,${pictures[name].toString("base64")}">`).join("")}`);
savePicture("studio", await sheet.screenshot());
await browser.close();
