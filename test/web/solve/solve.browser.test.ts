import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { startersOf } from "../../../worker/core/handout/index.ts";
import { CHROMIUM } from "../../support/browser.mjs";
import { JS_LINE } from "../../support/functions.ts";
import { RIGHT_JS, RIGHT_PYTHON } from "../../support/grading.ts";
import { box, click, copied, eventually, expectAccessible, summary, textOf, useBrowser } from "../../support/page.ts";
import {
  choose,
  downloadedReport,
  editor,
  gradeInPage,
  main,
  openFile,
  program,
  tryInPage,
  write,
} from "../../support/solve.ts";
import { sample } from "../../support/stored.ts";

const engineFiles = (page) => page.requests.filter((url) => /\.wasm|grader-|python-/.test(url));
const earlierWork = async (page) => {
  await click(page, "Earlier work");
  return page.getByRole("region", { name: "Earlier work" });
};

/** Gzipped, as for the verifier. */
const SCRIPT_BUDGET = 160_000;

async function expectWithinBudget({ requests }) {
  const scripts = requests.filter((url) => url.endsWith(".js") && !url.includes("/play-"));
  const texts = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
  expect(texts.reduce((bytes, text) => bytes + gzipSync(text).length, 0)).toBeLessThanOrEqual(SCRIPT_BUDGET);
}

const WRONG_END = `function merge(line) {
  const tiles = line.filter(Boolean);
  for (let at = tiles.length - 1; at > 0; at--) if (tiles[at] === tiles[at - 1]) tiles.splice(--at, 2, 2 * tiles[at]);
  return line.map((_, at) => tiles[at] ?? 0);
}`;

describe.runIf(CHROMIUM)("the student's page", () => {
  const site = useBrowser();

  test("grades by keyboard alone, marks a result as stale, and opens its failures", async () => {
    const page = await site.visit("/solve");
    await main(page).toMatch(/The rules.*Your task.*standard input.*The format/s);
    await editor(page).locator("span", { hasText: "import" }).first().waitFor();
    await expectWithinBudget(page);

    await page.getByLabel("Language").press("j");
    await program(page).toMatch(/^\/\/.*function slide/s);
    await editor(page).locator("span", { hasText: "function" }).first().waitFor();

    // Tab passes through the editor, until a key is typed there.
    await page.getByRole("button", { name: "Open folder" }).press("Tab");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await summary(page).toMatch(/^Wrong answer \d+ of 200 cases passed. Score: 0 of 100/);
    await main(page).toMatch(/Graded as a whole program/);
    await write(page, "if (x) {");
    for (const key of ["Enter", "y", "Tab", "Escape", "Tab"]) await page.keyboard.press(key);
    await program(page).toBe("if (x) {\n    y");
    expect(await page.evaluate(() => document.activeElement.textContent)).toMatch(/^Grade/);
    await summary(page).toMatch(/Stale/);

    await choose(page, "Boards", "4 by 4");
    await main(page).toMatch(/The board is 4 by 4/);
    await write(page, WRONG_END);
    await page.keyboard.press("Control+Enter");
    await main(page).toMatch(/Graded merge\(line\).*4x4, version/s);
    await summary(page).not.toMatch(/Stale/);
    await program(page).toBe(WRONG_END);
    await expectAccessible(page);
    const { failures, mistakes } = await downloadedReport(page);
    await main(page).toContain(mistakes[0].title);
    await click(page, "Try one case");
    expect(await box(page, "Your own case").inputValue()).toBe("merge([2, 2, 2, 0])");
    const [verifier] = await Promise.all([page.context().waitForEvent("page"), click(page, "Open the failures")]);
    await summary(verifier).toContain(`Wrong answer 0 of ${failures.length} cases`);
    expect(page.requests.filter((url) => url.includes("python-"))).toEqual([]);
  });

  test("says why a program stopped, points at its line, and shows all that it printed", async () => {
    const page = await site.visit("/solve", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    await choose(page, "Language", "JavaScript");
    for (const [source, message] of [
      ["for (;;);", /Time limit.*still running/],
      ["const again = () => again(); again()", /stack/],
      ["const all = []; for (;;) all.push(new Array(1e6).fill(0))", /Memory limit/],
      ["let quiet;", /Your output is empty/],
      ["fetch('/api/v1/health')", /needs fetch/],
      [`${RIGHT_JS}for (let i = 0; i < 900; i++) console.error("again")`, /Right.*(again\n){900}/s],
    ])
      expect(await tryInPage(page, source)).toMatch(message);
    await box(page, "Your own case").fill("up; 4; 0 0 0 0|0 0 0 0|2 0 0 0|2 0 0 0");
    expect(await tryInPage(page)).toMatch(/Right.*Your output\s4 0 0 0\|0 0 0 0/s);
    await box(page, "Your own case").fill("UP; 4; 2 2");
    expect(await tryInPage(page)).toMatch(/Column \d+: /);

    expect(await gradeInPage(page, "let a = 1;\n\n  a.b.c;\n")).toMatch(/^Runtime error 0 of 200/);
    await textOf(page.locator(".cm-lintRange-error")).toBe("a.b.c;");
    await click(page, /^Line 3: TypeError/);
    await eventually(() => editor(page).evaluate((box) => box.matches(":focus"))).toBe(true);
    await expectAccessible(page);

    expect(await gradeInPage(page, "let quiet;")).toMatch(/^Wrong answer 0 of 200/);
    await main(page).toMatch(/print(s|ed) nothing/);
    await editor(page).press("ControlOrMeta+a");
    await page.keyboard.press("Delete");
    expect(await gradeInPage(page)).toMatch(/It was not run.*Write or paste a program/s);
    expect(await gradeInPage(page, `${RIGHT_JS}while (true) {}`)).toMatch(/^Time limit/);
    expect(await downloadedReport(page)).toMatchObject({ verdict: "time-limit", score: 80 });

    await write(page, "for (;;);");
    await click(page, "Grade");
    await summary(page).toMatch(/Running/);
    await click(page, "Stop");
    await summary(page).toMatch(/^Stopped/);
    await eventually(() => page.workers().length).toBe(0);
  });

  test("shows the mistake on a laptop's first screen, and on a short page on a phone", async () => {
    const inView = (page, locator) =>
      eventually(async () => {
        const { y, height } = await locator.boundingBox();
        return y >= 0 && y + height <= page.viewportSize().height;
      }).toBe(true);
    for (const viewport of [
      { width: 1280, height: 800 },
      { width: 360, height: 740 },
    ]) {
      const page = await site.visit("/solve", { viewport });
      await editor(page).locator(".cm-line span").first().waitFor();
      expect(await page.evaluate(() => scrollY)).toBe(0);
      await gradeInPage(page, WRONG_END);
      await inView(page, page.getByRole("status"));
      await inView(page, page.getByRole("region", { name: "Diagnosis" }));
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(2200);
    }
  });

  test("keeps the old result in view while a check runs, but stale and not to be downloaded", async () => {
    const page = await site.visit("/solve");
    await gradeInPage(page, WRONG_END);
    await write(page, "let at = 0;\nwhile (at < 4) {\n  at * 2;\n}");
    await click(page, "Grade");
    await summary(page).toMatch(/Running.*time ran out at line [234]/s);
    expect(await page.locator(".stale").getByRole("button", { name: "Download report" }).isDisabled()).toBe(true);
    await click(page, "Stop");
  });

  test("shows the line of a function's endless loop while the grading goes on", async () => {
    const page = await site.visit("/solve");
    await write(page, JS_LINE.replace("{\n", "{\n  while (line[0] === 1024) line.length;\n"));
    await click(page, "Grade");
    await summary(page).toMatch(/Running.*time ran out at line 2/s);
    await textOf(page.locator(".cm-lintRange-error")).toMatch(/^while/);
    await click(page, "Stop");
  });

  test("tries a call, and gives a function a call to start with", async () => {
    const page = await site.visit("/solve");
    expect(await tryInPage(page, WRONG_END)).toMatch(/Right.*Your result\s\[32, 8, 0, 0\]/s);
    expect(await box(page, "Your own case").inputValue()).toBe("merge([16, 0, 16, 8])");
    for (const [call, told] of [
      ["merge([2, 2, 2, 0])", /Not right.*Expected\s\[4, 2, 0, 0\].*Your result\s\[2, 4, 0, 0\]/s],
      ["merge([2, 2, 2]); merge([4, 4]);", /Right.*Your result\s\[8, 0\]/s],
      ["slide([2, 2])", /Write a call such as merge\(\[/],
    ]) {
      await box(page, "Your own case").fill(call);
      await box(page, "Your own case").press("Enter");
      await textOf(page.getByRole("region", { name: "Try one case" })).toMatch(told);
    }
  });

  test("has a hint for a merge that is pasted above the starter, or out of its class", async () => {
    const page = await site.visit("/solve");
    const starter = startersOf({}).find(({ language }) => language === "javascript").source;
    await choose(page, "Language", "JavaScript");
    await gradeInPage(page, `${JS_LINE}\n${starter}`);
    await main(page).toMatch(/merge\(line\) merges tiles, but slide never calls it/);
    await gradeInPage(page, JS_LINE.replace("function merge", "  merge"));
    await main(page).toMatch(/merge is written as a method/);
  });

  test("gives no score for what the sandbox lacks", async () => {
    const page = await site.visit("/solve");
    expect(await gradeInPage(page, `require("child_process");\n${RIGHT_JS}`)).toMatch(/^Not graded.*child_process/s);
  });

  test("says how to get a class, one of two functions or a 4 by 4 game graded", async () => {
    const page = await site.visit("/solve");
    await gradeInPage(page, "class Game {\n  moveLeft() {}\n}\nconst game = new Game();");
    await main(page).toMatch(/moveLeft.*Add a function move\(board, direction\)/s);
    await gradeInPage(page, JS_LINE + JS_LINE.replace("merge", "slide"));
    await main(page).toMatch(/could be merge\(line\) or slide\(line\).*Keep the one/s);
    await gradeInPage(page, JS_LINE.replace("line.map", "[0, 0, 0, 0].map"));
    await click(page, "Use only 4 by 4 boards");
    await summary(page).toMatch(/^Accepted 200 of 200/);
  });

  test("shows the way for another language, and runs nothing", async () => {
    const page = await site.visit("/solve");
    await choose(page, "Boards", "4 by 4");
    const java = "public class Main {\n  public static void main(String[] args) {}\n}";
    expect(await gradeInPage(page, java)).toMatch(/Java does not run/);
    await main(page).toMatch(/slide2048 grade --suite 4x4 Main\.java.*Practice/s);
    await expectAccessible(page);
    expect(engineFiles(page)).toEqual([]);
  });

  test("says so when a download fails, and can try again", async () => {
    const page = await site.visit("/solve");
    await write(page, RIGHT_JS);
    await page.route("**/*.wasm", (route) => route.fulfill({ status: 204 }), { times: 1 });
    expect(await gradeInPage(page)).toMatch(/not run/);
    expect(await gradeInPage(page)).toMatch(/^Accepted 200 of 200/);
  });

  test("keeps a link's program waiting, also after an edit or a reload", async () => {
    const page = await site.visit(`/solve${sample("pages-v1/link-with-program.txt").replace(/^[^#]*/, "")}`);
    await eventually(() => page.getByLabel("Language").inputValue()).toBe("javascript");
    await editor(page).locator(".cm-line span").first().waitFor();
    await expectWithinBudget(page);
    await editor(page).pressSequentially(" ");
    await page.reload();
    await summary(page).toMatch(/Not graded yet/);
    expect(engineFiles(page)).toEqual([]);
    expect(await gradeInPage(page)).toMatch(/of 200/);
    expect(engineFiles(page)).not.toEqual([]);

    await page.goto(site.url + sample("pages-v1/solve-link.txt"));
    await program(page).toBe("def merge(line):\n    return line  # später");
    expect(await page.getByRole("combobox").evaluateAll((all) => all.map(({ value }) => value))).toEqual([
      "python",
      "4x4",
    ]);
  });

  test("never loses a program", async () => {
    const page = await site.visit("/solve");
    await write(page, "def first(): pass");
    await choose(page, "Language", "JavaScript");
    await choose(page, "Boards", "4 by 4");
    await page.reload();
    await program(page).toBe("def first(): pass");
    await click(page, "Start in JavaScript");
    await program(page).toMatch(/function slide/);
    await write(page, "let second = 2;");
    const cells = [
      { cell_type: "markdown", source: "My answer" },
      { cell_type: "code", source: ["%time\n", "def merge(line): pass"] },
    ];
    await openFile(page, "mine.ipynb", JSON.stringify({ cells }));
    await program(page).toMatch(/^(#.*)?\s*def merge\(line\): pass\s*$/);
    await openFile(page, "mine.py", RIGHT_PYTHON);
    await program(page).toContain("import sys");
    await eventually(() => page.getByLabel("Language").inputValue()).toBe("python");
    await page.getByRole("button", { name: "Reset" }).dblclick();
    await write(page, "third = 3");
    const link = await copied(page, "Share link");
    await write(page, "fourth = 4");

    const other = await site.openTab(page, link.slice(site.url.length));
    await program(other).toBe("third = 3");
    await write(other, "fifth = 5");
    await page.reload();
    await program(page).toBe("fourth = 4");
    await other.close();
    await page.goto(link);
    await program(page).toBe("third = 3");

    const list = await earlierWork(page);
    for (const kept of ["def first", "let second", "27 lines of Python", "fourth", "fifth"])
      await textOf(list).toContain(kept);
    await list.getByRole("button", { name: "let second" }).click();
    await program(page).toBe("let second = 2;");
    expect(await page.getByLabel("Language").inputValue()).toBe("javascript");
  });
});
