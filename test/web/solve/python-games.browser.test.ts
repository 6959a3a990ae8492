import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.mjs";
import { scratch, slide2048 } from "../../support/command.ts";
import { example } from "../../support/grading.ts";
import { inEveryBrowser } from "../../support/other-browsers.ts";
import { useBrowser } from "../../support/page.ts";
import { inFolder, inOneFile, MERGES_AGAIN, pythonGame } from "../../support/python-games.mjs";
import {
  allowOtherTimeLimit,
  downloadedReport,
  gradeInPage,
  main,
  openFile,
  setTimeLimit,
} from "../../support/solve.ts";
import { has } from "../../support/tools.mjs";

const TERMINAL = pythonGame("terminal.py");

describe.runIf(CHROMIUM)("Python games on /solve", () => {
  const site = useBrowser();

  test.runIf(has("python3"))("a pasted game shows its moves, and is played as the command plays it", async () => {
    const page = await site.visit("/solve");
    const shown = page.getByText(/^Move [\d,]+: "[wasd]"$/).waitFor({ timeout: 90_000 });
    expect(await gradeInPage(page, TERMINAL)).toMatch(/^Accepted/);
    await shown;
    const { suite, game, rules, notes } = await downloadedReport(page);
    expect(notes.map(({ code }) => code)).toContain("idle-move-adds-tile");
    const folder = scratch({ "game.py": TERMINAL });
    const { stdout } = slide2048(["grade", "--game", folder, "--seed", suite.seed, "--format", "json"]);
    expect(JSON.parse(stdout)).toMatchObject({ game, rules });
  });

  test.each([
    ["Windows, with numpy, colorama and getch", pythonGame("windows.py").replace("msvcrt", "getch"), "terminal", 5],
    ["tkinter", pythonGame("tkinter-labels.py"), "tkinter", 4],
    ["pygame", inOneFile("pygame-menu"), "pygame", 4],
  ])("accepts a right game for %s", async (_, text, kind, side) => {
    const page = await site.visit("/solve");
    expect(await gradeInPage(page, text)).toMatch(/^Accepted/);
    expect((await downloadedReport(page)).game).toMatchObject({ kind, side });
  });

  test("grades the function of a window that cannot be played", async () => {
    const page = await site.visit("/solve");
    expect(await gradeInPage(page, example("function/right/extends-tk.py"))).toMatch(/^Accepted\s+200 of 200/);
  });

  test("names the mistake of a game in a zip", async () => {
    const page = await site.visit("/solve");
    const files = Object.entries(inFolder("curses-window", MERGES_AGAIN));
    await openFile(page, "game.zip", zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)]))));
    await page.getByRole("region", { name: "Project" }).waitFor();
    expect(await gradeInPage(page)).toMatch(/^Wrong answer/);
    expect(await downloadedReport(page)).toMatchObject({ mistakes: [{ id: "merges-again" }] });
  });

  test.each([
    ["loops for ever", TERMINAL.replace("b = Board()", "while True: pass"), /loop that did not end.*line 37/s],
    ["fills memory", `kept = []\nwhile True: kept.append(b"x" * 10**8)\n${TERMINAL}`, /used up its memory/],
    ["uses Qt", `import PyQt5\n${TERMINAL}`, /uses PyQt5/],
  ])("gives no score for a game that %s, and grades the next", async (_, text, reason) => {
    const page = await site.visit("/solve");
    await page.evaluate(allowOtherTimeLimit);
    await setTimeLimit(page, 2);
    expect(await gradeInPage(page, text)).toMatch(/^Not graded/);
    await main(page).toMatch(reason);
    await setTimeLimit(page, undefined);
    expect(await gradeInPage(page, TERMINAL)).toMatch(/^Accepted/);
  });
});

inEveryBrowser("a Python game", (tab) => {
  test("is blamed for a key that goes the wrong way", async () => {
    await tab.open("/solve");
    // Its rounds are short, so that a slow browser has few moves to play.
    const game = TERMINAL.replace("b.up()", "b.down()").replace("while True:", "for _ in range(24):");
    await tab.pick(0, "game.py", game);
    await tab.text().toContain("Opened game.py");
    await tab.click("Grade");
    await tab.text("[role=status]").toMatch(/^Wrong answer/);
  });
});
