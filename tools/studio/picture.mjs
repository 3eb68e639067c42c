// Takes the README's picture: the studio on each engine's example. Run scripts/build-studio first.
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";

const root = join(fileURLToPath(import.meta.url), "../../..");
const shots = [
  { card: "Voices and lip-sync", item: "CAPT001", at: 0.11, colorScheme: "light" },
  { card: "Cutscenes", at: 0.5, colorScheme: "dark" },
  { card: "Oni characters", item: "kick", at: 0.42, colorScheme: "dark" },
  { card: "Faces", at: 0.2, colorScheme: "light" },
];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
});
const pictures = [];
for (const { card, item, at, colorScheme } of shots) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme });
  await page.goto(pathToFileURL(join(root, "build/studio/studio.html")).href);
  await page.getByRole("region", { name: card, exact: true }).getByRole("button").click();
  if (item) await page.locator(".item", { hasText: item }).first().click();
  await page.waitForSelector(".lane canvas");
  await page.waitForSelector("#studio[aria-busy=false]");
  const ruler = await page.getByTestId("ruler").boundingBox();
  await page.mouse.click(ruler.x + at * ruler.width, ruler.y + 5);
  await page.waitForTimeout(1000);
  pictures.push((await page.screenshot()).toString("base64"));
  await page.close();
}

const sheet = await browser.newPage({ viewport: { width: 1928, height: 1088 } });
await sheet.setContent(`<body style="margin: 0; display: grid; grid: 540px 540px / 960px 960px; gap: 8px; background: #808899">
  ${pictures.map((data) => `<img width="960" src="data:image/png;base64,${data}">`).join("")}`);
await sheet.screenshot({ path: join(root, "docs/pictures/studio.png") });
await browser.close();
