import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { CHROMIUM } from "../../support/browser.mjs";
import { scratch } from "../../support/command.ts";
import { click, drop, expectAccessible, PHONE, textOf, useBrowser } from "../../support/page.ts";
import { downloadedReport, editor, gradeInPage, main, openFile } from "../../support/solve.ts";
import { gameAfter, MERGES_TWICE, MISLEADING, PROJECT, READABLE, webGame } from "../../support/web-games.mjs";

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

/** Runs in the page, which otherwise draws a seed for each grading. */
function fixSeed(seed) {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    postMessage.call(this, message.files ? { ...message, seed } : message);
  };
}

describe.runIf(CHROMIUM)("web games on /solve", () => {
  const site = useBrowser();

  async function gradeFile(name, content, page, seed = "a") {
    page ??= await site.visit("/solve");
    await page.evaluate(fixSeed, seed);
    await openFile(page, name, content);
    await (name.endsWith(".zip")
      ? page.getByRole("region", { name: "Project" })
      : page.getByText(`Opened ${name}`)
    ).waitFor();
    return gradeInPage(page);
  }

  test("a pasted game runs only when asked, shows its moves, and is accepted", async () => {
    const page = await site.visit("/solve");
    await editor(page).press("ControlOrMeta+a");
    await page.keyboard.insertText(webGame());
    expect(page.frames()).toHaveLength(1);
    const shown = page.getByText(/^Move [\d,]+: the \w+ arrow$/).waitFor();
    expect(await gradeInPage(page)).toMatch(/^Accepted/);
    await shown;
    expect(await downloadedReport(page)).toMatchObject({ score: 100, game: { kind: "web", side: 4 } });
    expect(await page.locator("iframe").count()).toBe(0);
  });

  test("a wrong game shows its wrong move, which can be replayed, on a phone too", async () => {
    const page = await site.open("/solve", PHONE);
    expect(await gradeFile("game.html", webGame({ merge: MERGES_TWICE }), page)).toMatch(/^Wrong answer/);
    const { score, mistakes } = await downloadedReport(page);
    expect(score).toBeLessThanOrEqual(80);
    expect(mistakes).toMatchObject([{ id: "merges-again" }]);
    const tilesOn = async (name) =>
      (await page.getByRole("region", { name: "The wrong move" }).getByRole("img", { name }).ariaSnapshot()).replace(
        /^.*?Row/,
        "",
      );
    const [before, after] = [await tilesOn("Before"), await tilesOn("Your game")];
    expect(after).not.toBe(before);
    await expectAccessible(page);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await click(page, "Replay the move");
    await page.clock.runFor(200);
    expect(await tilesOn("Your game")).toBe(before);
    await page.clock.runFor(1000);
    expect(await tilesOn("Your game")).toBe(after);
  });

  test("a key that never works is wrong, though the game's helper is right", async () => {
    const game = webGame({
      play: 'onkeydown = ({ key }) => { if (key === "ArrowLeft") slide(key); draw(); }; draw();',
    });
    expect(await gradeFile("only-left.html", game)).toMatch(/^Wrong answer/);
  });

  test("the same seed gives the same play, whatever the game takes its chance from", async () => {
    const game = gameAfter(
      "Math.random = ((own) => () => (own() + Date.now() / 7 + performance.now() / 3) % 1)(Math.random)",
    );
    const reports = [];
    for (const seed of ["a", "a", "b"]) {
      const page = await site.visit("/solve");
      await gradeFile("game.html", game.replace("2 * tiles[at]", "2 * tiles[at], 0"), page, seed);
      const { failures, total } = await downloadedReport(page);
      reports.push({ failures, total });
    }
    expect(reports[1]).toEqual(reports[0]);
    expect(reports[2]).not.toEqual(reports[0]);
  });

  test.each(Object.keys(READABLE))("accepts a right game with %s", async (name) => {
    expect(await gradeFile("game.html", webGame(READABLE[name]))).toMatch(/^Accepted/);
  });

  test.each(Object.keys(MISLEADING))("gives no score to a right game with %s", async (name) => {
    expect(await gradeFile("game.html", webGame(MISLEADING[name]))).toMatch(/^Not graded/);
  });

  test("plays a zip of modules and style sheets, and leaves the editor's text as it was", async () => {
    const page = await site.visit("/solve");
    const text = await editor(page).innerText();
    expect(await gradeFile("game.zip", zipOf(PROJECT), page)).toMatch(/^Accepted/);
    await click(page, "Back to the editor");
    expect(await editor(page).innerText()).toBe(text);
    await textOf(page.getByRole("status")).toMatch(/Stale/);
  });

  test("plays a folder, without what tools left in it", async () => {
    const folder = mkdtempSync(join(tmpdir(), "slide2048-game-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [path, text] of Object.entries({ ...PROJECT, "my game/node_modules/a/index.js": "" })) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const page = await site.visit("/solve");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open folder")]);
    await chooser.setFiles(join(folder, "my game"));
    await main(page).toMatch(/my game 6 files.*js\/main\.js/s);
    expect(await gradeInPage(page)).toMatch(/^Accepted/);
  });

  test("takes a dropped folder, zip or single file", async () => {
    const given = scratch({ ...PROJECT, "game.zip": zipOf(PROJECT), "one.html": "<p>Only one</p>" });
    const page = await site.visit("/solve");
    await drop(editor(page), [`${given}/my game`]);
    await main(page).toMatch(/my game 6 files.*js\/main\.js/s);
    await drop(page.getByRole("region", { name: "Project" }), [`${given}/game.zip`]);
    await main(page).toMatch(/game\.zip 6 files/);
    await click(page, "Back to the editor");
    await drop(editor(page), [`${given}/one.html`]);
    await textOf(editor(page)).toBe("<p>Only one</p>");
  });

  test("refuses a project past the limits of a submission, and a zip that is none", async () => {
    const page = await site.visit("/solve");
    await openFile(
      page,
      "big.zip",
      zipOf(Object.fromEntries(Array.from({ length: 2001 }, (_, at) => [`${at}.js`, ""]))),
    );
    await main(page).toMatch(/big\.zip could not be opened: .*more than 2,000 files/);
    await openFile(page, "text.zip", "no zip");
    await main(page).toMatch(/text\.zip could not be opened/);
  });

  test.each([
    ["its script is not there", '<div id="grid"></div><script src="app.js"></script>', /needs the file app\.js/],
    ["it has a syntax error", gameAfter("let let"), /SyntaxError.*index\.html, line \d+/s],
    ["it throws as it starts", "<script>\n\nonkeydown = board.draw;</script>", /ReferenceError.*index\.html, line 3/s],
    [
      "it is wrong, but lacked a library",
      webGame({ merge: MERGES_TWICE, head: '<script src="https://cdn.example/a.js"></script><script>A()</script>' }),
      /needs https:\/\/cdn\.example\/a\.js/,
    ],
  ])("gives no score, and the reason, when %s", async (_, game, reason) => {
    const status = await gradeFile("game.html", game);
    expect(status).toMatch(/^Not graded/);
    expect(status).toMatch(reason);
  });

  test("Stop ends the game and removes its frame", async () => {
    const page = await site.visit("/solve");
    await openFile(page, "game.html", webGame(MISLEADING["a covered cell"]));
    await page.getByText("Opened game.html").waitFor();
    await click(page, "Grade");
    await page.getByText(/^Move /).waitFor();
    await click(page, "Stop");
    await textOf(page.getByRole("status")).toMatch(/^Stopped/);
    expect(await page.locator("iframe").count()).toBe(0);
  });
});
