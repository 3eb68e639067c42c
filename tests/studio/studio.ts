/** A `test` whose page is the studio, opened from disk. Any console error or network request fails it. */
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const root = resolve(fileURLToPath(import.meta.url), "../../..");
export const example = (path: string) => join(root, "examples", path);

/** The path of a real game file. Without the samples the test is skipped, except in CI. */
export function sample(path: string) {
  const folder = process.env.TROUPE_SAMPLES ?? join(root, "../shared/samples");
  const required = "CI" in process.env && !("TROUPE_SAMPLES_OPTIONAL" in process.env);
  base.skip(!existsSync(folder) && !required, `no samples in ${folder}`);
  return join(folder, path);
}

export function troupe(folder: string, ...args: string[]) {
  const tool = resolve(process.env.TROUPE ?? join(root, "build/release/troupe"));
  return execFileSync(tool, args, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();

/** Unpacks a zip with Python's reader, and returns the paths in it. */
export function unzip(zip: string, folder: string) {
  execFileSync("/usr/bin/python3", ["-m", "zipfile", "-e", zip, folder]);
  return filesIn(folder);
}

export class Studio {
  private downloads = 0;

  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** Runs the command line in this test's scratch folder. */
  troupe(...args: string[]) {
    return troupe(this.folder, ...args);
  }

  path(name: string) {
    return resolve(this.folder, name);
  }

  read(name: string) {
    return readFileSync(this.path(name));
  }

  /** Chromium passes no input to a page before it has been drawn. */
  async open(page = join(root, "build/studio/studio.html")) {
    await this.page.goto(pathToFileURL(this.path(page)).href);
    await this.drawn();
  }

  /** Only a page that comes from a server has the browser's private file system. */
  async openFromServer() {
    const html = readFileSync(join(root, "build/studio/studio.html"));
    const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    await this.page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`).finally(() => server.close());
    await this.drawn();
  }

  drawn() {
    return this.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  /** Drops files or folders on the page, as the desktop would. */
  async drop(...paths: string[]) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths.map((path) => this.path(path)), dragOperationsMask: 1 };
    await this.page.evaluate("void (dropped = new Promise((done) => addEventListener('drop', () => done())))");
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
    }
    // Keys take a quicker way to the page, and must not overtake it.
    await this.page.evaluate("dropped");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  item(name: string) {
    return this.page.locator(".item").filter({ has: this.page.getByText(name, { exact: true }) });
  }

  lane(name: string) {
    return this.page.getByRole("group", { name, exact: true }).locator(".track");
  }

  /** Drags between two points, given as fractions of an element's width and height. */
  async drag(element: Locator, from: [number, number], to: [number, number]) {
    await element.scrollIntoViewIfNeeded();
    const box = (await element.boundingBox())!;
    await this.page.mouse.move(box.x + from[0] * box.width, box.y + from[1] * box.height);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + to[0] * box.width, box.y + to[1] * box.height, { steps: 4 });
    await this.page.mouse.up();
  }

  scrubTo(fraction: number) {
    return this.drag(this.page.getByTestId("ruler"), [fraction, 0.5], [fraction, 0.5]);
  }

  /** Waits until the page has caught up with everything. Tests do that before they look, and never between edits. */
  async idle() {
    await expect(this.page.locator("#studio")).toHaveAttribute("aria-busy", "false");
  }

  /** Also waits until something is loaded to play. */
  async ready() {
    await expect(this.page.getByTestId("clock")).not.toContainText("/ 0.00 s");
    await this.idle();
  }

  /** Opens files on a fresh page. */
  async reopen(...paths: string[]) {
    await this.open();
    await this.drop(...paths);
    await this.ready();
  }

  number(name: string) {
    return this.page.getByRole("spinbutton", { name, exact: true });
  }

  /** Types into a field, key by key. A tab goes to the next field, and a newline is Enter. */
  async type(field: Locator, keys: string) {
    await field.selectText();
    await field.focus();
    for (const key of keys) await this.page.keyboard.press({ "\t": "Tab", "\n": "Enter" }[key] ?? key);
  }

  async press(key: string, times = 1) {
    for (let i = 0; i < times; i++) await this.page.keyboard.press(key);
  }

  /** What the inspector's fields and the timeline's marks show, once the page has caught up. */
  async screen() {
    await this.idle();
    return this.page
      .locator(".inspector :is(input, textarea), .mark")
      .evaluateAll((all) =>
        all.map((each) => `${each.ariaLabel}: ${(each as HTMLInputElement).value}${each.style.left}`),
      );
  }

  get problems() {
    return this.page.getByRole("alert");
  }

  get news() {
    return this.page.locator(".message.news");
  }

  async picture() {
    await this.drawn();
    return this.page.locator(".viewport canvas").screenshot();
  }

  /** Asserts that the picture differs at two points of the timeline, and is the same again back at the first. */
  async expectMotion(from: number, to: number) {
    await this.ready();
    await this.scrubTo(to);
    const later = await this.picture();
    await this.scrubTo(from);
    await expect.poll(async () => (await this.picture()).equals(later)).toBe(false);
    await this.scrubTo(to);
    await expect.poll(async () => (await this.picture()).equals(later)).toBe(true);
  }

  /** Does something that downloads one file, and returns its path. */
  async downloaded(action: () => Promise<unknown>) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = this.path(join(`download-${++this.downloads}`, basename(download.suggestedFilename())));
    await download.saveAs(path);
    return path;
  }

  /** Saves at once, without waiting for any edit. */
  save() {
    return this.downloaded(async () => {
      await this.page.keyboard.press("Control+s");
      await this.page.keyboard.press("Enter");
    });
  }

  /** Copies a file into the scratch folder. */
  copy(from: string, to: string) {
    mkdirSync(dirname(this.path(to)), { recursive: true });
    copyFileSync(this.path(from), this.path(to));
    return to;
  }

  expectSameFile(actual: string, expected: string) {
    expect(this.read(actual).equals(this.read(expected)), `${actual} equals ${expected}`).toBe(true);
  }
}

export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, use, { outputDir }) => {
    const problems: string[] = [];
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(String(error)));
    page.context().on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) problems.push(request.url());
    });
    mkdirSync(outputDir, { recursive: true });
    const studio = new Studio(page, outputDir);
    await studio.open();
    await use(studio);
    // The page speaks in its own words.
    const said = page.isClosed() ? [] : await page.locator(".message, .finding, .stage-message").allTextContents();
    expect(
      said.filter((text) => /\.scratch|\s--[a-z]|\s\/[a-z]+\/\d|troupe (convert|check|dub|put)/.test(text)),
    ).toEqual([]);
    expect(problems).toEqual([]);
  },
});
