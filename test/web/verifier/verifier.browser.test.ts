import { exec } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { makeSuite, solve } from "../../../worker/core/index.ts";
import { CHROMIUM } from "../../support/browser.mjs";
import { ACCEPTED_ANSWERS, ANSWER, CASE, linesOf, randomCases } from "../../support/cases.ts";
import { scratch, startServe } from "../../support/command.ts";
import {
  box,
  click,
  copied,
  downloaded,
  eventually,
  expectAccessible,
  linkToWork,
  PHONE,
  pick,
  summary,
  textOf,
  useBrowser,
} from "../../support/page.ts";
import { outputOf, WRONG } from "../../support/wrong-programs.ts";

const rows = (page) => page.getByRole("listbox").getByRole("option");
const statuses = (page) =>
  eventually(async () =>
    (await page.locator("[role=option] .row-status").allInnerTexts()).map((text) => text.slice(1).trim()),
  );
const detail = (page) => page.getByRole("region", { name: "Selected row" });
const diagnosis = (page) => textOf(page.getByRole("region", { name: "Diagnosis" }));
const main = (page) => textOf(page.getByRole("main"));
const isChecked = (page) => eventually(() => page.locator(".stale").count()).toBe(0);
const run = async (command, cwd) => (await promisify(exec)(command, { cwd })).stdout;
const isInView = (locator) =>
  eventually(() =>
    locator.evaluate((element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      return top >= -1 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth;
    }),
  ).toBe(true);

describe.runIf(CHROMIUM)("the verifier", () => {
  const site = useBrowser();
  const openWith = (work, options) => site.visit(linkToWork(work), options);

  test("opens on an example, loads no tool, and clears with an undo", async () => {
    const page = await site.visit();
    await summary(page).toMatch(/Wrong answer 4 of 7/);
    await diagnosis(page).toMatch(/You merge from the wrong end.*Before.*Should be.*Yours.*Try this/s);
    await main(page).toMatch(/This is an example.*Failures only \(3, and 1 other line\)/s);
    expect(page.requests.filter((url) => /practice|audit|program|wasm|\/api\//.test(url))).toEqual([]);
    await click(page, "Clear");
    await summary(page).toMatch(/Nothing to check/);
    await click(page, "Undo");
    await summary(page).toMatch(/4 of 7/);
  });

  test.each([
    [1280, 800],
    [390, 844],
  ])("has the mistake, its tiles and the advice on a first screen of %i by %i", async (width, height) => {
    const page = await site.visit("/", { viewport: { width, height } });
    await isInView(page.getByRole("region", { name: "Diagnosis" }));
  });

  test("puts the example away for a new text, and keeps it for a small edit", async () => {
    const page = await site.visit();
    const paste = async (text) => {
      await page.evaluate((copy) => navigator.clipboard.writeText(copy), text);
      await box(page, "Test cases").press("ControlOrMeta+v");
    };
    const addSuggestions = async () => {
      await click(page, "Audit");
      await click(page, /^Add \d/);
    };
    const deleteDebugLine = async () => {
      await box(page, "Actual output").getByText("debug").click({ clickCount: 3 });
      await page.keyboard.press("Backspace");
    };
    for (const [edit, result] of [
      [() => paste(`${CASE}\n${CASE}\n`), / 2 of 2 cases solved/],
      [() => pick(page, 0, CASE), / 1 of 1 case solved/],
      [() => box(page, "Test cases").press("Enter"), /^Wrong answer 4 of 7/],
      [() => paste(`${CASE}\n`), /^Wrong answer 4 of 8/],
      [deleteDebugLine, /^Wrong answer 4 of 7/],
      [addSuggestions, / \d+ cases solved/],
    ]) {
      await summary(page).toMatch(/4 of 7/);
      await edit();
      await main(page).not.toMatch(/This is an example/);
      await isChecked(page);
      await summary(page).toMatch(result);
      await click(page, "Clear");
      await click(page, "Show an example");
    }
  });

  test("edits text by the usual keys", async () => {
    const page = await openWith({ actual: "ab\ncd" });
    await box(page, "Actual output").focus();
    for (const key of ["ControlOrMeta+End", "Backspace", "Home", "Backspace", "ArrowLeft", "Delete", "Enter", "x"])
      await page.keyboard.press(key);
    await textOf(box(page, "Actual output")).toBe("a\nxc");
  });

  test("is the same page under serve, with the same policy", async (context) => {
    const { url, stop } = await startServe();
    context.onTestFinished(stop);
    await summary(await site.open("/", { origin: url })).toMatch(/4 of 7/);
    const [node, workerd] = await Promise.all(
      [url, site.url].map(async (origin) => (await fetch(origin)).headers.get("Content-Security-Policy")),
    );
    expect(node).toBe(workerd);
    expect(node).toMatch(/^default-src 'none'/);
    expect(node).not.toMatch(/'unsafe-/);
  });

  test("solves cases as they are typed, and then checks the output", async () => {
    const page = await openWith({});
    await box(page, "Test cases").pressSequentially(CASE);
    await summary(page).toMatch(/^Nothing compared yet 1 of 1 case solved/);
    expect(await page.getByRole("status").locator(".good").count()).toBe(0);
    expect(await page.getByRole("link", { name: "Grade your code" }).getAttribute("href")).toBe("/solve");
    expect(await copied(page, "Copy answers")).toBe(`${ANSWER}\n`);
    expect(await downloaded(page, "Download answers")).toBe(`${ANSWER}\n`);
    await box(page, "Actual output").fill(ANSWER);
    await summary(page).toMatch(/Accepted 1 of 1/);
  });

  test("takes a picked or dropped file in any encoding, and refuses what is no text", async () => {
    const page = await openWith({});
    await pick(page, 0, readFileSync("test/inputs/accept/powershell-utf16.txt"));
    await summary(page).toMatch(/2 of 2 cases solved/);
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], "out.txt"));
        return transfer;
      },
      [...Buffer.from(`\ufeff${ACCEPTED_ANSWERS}`, "utf16le")],
    );
    await box(page, "Actual output").dispatchEvent("drop", { dataTransfer });
    await summary(page).toMatch(/Accepted 2 of 2/);
    await pick(page, 0, "PK\x03\x04");
    await textOf(page.getByRole("alert")).toMatch(/was not opened.*zip archive/);
    await summary(page).toMatch(/Accepted 2 of 2/);
    await pick(page, 0, Buffer.from(CASE.replaceAll(" ", "\xa0"), "latin1"));
    await summary(page).toMatch(/Wrong answer 0 of 1 case/);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("with Strict, refuses a byte order mark as the API does, and so does Audit", async () => {
    const page = await openWith({});
    await pick(page, 0, `\ufeff${CASE}`);
    await summary(page).toMatch(/1 of 1 case solved/);
    await textOf(rows(page)).toContain(ANSWER);
    await click(page, "Audit");
    const audit = textOf(page.getByRole("region", { name: "Audit" }));
    await audit.toMatch(/suggested case/);
    await page.getByLabel("Strict").check();
    await summary(page).toMatch(/^1 case cannot be read/);
    await textOf(rows(page)).toMatch(/Line 1: strict: the file must be plain UTF-8/);
    await audit.toMatch(/^Fix the underlined cases/);
    expect(await run(await copied(page, "Copy as curl"))).toMatch(/strict: the file must be plain UTF-8/);
  });

  test("counts and explains every bad line, beyond those that it underlines", async () => {
    const page = await openWith({ cases: `${CASE}\n${`${CASE.replace("8", "6")}\n`.repeat(1152)}` });
    await summary(page).toMatch(/^1,152 cases cannot be read/);
    await textOf(page.locator(".editor-issue")).toMatch(/\(and 1,151 more\)/);
    await main(page).toMatch(/Failures only \(1,152\)/);
    await page.getByRole("listbox").press("End");
    await textOf(detail(page)).toMatch(/Line 1153: 6 is no power of two/);
  });

  test.each([ANSWER, "ValueError"])(
    "underlines a bad case, which takes the line %j and holds back the verdict",
    async (line) => {
      const page = await openWith({
        cases: `${CASE}\n${CASE.replace("8", "6")}\n${CASE}`,
        actual: `${ANSWER}\n${line}\n${ANSWER}`,
      });
      await summary(page).toMatch(/^1 case cannot be read 2 of 3 .* No verdict/);
      await statuses(page).toEqual(["right", "not checked", "right"]);
      expect(await page.getByRole("region", { name: "Diagnosis" }).count()).toBe(0);
      await textOf(page.locator(".cm-lintRange-error")).toBe("6");
      await textOf(page.locator(".editor-issue")).toMatch(/Line 2: 6 is no power of two/);
      await expectAccessible(page);
    },
  );

  test("shows each line in its place, with markup as text and invisible characters named", async () => {
    const cases = linesOf(makeSuite("judge", "page")).slice(0, 5);
    const [a, , c, d, e] = linesOf(solve(cases.join("\n")).answers);
    const markup = '<img src=x onerror="document.title=1">';
    const page = await openWith({
      cases: cases.join("\n"),
      actual: [`${a}\t`, c.replace(/^\d+/, "4096"), markup, `[${d}]`, e].join("\n"),
    });
    await statuses(page).toEqual(["right", "missing", "wrong", "extra line", "format", "right"]);
    expect(await rows(page).nth(0).locator(".invisible").innerText()).toBe("TAB");
    expect(await rows(page).nth(2).locator("mark").last().innerText()).toBe("4096");
    expect(await rows(page).nth(3).innerText()).toContain(markup);

    await page.keyboard.press("n");
    await textOf(detail(page)).toMatch(/^Case 3/);
    expect(await detail(page).getByRole("img").count()).toBe(3);
    expect(await detail(page).locator(".differs").allInnerTexts()).toEqual(["4096"]);
    await page.keyboard.press("p");
    await textOf(detail(page)).toMatch(/^Case 2/);
    await page.getByLabel("Failures only").check();
    await statuses(page).toEqual(["missing", "wrong", "extra line", "format"]);
  });

  test("compares with a key alone, and confirms a right key", async () => {
    const page = await openWith({ expected: "4 0|0 0" });
    await summary(page).toMatch(/Add the actual output/);
    await box(page, "Actual output").fill("4 0|0 0");
    await summary(page).toMatch(/Accepted 1 of 1/);
    await main(page).not.toMatch(/expected output is right/);
    await box(page, "Test cases").fill("LEFT; 2; 2 2|0 0");
    await main(page).toMatch(/The expected output is right/);
  });

  test.each([
    ["2 2 0|0 0|0 0 0", "0 0"],
    ["#N/A", "#N/A"],
  ])("underlines the line %j of a key with the API's reason, whatever else is given", async (line, underlined) => {
    const work = { expected: `${ANSWER}\n${line}\n${ANSWER}`, actual: `${ANSWER}\n`.repeat(3) };
    const refusal = await fetch(`${site.url}/api/v1/verify`, { method: "POST", body: new URLSearchParams(work) });
    const [{ message }] = (await refusal.json()).issues;
    for (const [more, status] of [
      [{}, /^1 line of the expected output cannot be read No verdict/],
      [{ actual: "" }, /^1 line of the expected output cannot be read/],
      [{ cases: `${CASE}\n`.repeat(3) }, /^Accepted 3 of 3/],
    ]) {
      const page = await openWith({ ...work, ...more });
      await summary(page).toMatch(status);
      await textOf(box(page, "Expected output").locator(".cm-lintRange-error")).toBe(underlined);
      await textOf(page.locator(".editor-issue")).toBe(`Line 2: ${message}`);
    }
  });

  test("gives a wrong line of the key its line, its marked cells and a jump", async () => {
    const expected = ["Answers", ...Array(30).fill(ANSWER), ANSWER.replace(/\d+$/, "4096")].join("\n");
    const page = await openWith({ cases: `${CASE}\n`.repeat(31), expected });
    const errors = page.getByRole("region", { name: "Errors in the expected output" });
    await textOf(errors).toMatch(/wrong or missing for 1 case.*Case 31/s);
    expect(await errors.locator("mark").allInnerTexts()).toEqual(["4096", ANSWER.match(/\d+$/)[0]]);
    await expectAccessible(page);
    await click(page, "Go to line 32 of the expected output");
    await page.keyboard.insertText(ANSWER);
    await main(page).toMatch(/The expected output is right/);
  });

  test("goes to a failure from any button, to its line in the output, and to the first of a new result", async () => {
    const answers = Array(60).fill(ANSWER);
    const wrongAt = (...places) => answers.map((line, at) => (places.includes(at + 1) ? `2${line}` : line)).join("\n");
    const page = await openWith({ cases: `${CASE}\n`.repeat(60), actual: `debug\n${wrongAt(20, 50)}` });
    const selected = page.getByRole("option", { selected: true });
    await summary(page).toMatch(/58 of 60/);
    await page.getByRole("button", { name: "Open file for actual" }).focus();
    for (const [key, number] of ["n20", "n50", "p20"].map((step) => [step[0], step.slice(1)])) {
      await page.keyboard.press(key);
      await textOf(selected).toMatch(new RegExp(`^${number}\\s`));
      await isInView(selected);
    }
    await click(page, "Go to line 21 of the output");
    await isInView(box(page, "Actual output").getByText(`2${ANSWER}`).first());
    await page.keyboard.insertText(ANSWER);
    await summary(page).toMatch(/59 of 60/);
    await pick(page, 1, wrongAt(40, 55));
    await textOf(selected).toMatch(/^40\s/);
  });

  test("on a phone, shows the wrong line large after Next, and keeps the two boards in line", async () => {
    const page = await site.open("/", PHONE);
    const fontSizes = (locator) => locator.evaluateAll((all) => all.map((one) => getComputedStyle(one).fontSize));
    const smallest = async (locator) => Math.min(...(await fontSizes(locator)).map(Number.parseFloat));
    for (const side of [4, 5, 6, 10]) {
      const board = Array(side).fill(`1024 512${" 0".repeat(side - 2)}`);
      const cases = `RIGHT; ${side}; ${board.join("|")}\n`.repeat(side);
      await page.goto(site.url + linkToWork({ cases, actual: `${board.join("|")}\n`.repeat(side) }));
      await summary(page).toMatch(` 0 of ${side} `);
      await page.getByRole("button", { name: /^Next/ }).tap();
      await textOf(detail(page)).toMatch(/^Case 2.*Row 1, moved RIGHT/s);
      for (const part of await detail(page).locator("caption, td.wrong").all()) await isInView(part);
      expect(await smallest(detail(page).getByRole("cell"))).toBeGreaterThan(14);
      expect(await smallest(detail(page).locator(".tile"))).toBeGreaterThan(9);
      const [expected, actual] = await Promise.all(
        [/^Expected/, /^Actual/].map((name) => detail(page).getByRole("img", { name }).boundingBox()),
      );
      expect(expected.x === actual.x || expected.y === actual.y).toBe(true);
    }
    await expectAccessible(page);
  });

  test("on a phone, keeps the selected failure in view, also one that has no board", async () => {
    const answers = linesOf(solve(makeSuite("judge", "a")).answers);
    const actual = answers.toSpliced(35, 0, "debug").toSpliced(20, 1).join("\n");
    const page = await site.open(linkToWork({ cases: makeSuite("judge", "a"), actual }), PHONE);
    for (const remark of [/answers no case/, /has no answer/]) {
      await page.getByRole("button", { name: /^Next/ }).tap();
      await isInView(detail(page).getByText(remark));
      await isInView(page.getByRole("option", { selected: true }));
    }
  });

  test("can be worked by keyboard alone", async () => {
    const page = await site.visit();
    await summary(page).toMatch(/4 of 7/);
    const isOnList = () => page.evaluate(() => document.activeElement.role === "listbox");
    for (let presses = 0; presses < 40 && !(await isOnList()); presses++) await page.keyboard.press("Tab");
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowUp");
    await textOf(detail(page)).toMatch(/^Case 6/);
  });

  test("plays the move, unless motion is set to reduce", async () => {
    const page = await site.visit();
    await click(page, "Play the move");
    const tile = page.locator(".absorbed").first();
    const animation = () => tile.evaluate((one) => getComputedStyle(one).animationName);
    expect(await animation()).not.toBe("none");
    await page.emulateMedia({ reducedMotion: "reduce" });
    expect(await animation()).toBe("none");
  });

  test("steps through a move as it is taught", async () => {
    const page = await openWith({ cases: "DOWN; 2; 2 4|2 0" });
    await click(page, "Step through");
    for (let step = 0; step < 7; step++) await click(page, "Next step");
    expect(await detail(page).getByRole("img").getAttribute("aria-label")).toBe(
      "Transpose back. Row 1: blank, blank. Row 2: 4, 4.",
    );
    await expectAccessible(page);
  });

  test("scores practice by rule", async () => {
    const page = await site.visit();
    await click(page, "Practice");
    const offered = page.getByLabel("Suite").locator("option");
    await textOf(offered.first()).toMatch(/^thorough/);
    expect(await page.getByLabel("Suite").inputValue()).toBe("thorough");
    expect(await offered.allInnerTexts()).toContain("4x4 (200 cases)");
    await page.getByLabel("Suite").selectOption("standard");
    await page.getByLabel("Seed").fill("a1");
    await click(page, "Use these cases");
    const cases = await copied(page, "Copy cases");
    expect(cases).toBe(makeSuite("standard", "a1"));
    expect(await downloaded(page, "Download cases")).toBe(cases);
    await pick(page, 1, outputOf(WRONG["merges-through-tile"], cases));
    await summary(page).toMatch(/Score: 7\d of 100/);
    await page.getByText(/^More/).click();
    await textOf(page.getByRole("list", { name: "Score by rule" })).toMatch(/0\/21\s+A different tile/);
    await expectAccessible(page);

    await pick(page, 1, solve(cases).answers);
    await summary(page).toMatch(/Accepted 200 of 200.*Score: 100/);
    await diagnosis(page).toMatch(/Try the suite thorough/);
    await box(page, "Test cases").press("#");
    await diagnosis(page).toMatch(/no longer the cases of the practice suite standard, seed a1, so there is no score/);
    await summary(page).not.toMatch(/Score/);
  });

  test.each([
    ["the example", undefined],
    [
      "another seed's cases",
      { cases: makeSuite("judge", "old"), actual: "x", practice: { suite: "judge", seed: "old" } },
    ],
    ["one's own work", { cases: CASE, actual: ANSWER, expected: ANSWER }],
  ])("scores an output against the suite that was last handed out, over %s and a reload", async (_, work) => {
    const page = await (work ? openWith(work) : site.visit());
    await click(page, "Practice");
    await page.getByLabel("Suite").selectOption("judge");
    await page.getByLabel("Seed").fill("first/try");
    const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download cases")]);
    expect(file.suggestedFilename()).toBe("cases-judge-first_try.txt");
    await page.getByLabel("Seed").fill("new");
    const cases = await copied(page, "Copy cases");
    await page.reload();
    await main(page).toMatch(/next output is scored against judge, seed new/);
    await pick(page, 1, solve(cases).answers);
    await summary(page).toMatch(/^Accepted 40 of 40.*Score: 100.*seed new/);
    await page.reload();
    await summary(page).toMatch(/^Accepted 40 of 40.*Score: 100.*seed new/);
  });

  test("scores an output against the suite that another tab handed out, and lists the work by its seed", async () => {
    const page = await openWith({
      cases: makeSuite("judge", "old"),
      actual: "x",
      practice: { suite: "judge", seed: "old" },
    });
    await summary(page).toMatch(/seed old/);
    const other = await site.openTab(page);
    await click(other, "Practice");
    await other.getByLabel("Suite").selectOption("judge");
    await other.getByLabel("Seed").fill("new");
    const cases = await downloaded(other, "Download cases");
    await other.close();
    await main(page).toMatch(/next output is scored against judge, seed new/);
    await pick(page, 1, solve(cases).answers);
    await summary(page).toMatch(/^Accepted 40 of 40.*Score: 100.*seed new/);
    await click(page, "Earlier work");
    await textOf(page.getByRole("region", { name: "Earlier work" })).toContain("40 cases, 1 line of output, seed old");
  });

  test("leaves the practice when the user brings other cases", async () => {
    const page = await site.visit();
    await click(page, "Practice");
    await copied(page, "Copy cases");
    await pick(page, 0, CASE);
    await pick(page, 1, ANSWER);
    await summary(page).toMatch(/^Accepted 1 of 1 case passed\.$/);
  });

  test("dims the old verdict while a check runs, and lets nobody download it", async () => {
    const before = `const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = async function (message) { await window.held; postMessage.call(this, message) }`;
    const page = await site.open("/", { before });
    await summary(page).toMatch(/4 of 7/);
    await page.evaluate("void (window.held = new Promise((go) => { window.go = go }))");
    await box(page, "Actual output").press("1");
    const opacity = () => page.locator(".results").evaluate((results) => Number(getComputedStyle(results).opacity));
    await eventually(opacity).toBeLessThan(0.5);
    const button = page.getByRole("button", { name: "Download report" });
    expect(await button.isDisabled()).toBe(true);
    await page.evaluate("go()");
    await summary(page).toMatch(/3 of 7/);
    expect([await opacity(), await button.isDisabled()]).toEqual([1, false]);
  });

  test("says when a download fails", async () => {
    const page = await site.open();
    await click(page, "Download report");
    await page.context().setOffline(true);
    await click(page, /^Text$/);
    await textOf(page.getByRole("alert")).toMatch(/^report.txt could not be downloaded/);
    // The browser logs the request that failed.
    page.faults.length = 0;
  });

  test("audits the cases, and adds the suggested ones", async () => {
    const page = await openWith({ cases: CASE });
    await click(page, "Audit");
    const panel = page.getByRole("region", { name: "Audit" });
    await textOf(panel).toMatch(/^Add \d+ suggested cases/);
    expect(await panel.getByRole("row").count()).toBeLessThanOrEqual(7);
    await panel.getByText("Too few merges").click();
    await textOf(panel).toMatch(/1024 and 1024 do not merge/);
    await expectAccessible(page);
    await click(page, /^Add \d/);
    await textOf(panel).toMatch(/catch all/);
  });

  test.each([1280, 360])("keeps the first wrong tile in sight at %i px", async (width) => {
    const tiles = "128 64 32 16|256 128 64 32|512 256 128 64";
    const work = { cases: `LEFT; 4; ${tiles}|2 2 0 0`, actual: `${tiles}|2 2 0 0` };
    const page = await openWith(work, { viewport: { width, height: 800 } });
    const spare = (mark) => mark.parentElement.getBoundingClientRect().right - mark.getBoundingClientRect().right;
    expect(await rows(page).locator("mark").first().evaluate(spare)).toBeGreaterThan(0);
  });

  test("downloads the report, and copies a curl command that gives the same", async () => {
    const page = await openWith({ cases: CASE, actual: `it's $(exit 1) \x1b\n${ANSWER}` });
    await click(page, "Download report");
    const report = await downloaded(page, /^Text$/);
    expect(report).toMatch(/^Presentation error/);
    expect(await run(await copied(page, "Copy as curl"))).toBe(report);

    await pick(page, 0, `${CASE}\n`.repeat(3000));
    await summary(page).toMatch(/1 of 3,000/);
    const command = await copied(page, "Copy as curl");
    const files = {};
    for (const [, name] of command.matchAll(/=@(\S+)/g)) files[name] = await downloaded(page, `Download ${name}`);
    expect(Object.keys(files)).toEqual(["cases.txt", "actual.txt"]);
    expect(await run(command, scratch(files))).toMatch(/1 of 3,000/);
  });

  test("draws few rows of a large file, keeps it over a reload, and will not put it in a link", async () => {
    const cases = randomCases(20_000);
    const page = await openWith({});
    await pick(page, 0, cases);
    await pick(page, 1, linesOf(solve(cases).answers).toSpliced(15_000, 1).join("\n"));
    await summary(page).toMatch(/19,999 of 20,000/);
    expect(await rows(page).count()).toBeLessThan(40);
    await textOf(page.getByRole("option", { selected: true })).toMatch(/15001/);
    await click(page, "Share link");
    await textOf(page.getByRole("alert")).toMatch(/too long for a link/);
    await page.reload();
    await summary(page).toMatch(/19,999 of 20,000/);
  });

  test.each([
    ["/", /Line by line/],
    ["/reference", /POST \/api\/v1\/verify/],
  ])("%s has no axe violation and does not overflow, in light, in dark and at 360 px", async (path, text) => {
    const page = await site.visit(path);
    await main(page).toMatch(text);
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "light" });
    await page.setViewportSize({ width: 360, height: 800 });
    await expectAccessible(page);
  });
});
