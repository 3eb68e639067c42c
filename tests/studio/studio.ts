/** A `test` whose page is the studio, opened from disk. Any console error or network request fails it. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const root = resolve(import.meta.dirname, "../..");
export const example = (path: string) => join(root, "examples", path);

/** The path of a real game file. Without the samples the test is skipped, except in CI. */
export function sample(path: string) {
  const folder = process.env.TROUPE_SAMPLES ?? join(root, "../shared/samples");
  const required = "CI" in process.env && !("TROUPE_SAMPLES_OPTIONAL" in process.env);
  base.skip(!existsSync(folder) && !required, `no samples in ${folder}`);
  return join(folder, path);
}

export class Studio {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** Runs the command line in this test's scratch folder. */
  troupe(...args: string[]) {
    const tool = resolve(process.env.TROUPE ?? join(root, "build/release/troupe"));
    return execFileSync(tool, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  }

  path(name: string) {
    return resolve(this.folder, name);
  }

  read(name: string) {
    return readFileSync(this.path(name));
  }

  open(page = join(root, "build/studio/studio.html")) {
    return this.page.goto(pathToFileURL(this.path(page)).href);
  }

  /** Drops files or folders on the page, as the desktop would. */
  async drop(...paths: string[]) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths.map((path) => this.path(path)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
    }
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

  /** Waits until something is loaded to play, and the library is idle. */
  async ready() {
    await expect(this.page.getByTestId("clock")).not.toContainText("/ 0.00 s");
    await expect(this.page.locator(".activity")).toHaveCount(0);
  }

  picture() {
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
    const path = this.path(join("downloads", basename(download.suggestedFilename())));
    await download.saveAs(path);
    return path;
  }

  /** Waits for an edit to be in, and saves it. */
  async save() {
    await expect(this.page.locator(".unsaved")).toBeVisible();
    return this.downloaded(() => this.button("Save").click());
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
    expect(problems).toEqual([]);
  },
});
