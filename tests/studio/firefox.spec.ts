/** One job for each engine in Debian's Firefox. Playwright drives only its own builds, so Puppeteer drives this one. */
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { launch, type Browser, type Page } from "puppeteer-core";
import { example, root, troupe, unzip } from "./studio";

const folder = join(root, "build/studio-tests/firefox");
const downloads = join(folder, "downloads");

let browser: Browser;
let page: Page;
let problems: string[];

test.beforeAll(async () => {
  mkdirSync(downloads, { recursive: true });
  browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    defaultViewport: { width: 1280, height: 720 },
    timeout: 120_000,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    },
  });
});

test.afterAll(() => browser.close());

test.beforeEach(async () => {
  page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  problems = [];
  page.on("pageerror", (error) => void problems.push(String(error)));
  await page.goto(pathToFileURL(join(root, "build/studio/studio.html")).href);
});

test.afterEach(async () => {
  await page.waitForSelector("#studio[aria-busy=false]");
  problems.push(...(await page.$$eval(".message.error", (all) => all.map((each) => each.textContent))));
  await page.close();
  expect(problems).toEqual([]);
});

/** WebDriver can't drag from the desktop. So the files are chosen in an input, and dropped from there. */
async function drop(...paths: string[]) {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", multiple: true })),
  );
  await input.uploadFile(...paths);
  await input.evaluate((element) => {
    const dataTransfer = new DataTransfer();
    for (const file of element.files!) dataTransfer.items.add(file);
    element.remove();
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  });
}

async function withControl(key: "a" | "s") {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/** Types into a field and, with tabs, into the next ones. */
async function type(label: string, text: string) {
  await (await page.waitForSelector(`[aria-label="${label}"]`))!.focus();
  await withControl("a");
  for (const [i, part] of text.split("\t").entries()) {
    if (i > 0) await page.keyboard.press("Tab");
    await page.keyboard.type(part);
  }
}

async function save(name: string) {
  await withControl("s");
  await page.keyboard.press("Enter");
  const path = join(downloads, name);
  const isWhole = () =>
    existsSync(path) && statSync(path).size > 0 && !readdirSync(downloads).some((each) => each.endsWith(".part"));
  await expect.poll(isWhole).toBe(true);
  return path;
}

const run = (...args: string[]) => troupe(folder, ...args);

test("Heavy Iron: a compressed take dubs two archives, which come as a zip", async () => {
  const [demo, take] = [example("evilengine/demo.HOP"), join(folder, "MATE001.opus")];
  copyFileSync(example("evilengine/takes/CAPT002.opus"), take);
  run("lipsync", demo, "--gain", "2", "-o", "other.HOP");
  await drop(demo, join(folder, "other.HOP"), take);
  const zip = await save("troupe-changes.zip");
  expect(unzip(zip, join(folder, "unzipped"))).toEqual(["demo.HOP", "other.HOP"]);
  run("dub", demo, take, "-o", "expected.HOP");
  const secondsIn = (archive: string) =>
    JSON.parse(run("info", archive, "--select", "MATE001", "--json")).files[0].sounds[0].seconds;
  expect(secondsIn("expected.HOP")).not.toBeCloseTo(secondsIn(demo), 1);
  for (const name of ["demo.HOP", "other.HOP"])
    expect(secondsIn(`unzipped/${name}`)).toBeCloseTo(secondsIn("expected.HOP"), 1);
});

test("JStudio: typed camera values are saved", async () => {
  await drop(example("jstudio/landing.szs"));
  await type("position.x", "12.5\t340\t-0.125");
  const [header, first] = run("play", await save("landing.szs"), "--to", "csv")
    .split("\n")
    .map((row) => row.split(","));
  [12.5, 340, -0.125].forEach((value, i) =>
    expect(Number(first[header.indexOf(`camera/position.${"xyz"[i]}`)])).toBeCloseTo(value, 2),
  );
});

test("Oni: a typed offset gives the command line's bytes", async () => {
  const body = example("oni/TRBSrivet.oni");
  await drop(body);
  await type("Offset X", "2\t0.5\t0.25");
  const saved = await save("TRBSrivet.oni");
  run("convert", body, "--offset", "pelvis=2,0.5,0.25", "-o", "TRBSrivet.oni");
  expect(readFileSync(saved).equals(readFileSync(join(folder, "TRBSrivet.oni")))).toBe(true);
});

test("Sonic Adventure: a voice gets a string, and an edit survives a reload", async () => {
  await drop(example("sonic/voices/0001.wav"));
  await type("Face string", "CDE0");
  await page.waitForSelector("#studio[aria-busy=false]");
  page.on("dialog", (dialog) => void dialog.accept());
  await page.reload();
  await (await page.waitForSelector(".offer .primary"))!.click();
  const { cues } = JSON.parse(readFileSync(await save("face.json"), "utf8"));
  expect(cues).toEqual([{ tick: 0, character: "sonic", call: "set", string: "CDE0", voice: "0001.wav" }]);
});
