// The samples stand for what users have stored. They must open in every later release.
import { inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { gridInWords } from "../../../web/shared/board.tsx";
import { makeSuite, solve } from "../../../worker/core/index.ts";
import { CHROMIUM } from "../../support/browser.mjs";
import { CASE } from "../../support/cases.ts";
import { played } from "../../support/game.ts";
import {
  box,
  click,
  copied,
  emptyList,
  linkTo,
  linkToWork,
  pick,
  summary,
  textOf,
  useBrowser,
} from "../../support/page.ts";
import { openWithStorage, sample } from "../../support/stored.ts";

const workIn = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")));

describe.runIf(CHROMIUM)("stored work", () => {
  const site = useBrowser();

  test("a version 1 link opens whole, also with the end of a sentence after it", async () => {
    const page = await site.visit(sample("pages-v1/link-with-practice.txt"));
    await summary(page).toMatch(/Accepted 2 of 2.*Score: 100/);
    const link = sample("pages-v1/link-with-program.txt");
    await page.goto(`${site.url}${link}).`);
    await summary(page).toMatch(/Wrong answer 1 of 2/);
    expect(workIn(await copied(page, "Share link"))).toEqual(workIn(link));
    await page.goto(
      `${site.url}/#v1.eJwlx7EKgCAQBuBXOf7ZQcRJ55oae4HDrgiMxDMIsndv6Nu-B4lVFAHTMM6RXCRHrlvyMODULs4I8GS7JwsDuYukJgsCYFDquVU-_mire2oIK2eV9wNJORnB`,
    );
    await summary(page).toMatch(/Accepted 1 of 1/);
  });

  test("a version 1 draft opens whole, with its program one click away", async () => {
    const name = "pages-v1/draft-with-program.json";
    const { version: _, ...draft } = JSON.parse(JSON.parse(sample(name)).localStorage["slide2048.draft"]);
    const page = await openWithStorage(site, name);
    await summary(page).toMatch(/Wrong answer 1 of 2/);
    await page.reload();
    expect(workIn(await copied(page, "Share link"))).toEqual(draft);
    expect(await page.evaluate(() => localStorage.getItem("slide2048.draft"))).toBeNull();
    await click(page, "Open the program");
    await textOf(box(page, "Program")).toContain(draft.program.split("\n")[0]);
    await summary(page).toMatch(/Not graded yet/);
  });

  test("a version 1 draft from a closed tab opens, and is left alone if it cannot be stored again", async () => {
    const draft =
      '{"version":1,"cases":"LEFT; 2; 2 2|0 4","actual":"4 0|4 0","expected":"","program":"","strict":false}';
    await summary(await site.visit("/", { stored: { "slide2048.draft": draft } })).toMatch(/Accepted 1 of 1/);

    const long = JSON.stringify({ ...JSON.parse(draft), cases: `${CASE}\n`.repeat(1000), actual: "" });
    const before = `localStorage.setItem("slide2048.draft", ${JSON.stringify(long)});
      IDBObjectStore.prototype.put = () => { throw new Error("full") }`;
    const page = await site.open("/", { before });
    await summary(page).toMatch(/1,000 of 1,000/);
    expect(await page.evaluate(() => localStorage.getItem("slide2048.draft"))).toBe(long);
  });

  test("a version 1 tab keeps its long text while other tabs migrate, and says so once it is deleted", async () => {
    const name = "pages-v1/draft-with-large-text.json.gz";
    const draft = JSON.parse(sample(name)).localStorage["slide2048.draft"];
    const old = await openWithStorage(site, name, "/play");
    await old.evaluate(() => localStorage.clear());
    const other = await site.openTab(old);
    await summary(other).toMatch(/4 of 7/);
    const reopen = async () => {
      await old.evaluate((stored) => sessionStorage.setItem("slide2048.draft", stored), draft);
      await old.goto(site.url);
    };
    await reopen();
    await summary(old).toMatch(/3 of 5,000/);

    await click(old, "Clear");
    await click(old, "Earlier work");
    await emptyList(old);
    await old.getByText("Nothing here").waitFor();
    await reopen();
    await textOf(old.getByRole("alert")).toMatch(/could not be read/);
  });

  test("version 2 of every page's storage opens whole", async () => {
    const page = await openWithStorage(site, "pages-v2/storage.json.gz");
    await summary(page).toMatch(/ 1 of 1,001 /);
    expect(await page.getByLabel("Strict").isChecked()).toBe(true);
    await click(page, "Earlier work");
    await click(page, /^5,000 cases/);
    await summary(page).toMatch(/5,000 of 5,000 cases solved/);
    await click(page, "Earlier work");
    await click(page, /^2 cases/);
    await summary(page).toMatch(/Accepted 2 of 2.*Score: 100/);

    await page.goto(`${site.url}/solve`);
    await textOf(box(page, "Program")).toBe("print('é 😀')");
    await page.goto(`${site.url}/play`);
    await summary(page).toContain(gridInWords(played({ side: 3, seed: "b  2" }, "as").grid));
    await click(page, "New game");
    await click(page, /4 by 4 game of 4 moves/);
    await summary(page).toContain(gridInWords(played({ side: 4 }, "asdw").grid));
  });

  test("a suite that was handed out is still scored", async () => {
    const page = await site.visit("/", { stored: JSON.parse(sample("pages-v2/handed-out.json")).localStorage });
    await pick(page, 1, solve(makeSuite("judge", "a1")).answers);
    await summary(page).toMatch(/Accepted 40 of 40.*seed a1/);
  });

  test("a version 1 game that the release wrote opens, and is kept as the previous game", async () => {
    const page = await site.visit("/play", { stored: JSON.parse(sample("pages-v1/game.json")).localStorage });
    await click(page, "New game");
    await click(page, "Start a new game");
    await page.reload();
    await click(page, "New game");
    await click(page, /game of 12 moves/);
    await summary(page).toContain(gridInWords(played({ side: 4 }, "asdw".repeat(3)).grid));
  });

  test("a version 1 draft's long text outlives a link that is opened first", async () => {
    const page = await openWithStorage(site, "pages-v1/draft-with-large-text.json.gz", linkToWork({ cases: CASE }));
    await page.getByLabel("Strict").check();
    await page.reload();
    await click(page, "Earlier work");
    await click(page, /^5,000 cases, 3 lines of output/);
    await summary(page).toMatch(/3 of 5,000/);
  });

  test("damaged storage is passed over, and a damaged link is explained", async () => {
    const stored = {
      "slide2048.draft": "{]",
      "slide2048.draft.entry.1": '{"version":2,"id":"1","time":1,"size":"x","preview":"","texts":null,"settings":{}}',
    };
    const page = await site.visit("/#v1.abc", { stored });
    await textOf(page.getByRole("alert")).toMatch(/damaged/);
    await summary(page).toMatch(/4 of 7/);
    await box(page, "Test cases").fill(CASE);
    for (const [path, message] of [
      [linkToWork({ cases: CASE }).slice(0, -5), /damaged/],
      ["/#v2.abc", /newer version/],
      [linkToWork({ cases: 7 }), /damaged/],
      [linkTo(Buffer.alloc(20e6)), /unpack to more than/],
    ]) {
      await page.goto(site.url + path);
      await textOf(page.getByRole("alert")).toMatch(message);
      await summary(page).toMatch(/1 of 1 case solved/);
    }
  });
});
