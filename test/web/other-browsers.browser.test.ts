// A short visit to each page. The long tests use Chromium.
import { test } from "vitest";
import { zipOf } from "../support/class.ts";
import { RIGHT_JS, RIGHT_PYTHON } from "../support/grading.ts";
import { inFirefoxAndWebKit } from "../support/other-browsers.ts";
import { sample } from "../support/stored.ts";

const STATUS = "[role=status]";

inFirefoxAndWebKit("the pages", (tab) => {
  test("the verifier compares what is pasted", async () => {
    await tab.open("/");
    await tab.click("Clear");
    await tab.paste("Test cases", "LEFT; 2; 2 2|0 4\nUP; 2; 2 0|2 4");
    await tab.paste("Actual output", "4 0|4 0\n2 4|2 0");
    await tab.text(STATUS).toMatch(/Wrong answer\s*1 of 2 cases/);
  });

  test("a link opens", async () => {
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

  test("/class grades a zip, and has it again after a reload", async () => {
    await tab.open("/class");
    await tab.pick(0, "submissions.zip", zipOf({ "ada_1_11_a.js": RIGHT_JS, "bob_2_12_a.js": "console.log(1)" }));
    await tab.click("Grade the class");
    await tab.text(STATUS).toMatch(/^Done.*2 of 2 submissions graded.*mean 50/s);
    await tab.open("/class");
    await tab.text(STATUS).toMatch(/^Done.*2 of 2 submissions graded/s);
  });
});
