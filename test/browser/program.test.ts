import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../support/browser.mjs";
import { CASE } from "../support/cases.ts";
import { RIGHT_JS } from "../support/grading.ts";
import { box, click, expectAccessible, linkTo, summary, textOf, useBrowser } from "../support/page.ts";

const panel = (page) => textOf(page.getByRole("region", { name: "Program" }));
const sandboxFiles = (page) => page.requests.filter((url) => /wasm|program-worker/.test(url));

describe.runIf(CHROMIUM)("output from a program", () => {
  const site = useBrowser();

  test("follows the program as it is typed, and says why it stopped", async () => {
    const page = await site.open();
    await click(page, "From a program");
    for (const [program, message] of [
      ["for (;;);", /still running/],
      ["const again = () => again(); again()", /stack/],
      ["", /Paste a program/],
      ["let quiet;", /printed nothing/],
      ["fetch('/api/v1/health')", /needs fetch/],
    ]) {
      await box(page, "Program").fill(program);
      await panel(page).toMatch(message);
    }
    await summary(page).toMatch(/^Runtime error 0 of 7/);
    await box(page, "Program").fill(`${RIGHT_JS}console.error("done")`);
    await summary(page).toMatch(/Accepted 7 of 7/);
    await box(page, "Test cases").fill(CASE.toLowerCase());
    await summary(page).toMatch(/Accepted 1 of 1/);
    await expectAccessible(page);
    for (const button of ["Practice", "Use these cases", "From a program"]) await click(page, button);
    await summary(page).toMatch(/Accepted 200 of 200.*Score: 100/);
  });

  test("from a link waits to be told, also after an edit or a reload", async () => {
    const page = await site.open(linkTo(JSON.stringify({ cases: CASE, program: RIGHT_JS })));
    await box(page, "Program").pressSequentially(" ");
    await panel(page).toMatch(/has not been run/);
    await page.reload();
    await panel(page).toMatch(/has not been run/);
    await summary(page).toMatch(/1 of 1 case solved/);
    expect(sandboxFiles(page)).toEqual([]);
    await click(page, "Run the program");
    await summary(page).toMatch(/Accepted 1 of 1/);
    expect(sandboxFiles(page)).not.toEqual([]);
  });
});
