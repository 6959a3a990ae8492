import { describe, expect, test } from "vitest";
import { gridInWords } from "../../../web/shared/board.tsx";
import { CHROMIUM } from "../../support/browser.mjs";
import { keysUntil, played } from "../../support/game.ts";
import {
  box,
  click,
  downloaded,
  eventually,
  expectAccessible,
  PHONE,
  summary,
  textOf,
  useBrowser,
} from "../../support/page.ts";

const shows = (page, { grid }) =>
  eventually(() => page.getByRole("img", { name: /^Board/ }).getAttribute("aria-label")).toBe(
    `Board. ${gridInWords(grid)}`,
  );
const main = (page) => textOf(page.getByRole("main"));
const storing = (text) => ({ stored: { "slide2048.game": text } });

async function start(page, { side = 5, target = 2048, seed = "a1" }) {
  for (const [name, value] of Object.entries({ Side: side, Target: target, Seed: seed }))
    await page.getByLabel(name).fill(String(value));
  await click(page, "Start a new game");
  await shows(page, played({ side, seed }, ""));
}

describe.runIf(CHROMIUM)("the game", () => {
  const site = useBrowser();
  async function begin({ side = 5, target = 2048 } = {}, options = {}) {
    const needsOwnProfile = options.before || options.hasTouch;
    const page = await (needsOwnProfile ? site.open : site.visit)("/play", options);
    await start(page, { side, target });
    return page;
  }

  test("starts on the default game, and explains a bad choice", async () => {
    const page = await site.visit("/play");
    await page.getByLabel("Target").fill("100");
    await click(page, "Start a new game");
    await textOf(page.getByRole("alert")).toMatch(/power of two/);
    await expectAccessible(page);
    await page.getByLabel("Target").fill("2048");
    await page.keyboard.press("Enter");
    await summary(page).toMatch(/Row 5: (\w+, ){4}\w+\.$/);
  });

  test("takes a seed as it is typed, and says when a target cannot be reached", async () => {
    const page = await site.visit("/play");
    const typing = await page
      .getByLabel("Seed")
      .evaluate((field) => [field.autocapitalize, field.getAttribute("autocorrect"), field.spellcheck]);
    expect(typing).toEqual(["none", "off", false]);
    await page.getByLabel("Side").fill("3");
    await main(page).toMatch(/cannot be reached: the largest tile on 3 by 3 is 512/);
    await start(page, { side: 3, seed: "a  1" });
    await main(page).toMatch(/cannot be reached.*Seed a {2}1/s);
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
    await page.getByRole("application").dispatchEvent("keydown", { key: "ф", code: "KeyA" });
    await shows(page, played({}, "asdwa"));
    await page.evaluate(() => {
      for (let press = 0; press < 150; press++) dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
    });
    await summary(page).toMatch(/^Nothing moves left/);
  });

  test("moves by swipe", async () => {
    const page = await begin({}, PHONE);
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
    await main(page).toMatch(/Swipe on the board/);
    await main(page).not.toMatch(/Use the arrows/);
    for (const button of await page.getByRole("button").all())
      expect((await button.boundingBox()).height).toBeGreaterThanOrEqual(44);
  });

  test("shows a very long game on a dark phone, and says that its moves were downloaded", async () => {
    const game = { side: 10, target: "1048576", seed: "a1", moves: "LDRU".repeat(4750) };
    const stored = storing(JSON.stringify({ version: 1, isPlaying: true, game }));
    const page = await site.visit("/play", { ...PHONE, ...stored });
    await main(page).toMatch(/Score\s+\d{3},\d{3}\s/);
    const heights = await page.getByRole("definition").evaluateAll((all) => all.map((one) => one.clientHeight));
    expect(Math.max(...heights)).toBeLessThan(30);
    const lightness = (locator) =>
      locator.evaluate((one) => Math.min(...getComputedStyle(one).backgroundColor.match(/\d+/g)));
    const largeTile = page
      .locator(".tile")
      .getByText(/^(4096|8192|16384|32768)$/)
      .first();
    expect((await lightness(largeTile)) - (await lightness(page.locator(".board")))).toBeGreaterThan(100);

    expect((await downloaded(page, "Open moves")).split("\n").length).toBe(game.moves.length + 1);
    await summary(page).toMatch(/too many moves for a link, so they were downloaded/);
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
    await click(page, "New game");
    await click(page, /^Back to the 2 by 2 game/);
    for (const key of ["Escape", "n"]) {
      await page.getByRole("button", { name: "Play again" }).press(key);
      await click(page, "See the last game");
      await shows(page, played(setup, toLose));
    }
  });

  test("a double tap on Go on does not start again, even if no move is left", async () => {
    const [setup, keys] = [{ side: 2, target: 8, seed: "a13", hasFours: true }, "sdadd"];
    const page = await site.visit("/play", PHONE);
    await page.getByLabel("Classic mix").check();
    await start(page, setup);
    await page.keyboard.type(keys);
    await page.getByRole("button", { name: "Go on" }).dblclick({ delay: 50 });
    await summary(page).toMatch(/no move is left/);
    await shows(page, played(setup, keys));
  });

  test("Enter does what is highlighted, and a new game keeps the previous one", async () => {
    const page = await begin();
    await page.keyboard.type("asq");
    await textOf(page.locator(".primary")).toMatch(/^Resume/);
    await page.getByLabel("Seed").fill("b2");
    await textOf(page.locator(".primary")).toBe("Start a new game");
    await page.keyboard.press("Enter");
    await shows(page, played({ seed: "b2" }, ""));
    await page.keyboard.press("q");
    await click(page, /game of 2 moves/);
    await shows(page, played({}, "as"));
  });

  test("Q and Esc leave for the start screen, from which the game resumes", async () => {
    const page = await begin();
    await page.keyboard.type("as");
    for (const key of ["q", "Escape"]) {
      await page.keyboard.press(key);
      await click(page, "Resume");
      await shows(page, played({}, "as"));
    }
  });

  test("a second tab follows the game, and neither sets it back nor replaces it", async () => {
    const page = await begin();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await shows(other, played({}, ""));
    await page.keyboard.type("as");
    await shows(other, played({}, "as"));

    // More new games than the list holds.
    for (let count = 0; count < 6; count++) {
      await other.keyboard.press("q");
      await click(other, "Start a new game");
      await other.getByRole("application").pressSequentially("asd");
    }
    await shows(page, played({}, "as"));
    await page.reload();
    await shows(page, played({}, "as"));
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
    const page = await site.visit("/play", storing(VERSION_1));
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
    { before: 'Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked") } })' },
  ])("works after %j", async (options) => {
    const page = await begin({}, options);
    await page.keyboard.type("as");
    await shows(page, played({}, "as"));
  });
});
