import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { launchBrowser } from "./browser.mjs";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true, isMobile: true };

/** Chromium and the real Worker, for one suite. Every page fails its test on an error or a request to elsewhere. */
export function useBrowser() {
  const site = { url: inject("siteUrl") };
  beforeAll(async () => Object.assign(site, { browser: await launchBrowser() }));
  afterAll(() => site.browser.close());

  async function newProfile(options) {
    const context = await site.browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const page = Object.assign(await context.newPage(), { faults: [], requests: [] });
    context.on("weberror", (error) => page.faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
    context.on("request", (request) => page.requests.push(request.url()));
    return page;
  }
  const expectNoFault = ({ faults, requests }, origin) =>
    expect([...faults.splice(0), ...requests.splice(0).filter((url) => !url.includes(origin))]).toEqual([]);

  /** A page in a new profile. */
  site.open = async (path = "/", { before, origin = site.url, ...options } = {}) => {
    const page = await newProfile(options);
    onTestFinished(async () => {
      await page.context().close();
      expectNoFault(page, origin);
    });
    if (before) await page.addInitScript(before);
    await page.goto(origin + path);
    return page;
  };

  let reused;
  /** Quicker than `open`: a new load in the tab that the last call used, with its localStorage and sessionStorage emptied. */
  site.visit = async (path = "/", { viewport = DESKTOP, colorScheme = "light", stored } = {}) => {
    if (!reused) {
      reused = await newProfile();
      await reused.goto(`${site.url}/play`);
    }
    for (const tab of reused.context().pages().slice(1)) await tab.close();
    await reused.evaluate((items) => {
      localStorage.clear();
      sessionStorage.clear();
      Object.assign(localStorage, items);
      // From another path, even a link is a new load.
      history.replaceState(null, "", "/left");
    }, stored);
    await Promise.all([
      reused.setViewportSize(viewport),
      reused.emulateMedia({ colorScheme, reducedMotion: "no-preference" }),
    ]);
    onTestFinished(() => expectNoFault(reused, site.url));
    await reused.goto(site.url + path);
    return reused;
  };

  /** Another tab of the same profile. */
  site.openTab = async (beside, path = "/") => {
    const page = await beside.context().newPage();
    await page.goto(site.url + path);
    return page;
  };
  return site;
}

export const linkTo = (json) => `/#v1.${deflateSync(json).toString("base64url")}`;
export const linkToWork = (work) => linkTo(JSON.stringify(work));
export const box = (page, name) => page.getByRole("textbox", { name, exact: true });
export const click = (page, name) => page.getByRole("button", { name }).first().click();
export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 25 });
export const textOf = (locator) => eventually(() => locator.innerText());
export const summary = (page) => textOf(page.getByRole("status"));

/** Opens a file in the first, second or third editor. */
export const pick = (page, editor, content) =>
  page
    .locator("input[type=file]")
    .nth(editor)
    .setInputFiles({ name: "file.txt", mimeType: "text/plain", buffer: Buffer.from(content) });

/** Drags files and folders from the disk, as the system does. A made-up event could carry no folder. */
export async function drop(target, files) {
  await target.scrollIntoViewIfNeeded();
  const { x, y } = await target.boundingBox();
  const browser = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: x + 10, y: y + 10, data });
}

export function emptyList(page) {
  page.once("dialog", (dialog) => dialog.accept());
  return click(page, "Empty the list");
}

export async function copied(page, button) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await click(page, button);
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await eventually(read).not.toBe("");
  return read();
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
  return readFileSync(await download.path(), "utf8");
}

export async function expectAccessible(page) {
  // To wait would not do: inside a closed fold, an animation never ends.
  await page.evaluate(() => void document.getAnimations().map((animation) => animation.finish()));
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const violations = await page.evaluate(() =>
    axe.run({ resultTypes: ["violations"] }).then((found) => found.violations),
  );
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
