// Measures the studio in Chromium, and prints JSON: studio_page.mjs ONE_LEVEL GAME SCENE STAGE
// The first two are folders. Each has lv000/lv000.HOP, with the line SBDB027.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL, URL } from "node:url";
import { chromium } from "@playwright/test";

const here = fileURLToPath(new URL(".", import.meta.url));
const [oneLevel, game, scene, stage] = process.argv.slice(2);
const edits = 10;

async function withStudio(paths, measure) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(600_000);
  await page.addInitScript({ path: join(here, "count_uploads.js") });
  await page.goto(pathToFileURL(join(here, "../build/studio/studio.html")).href);
  await page.screenshot(); // Chromium passes no input to a page before it has been drawn.
  const [devtools, system] = [await page.context().newCDPSession(page), await browser.newBrowserCDPSession()];
  const studio = {
    page,
    idle: () => page.waitForSelector("#studio[aria-busy=false]"),
    processes: async (type) =>
      (await system.send("SystemInfo.getProcessInfo")).processInfo.filter((each) => each.type === type),
    async enter(field, value) {
      await page.getByRole("spinbutton", { name: field, exact: true }).fill(String(value));
      await page.keyboard.press("Enter");
      await studio.idle();
    },
  };
  const [{ id: browserId }] = await studio.processes("browser");
  const emptyBrowser = megabytes(browserId, "RssAnon");
  // The browser's own process holds the Blobs.
  studio.megabytes = async () => {
    const pages = (await studio.processes("renderer")).map(
      ({ id }) => megabytes(id, "RssAnon") + megabytes(id, "RssShmem"),
    );
    return Math.max(...pages) + megabytes(browserId, "RssAnon") - emptyBrowser;
  };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 300,
      data: { items: [], files: paths, dragOperationsMask: 1 },
    });
  }
  await page.waitForSelector(".files");
  return measure(studio).finally(() => browser.close());
}

function megabytes(id, field) {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024;
}

/** The CPU seconds of an edit, with its new picture and its check. Drawing in software is left out. */
async function editCost(studio) {
  const cpu = async () =>
    [...(await studio.processes("renderer")), ...(await studio.processes("browser"))].reduce(
      (sum, each) => sum + each.cpuTime,
      0,
    );
  await studio.enter("Gain", 0.5);
  const before = await cpu();
  for (let i = 1; i <= edits; i++) await studio.enter("Gain", 1 + i / 10);
  return ((await cpu()) - before) / edits;
}

async function pickLine({ page, idle }) {
  if ((await page.locator(".item").count()) === 0) {
    await page.getByRole("button", { name: "lv000", exact: true }).click();
    await page.getByRole("button", { name: "lv000.HOP", exact: true }).click();
  }
  await page.locator(".item", { hasText: "SBDB027" }).click();
  await idle();
}

const alone = await withStudio([oneLevel], async (studio) => (await pickLine(studio), editCost(studio)));

const figures = await withStudio([game], async (studio) => {
  await pickLine(studio);
  const open = { edit: (await editCost(studio)) / alone, megabytes: await studio.megabytes() };
  await studio.page.getByRole("button", { name: /^Read the other/ }).click();
  await studio.idle();
  return { open, read: { edit: (await editCost(studio)) / alone, megabytes: await studio.megabytes() } };
});

figures.uploads = await withStudio([scene, stage], async (studio) => {
  const uploads = async () => {
    await studio.page.locator(".viewport canvas").screenshot();
    return studio.page.evaluate("uploads");
  };
  await studio.page.waitForSelector(".mark");
  await studio.idle();
  const first = await uploads();
  await studio.enter("fov", 20);
  return { first, again: (await uploads()) - first };
});

const level = ["demo.HOP", "demo.HIP"].map((name) => join(here, "../examples/evilengine", name));
figures.speaker = await withStudio(level, async ({ page, idle }) => {
  const uploadsAfter = async (line) => {
    await page.locator(".item", { hasText: line }).click();
    await page.getByRole("img", { name: "captain_bind" }).waitFor();
    await idle();
    await page.locator(".viewport canvas").screenshot();
    return page.evaluate("uploads");
  };
  const first = await uploadsAfter("CAPT001");
  return { first, again: (await uploadsAfter("CAPT002")) - first };
});

process.stdout.write(`${JSON.stringify({ alone, ...figures })}\n`);
