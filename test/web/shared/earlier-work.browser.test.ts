import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.mjs";
import { ANSWER, CASE } from "../../support/cases.ts";
import {
  box,
  click,
  copied,
  downloaded,
  emptyList,
  eventually,
  expectAccessible,
  linkToWork,
  pick,
  summary,
  textOf,
  useBrowser,
} from "../../support/page.ts";

const cases = (count) => `${CASE}\n`.repeat(count);
const solves = (page, count) => summary(page).toContain(` ${count} of ${count} case`);
const panel = (page) => page.getByRole("region", { name: "Earlier work" });

/** As a person does it. `fill` selects only the lines that are drawn, and types before the editor has seen that. */
async function typeOver(page, text, name = "Test cases") {
  await box(page, name).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function type(page, count) {
  await typeOver(page, cases(count));
  await solves(page, count);
}

/** Opens the list, and leaves it open. */
async function lists(page, sizes) {
  await eventually(async () => {
    await page.keyboard.press("Escape");
    await click(page, "Earlier work");
    await panel(page)
      .getByText(/Nothing here|Empty the list/)
      .waitFor();
    return panel(page).locator("b").allInnerTexts();
  }).toEqual(sizes);
}

const longTexts = (page) =>
  eventually(() =>
    page.evaluate(async () => {
      const result = (request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      return result(
        (await result(indexedDB.open("slide2048.draft"))).transaction("texts").objectStore("texts").count(),
      );
    }),
  );

describe.runIf(CHROMIUM)("earlier work", () => {
  const site = useBrowser();

  test("holds whatever was replaced, in any way, and can be restored, deleted and emptied", async () => {
    const page = await site.visit("/", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    await type(page, 2);
    await page.getByRole("button", { name: "Clear" }).dblclick();
    await summary(page).toMatch(/Nothing to check/);
    await click(page, "Undo");
    await solves(page, 2);
    await type(page, 3);
    await pick(page, 0, cases(4));
    await solves(page, 4);

    await click(page, "Practice");
    await copied(page, "Copy cases");
    await downloaded(page, "Download cases");
    await lists(page, ["3 cases", "2 cases"]);
    await page.keyboard.press("Escape");
    await page.getByLabel("Suite").selectOption("judge");
    await click(page, "Use these cases");
    await solves(page, 40);

    await page.reload();
    await lists(page, ["4 cases", "3 cases", "2 cases"]);
    expect(await panel(page).locator("time").first().innerText()).toMatch(/\d:\d\d/);
    await expectAccessible(page);
    await click(page, /^3 cases/);
    await solves(page, 3);
    await lists(page, [expect.stringMatching(/^40 cases, seed \w+$/), "4 cases", "2 cases"]);
    await panel(page).getByRole("button", { name: "Delete" }).first().dblclick({ delay: 50 });
    await lists(page, ["4 cases", "2 cases"]);
    page.once("dialog", (dialog) => dialog.dismiss());
    await click(page, "Empty the list");
    await lists(page, ["4 cases", "2 cases"]);
    await emptyList(page);
    await lists(page, []);
    expect(await page.evaluate(() => localStorage.length)).toBe(1);
  });

  test("is bounded, and spares what another tab shows", async () => {
    const idle = await site.visit();
    await pick(idle, 0, cases(1000));
    await solves(idle, "1,000");
    const page = await site.openTab(idle);
    for (let count = 1; count <= 23; count++) await typeOver(page, cases(count));
    // The new tab began with a copy of the long text. The short ones are near-copies, so they go first.
    await lists(page, [...Array.from({ length: 19 }, (_, at) => `${22 - at} cases`), "1,000 cases"]);
    await emptyList(page);
    await eventually(() => page.evaluate(() => localStorage.length)).toBe(2);
    await idle.reload();
    await solves(idle, "1,000");
  });

  test.each([
    ["the same cases", (page) => click(page, "Clear").then(() => type(page, 1))],
    ["a link", (page) => page.goto(site.url + linkToWork({}))],
  ])("keeps a draft while many outputs are pasted beside %s", async (_, leave) => {
    const page = await site.visit();
    await typeOver(page, "LEFT; 2; 2 2|0 0 # mine");
    await solves(page, 1);
    await leave(page);
    for (let paste = 1; paste <= 23; paste++) await typeOver(page, `output ${paste}`, "Actual output");
    await eventually(() => page.evaluate(() => localStorage.length)).toBe(21);
    await click(page, "Earlier work");
    await textOf(panel(page)).toMatch(/output 22.*# mine/s);
  });

  test("shows what differs between entries that start alike, also in a long text", async () => {
    const page = await site.visit();
    for (const name of ["one", "two", "three"]) {
      await pick(page, 0, `${cases(1000)}# ${name}`);
      await solves(page, "1,000");
    }
    await lists(page, ["1,000 cases", "1,000 cases"]);
    expect(await panel(page).locator("code").allInnerTexts()).toEqual(["# two", "# one"]);
  });

  test("keeps the visitor's own draft, whatever they do with someone's link", async () => {
    const sender = await site.visit();
    await type(sender, 5);
    await box(sender, "Expected output").fill("é 😀");
    const link = await copied(sender, "Share link");
    await sender.getByLabel("Strict").check();
    await eventually(() => sender.url()).toBe(`${site.url}/`);

    const page = await site.open();
    await type(page, 9);
    await page.goto(link);
    await textOf(box(page, "Expected output")).toBe("é 😀");
    await page.goBack();
    await solves(page, 9);
    await page.goForward();
    await solves(page, 5);
    await page.goto(site.url);
    await solves(page, 9);
    await page.goto(link);
    await box(page, "Expected output").pressSequentially("!");
    await click(page, "Back to my own draft");
    await solves(page, 9);
    await page.goto(link);
    await solves(page, 5);
    await page.getByLabel("Strict").check();
    await page.reload();
    await solves(page, 5);
    await page.goto(site.url + linkToWork({ cases: cases(6) }));
    await solves(page, 6);
    await click(page, "Clear");
    await lists(page, ["6 cases", "5 cases, 1 line expected", "9 cases", "5 cases, 1 line expected"]);
    await page.keyboard.press("Escape");
    await page.evaluate(() => history.go(-2));
    await solves(page, 9);

    const tab = await site.openTab(page, new URL(link).hash);
    await solves(tab, 5);
    await click(tab, "Back to my own draft");
    await solves(tab, 9);
  });

  test("each tab has its own long texts, to the last key, and they go when they are deleted", async () => {
    const first = await site.visit();
    await pick(first, 0, cases(6000));
    await solves(first, "6,000");
    const second = await site.openTab(first);
    await pick(second, 0, cases(7000));
    await solves(second, "7,000");

    await box(first, "Test cases").focus();
    await first.keyboard.insertText(cases(1));
    await first.keyboard.type("#");
    await first.reload();
    await solves(first, "6,000");
    await textOf(box(first, "Test cases").locator(".cm-line").nth(1)).toBe(`#${CASE}`);
    await second.close();
    await lists(first, ["7,000 cases", "6,000 cases"]);
    await longTexts(first).toBe(2);
    await emptyList(first);
    await longTexts(first).toBe(1);
  });

  test("an older tab overwrites neither a newer one's work nor its own copy's", async () => {
    const older = await site.visit();
    await type(older, 2);
    const newer = await site.openTab(older);
    await box(newer, "Actual output").fill(ANSWER);
    await older.reload();
    await solves(older, 2);
    await newer.close();
    // A tab that is opened so gets a copy of sessionStorage, as a duplicated one does.
    const [copy] = await Promise.all([older.waitForEvent("popup"), older.evaluate(() => void open("/"))]);
    await box(copy, "Expected output").fill(ANSWER);
    await older.getByLabel("Strict").check();
    await copy.reload();
    await textOf(box(copy, "Expected output")).toBe(ANSWER);
    expect(await copy.getByLabel("Strict").isChecked()).toBe(false);
    await copy.close();
    await lists(older, ["2 cases, 1 line expected", "2 cases, 1 line of output"]);
  });

  test("warns for as long as storage is blocked, and still gives replaced work back", async () => {
    const before = `for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get() { throw new Error("blocked") } })`;
    const page = await site.open("/", { before });
    await pick(page, 0, cases(1000));
    await solves(page, "1,000");
    await click(page, "Clear");
    await summary(page).toMatch(/Nothing to check/);
    await click(page, "Dismiss");
    await lists(page, ["1,000 cases"]);
    await click(page, "Restore");
    await solves(page, "1,000");
    await copied(page, "Copy answers");
    await textOf(page.getByRole("alert")).toMatch(/not keeping your text/);

    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await Promise.all([asked, page.getByRole("link", { name: "Play" }).click({ noWaitAfter: true })]);
    await page.goto(site.url + linkToWork({ cases: CASE }));
    await solves(page, 1);
    await textOf(page.getByRole("alert")).toMatch(/not keeping your text/);
  });

  test("keeps texts of up to 200,000 characters where only IndexedDB is blocked, in a shorter list", async () => {
    const before = `indexedDB.open = () => {
      const request = {};
      setTimeout(() => request.onerror(), 100);
      return request;
    }`;
    const page = await site.open("/", { before });
    await type(page, 2);
    const filled = (count) => cases(count).padEnd(200_000, `${"#".repeat(999)}\n`);
    for (let count = 3; count <= 17; count++) {
      await pick(page, 0, filled(count));
      await solves(page, count);
    }
    await page.reload();
    await page.reload();
    await solves(page, 17);
    expect(await page.getByRole("alert").count()).toBe(0);
    await lists(
      page,
      Array.from({ length: 12 }, (_, at) => `${16 - at} cases`),
    );
    await page.keyboard.press("Escape");
    await pick(page, 0, `${filled(1)}#`);
    await textOf(page.getByRole("alert")).toMatch(/not keeping your text/);
  });

  test("warns while localStorage is full, and no longer", async () => {
    const page = await site.visit();
    await type(page, 2);
    await page.evaluate(() => {
      for (let length = 2 ** 23; length >= 1; length /= 2)
        try {
          localStorage.setItem(`filler-${length}`, "x".repeat(length));
        } catch {}
    });
    await box(page, "Actual output").fill(`${ANSWER}\n${ANSWER}`);
    await textOf(page.getByRole("alert")).toMatch(/not keeping your text/);
    await page.evaluate(() => localStorage.removeItem(`filler-${2 ** 22}`));
    await page.getByLabel("Strict").check();
    await eventually(() => page.getByRole("alert").count()).toBe(0);
    await page.reload();
    await summary(page).toMatch(/Accepted 2 of 2/);
  });

  test("warns while the disk has no room for a long text, and stores it once there is room", async () => {
    const page = await site.open();
    const devTools = await page.context().newCDPSession(page);
    await type(page, 2);
    await devTools.send("Storage.overrideQuotaForOrigin", { origin: site.url, quotaSize: 1 });
    await pick(page, 0, cases(6000));
    await textOf(page.getByRole("alert")).toMatch(/not keeping your text/);
    await devTools.send("Storage.overrideQuotaForOrigin", { origin: site.url });
    await lists(page, ["2 cases"]);
    await emptyList(page);
    await eventually(() => page.getByRole("alert").count()).toBe(0);
    await page.reload();
    await solves(page, "6,000");
  });

  test("keeps a long text that could not be read this time", async () => {
    const before = `if (location.search) Object.defineProperty(window, "indexedDB", { value: undefined })`;
    const page = await site.open("/", { before });
    await pick(page, 0, cases(1000));
    await longTexts(page).toBe(1);
    await page.goto(`${site.url}/?unreadable`);
    await textOf(page.getByRole("alert")).toMatch(/could not be read/);
    await page.goto(site.url);
    await lists(page, ["1,000 cases"]);
    await click(page, "Restore");
    await solves(page, "1,000");
  });

  test("stores a tab's work again when another tab deletes it, as one on plain HTTP may", async () => {
    const first = await site.visit();
    await pick(first, 0, cases(1000));
    await longTexts(first).toBe(1);
    const second = await first.context().newPage();
    await second.addInitScript("delete Navigator.prototype.locks");
    await second.goto(site.url);
    await click(second, "Clear");
    await lists(second, ["1,000 cases"]);
    await emptyList(second);
    await eventually(() => second.evaluate(() => localStorage.length)).toBe(2);
    await longTexts(first).toBe(1);
    await first.reload();
    await solves(first, "1,000");
  });

  test("is kept for a program too", async () => {
    const page = await site.visit("/solve");
    await pick(page, 0, "print('mine')\nprint()");
    await textOf(box(page, "Program")).toMatch(/mine/);
    await page.goto(`${site.url}/solve${linkToWork({ program: "print('theirs')", language: "python" }).slice(1)}`);
    await textOf(box(page, "Program")).toMatch(/theirs/);
    await box(page, "Program").press("#");
    await page.reload();
    await lists(page, ["2 lines of Python"]);
    await click(page, "Restore");
    await textOf(box(page, "Program")).toMatch(/mine/);
  });
});
