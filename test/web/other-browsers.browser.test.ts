// A short visit to each page. The long tests use Chromium.
import { expect, test } from "vitest";
import { makeSuite } from "../../worker/core/index.ts";
import { zipOf } from "../support/class.ts";
import { RIGHT_JS, RIGHT_PYTHON } from "../support/grading.ts";
import { inFirefoxAndWebKit } from "../support/other-browsers.ts";
import { linkToWork } from "../support/page.ts";
import { sample } from "../support/stored.ts";
import { outputOf, WRONG } from "../support/wrong-programs.ts";

const CASES = makeSuite("judge", "a");
const STATUS = "[role=status]";

inFirefoxAndWebKit("the pages", (tab) => {
  test("the verifier compares what is pasted", async () => {
    await tab.open("/");
    await tab.click("Clear");
    await tab.paste("Test cases", "LEFT; 2; 2 2|0 4\nUP; 2; 2 0|2 4");
    await tab.paste("Actual output", "4 0|4 0\n2 4|2 0");
    await tab.text(STATUS).toMatch(/Wrong answer\s*1 of 2 cases/);
  });

  test("the verifier opens a link, and names the mistake", async () => {
    await tab.open(linkToWork({ cases: CASES, actual: outputOf(WRONG["wrong-end"], CASES) }));
    await tab.text("[aria-label=Diagnosis]").toMatch(/wrong end.*Should be/);
  });

  test("/play makes a move", async () => {
    await tab.open("/play");
    await tab.click("Start a new game");
    await tab.text().toMatch(/Undo/);
    const boardAfter = async (keys) => {
      for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
      return document.querySelector(".board").getAttribute("aria-label");
    };
    const before = await tab.evaluate(boardAfter, []);
    await expect.poll(() => tab.evaluate(boardAfter, ["ArrowLeft", "ArrowUp", "ArrowRight"])).not.toBe(before);
  });

  test("/reference lists the routes", async () => {
    await tab.open("/reference");
    await tab.text().toContain("/api/v1/verify");
  });

  test("/solve opens a link", async () => {
    await tab.open(sample("pages-v1/solve-link.txt"));
    await tab.text(".editor-text").toContain("return line  # später");
  });

  test.each([
    ["JavaScript", RIGHT_JS],
    ["Python", RIGHT_PYTHON],
  ])("/solve grades %s", async (_, source) => {
    await tab.open("/solve");
    await tab.paste("Program", source);
    await tab.click("Grade");
    await tab.text(STATUS).toMatch(/^Accepted\s+200 of 200/);
  });

  // The same for Python is in shared/isolation.browser.test.ts.
  test("a JavaScript program reaches no network and no stored work", async () => {
    const names = ["XMLHttpRequest", "WebSocket", "importScripts", "localStorage", "indexedDB", "caches"];
    const source = `console.log("found:", ${JSON.stringify(names)}.filter((name) => globalThis[name]).length);`;
    await tab.open("/solve");
    await tab.paste("Program", `${source}\nfetch("${tab.url}/api/v1/health");`);
    await tab.click("Try one case");
    await tab.click("Run");
    await tab.text("[aria-label='Try one case']").toMatch(/needs fetch/);
    await tab.paste("Program", source);
    await tab.click("Run");
    await tab.text("[aria-label='Try one case']").toContain("found: 0");
  });

  test("/class grades a zip, and has it again after a reload", async () => {
    await tab.open("/class");
    await tab.pick(0, "submissions.zip", zipOf({ "ada_1_11_a.js": RIGHT_JS, "bob_2_12_a.js": "console.log(1)" }));
    await tab.click("Grade the class");
    await tab.text(STATUS).toMatch(/^Done.*2 of 2 submissions graded.*mean 50/s);
    await tab.open("/class");
    await tab.text(STATUS).toMatch(/^Done.*2 of 2 submissions graded/s);
  });
});
