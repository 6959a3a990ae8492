import { describe, expect, test } from "vitest";
import { gridInWords } from "../../web/shared/board.tsx";
import { CHROMIUM } from "../support/browser.mjs";
import { keysUntil, played } from "../support/game.ts";
import { box, click, eventually, expectAccessible, summary, textOf, useBrowser } from "../support/page.ts";

const shows = (page, { grid }) =>
  eventually(() => page.getByRole("img", { name: /^Board/ }).getAttribute("aria-label")).toBe(
    `Board. ${gridInWords(grid)}`,
  );
const main = (page) => textOf(page.getByRole("main"));
const storing = (text) => `localStorage.setItem("slide2048.game", ${JSON.stringify(text)})`;

describe.runIf(CHROMIUM)("the game", () => {
  const site = useBrowser();
  async function begin({ side = 5, target = 2048 } = {}, options = {}) {
    const page = await site.open("/play", options);
    for (const [name, value] of Object.entries({ Side: side, Target: target, Seed: "a1" }))
      await page.getByLabel(name).fill(String(value));
    await click(page, "Start a new game");
    await shows(page, played({ side }, ""));
    return page;
  }

  test("starts on the default game, and explains a bad choice", async () => {
    const page = await site.open("/play");
    await page.getByLabel("Target").fill("100");
    await click(page, "Start a new game");
    await textOf(page.getByRole("alert")).toMatch(/power of two/);
    await expectAccessible(page);
    await page.getByLabel("Target").fill("2048");
    await page.keyboard.press("Enter");
    await summary(page).toMatch(/Row 5: (\w+, ){4}\w+\.$/);
  });

  test("moves by key, slides, announces and undoes", async () => {
    const page = await begin();
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("SdWa");
    await shows(page, played({}, "asdwa"));
    await summary(page).toMatch(/^Moved left.*Score \d+\. Row 1/s);
    expect(await page.locator(".tile.sliding").count()).toBeGreaterThan(0);
    await page.keyboard.press("u");
    await shows(page, played({}, "asdw"));
    await page.keyboard.type("a".repeat(150));
    await summary(page).toMatch(/^Nothing moves left/);
  });

  test("moves by swipe", async () => {
    const page = await begin({}, { hasTouch: true, viewport: { width: 360, height: 700 } });
    const device = await page.context().newCDPSession(page);
    for (const [across, down] of [
      [-1, 0],
      [0, 1],
      [1, 0],
      [0, -1],
    ]) {
      for (const [type, far] of [
        ["touchStart", 0],
        ["touchMove", 40],
        ["touchMove", 90],
      ])
        await device.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: [{ x: 180 + far * across, y: 290 + far * down }],
        });
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await shows(page, played({}, "asdw"));
    await expectAccessible(page);
  });

  test("is won, goes on over a reload, is lost, and keeps the best score", async () => {
    const setup = { side: 2, target: 8 };
    const page = await begin(setup, { colorScheme: "dark" });
    const toWin = keysUntil("won", setup);
    const toLose = keysUntil("lost", setup, toWin);
    await page.keyboard.type(toWin);
    await summary(page).toMatch(/You win/);
    await expectAccessible(page);
    await click(page, "Go on");
    await page.reload();
    await shows(page, played(setup, toWin));
    await page.keyboard.type(toLose.slice(toWin.length));
    await summary(page).toMatch(/no move is left/);
    await click(page, "Play again");
    await page.reload();
    await main(page).toMatch(new RegExp(`Score\\s+0\\s+Best\\s+${played(setup, toLose).score}\\s`));
  });

  test.each(["q", "Escape"])("%s leaves for the start screen, from which the game resumes", async (key) => {
    const page = await begin();
    await page.keyboard.type("as");
    await page.keyboard.press(key);
    await click(page, "Resume");
    await shows(page, played({}, "as"));
  });

  test("a second tab follows the game, and does not set it back", async () => {
    const page = await begin();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await shows(other, played({}, ""));
    await page.keyboard.type("as");
    await shows(other, played({}, "as"));
  });

  test("fits a phone on its side", async () => {
    const page = await begin({}, { viewport: { width: 740, height: 360 } });
    const { y, height } = await page.getByRole("img", { name: /^Board/ }).boundingBox();
    expect(y + height).toBeLessThanOrEqual(360);
  });

  test("opens its moves in the verifier", async () => {
    const page = await begin();
    await page.keyboard.type("asd");
    await click(page, "Open moves in the verifier");
    await summary(page).toMatch(/3 of 3 cases solved/);
    await textOf(box(page, "Test cases")).toMatch(/^LEFT; 5; .*\nDOWN; 5; .*\nRIGHT; 5; /);
  });

  // It stands for what players have stored, and must pass unchanged in every release.
  const VERSION_1 =
    '{"version":1,"best":120,"isPlaying":true,"game":{"side":4,"target":"2048","hasFours":false,"seed":"a1","moves":"LDRU","goesOn":false}}';

  test("opens a version 1 game, with its undo", async () => {
    const page = await site.open("/play", { before: storing(VERSION_1) });
    await shows(page, played({ side: 4 }, "asdw"));
    await main(page).toMatch(/Best\s+120/);
    await click(page, "Undo");
    await shows(page, played({ side: 4 }, "asd"));
  });

  test.each([
    storing("{]"),
    storing(VERSION_1.replace("LDRU", "LDRX")),
    storing(VERSION_1.replace('"side":4', '"side":1e9')),
    storing(VERSION_1.replace('"side":4', '"side":{"toString":1}')),
    'Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked") } })',
  ])("works after %s", async (before) => {
    const page = await begin({}, { before });
    await page.keyboard.type("as");
    await shows(page, played({}, "as"));
  });
});
