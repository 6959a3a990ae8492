import { gzipSync } from "node:zlib";
import { launchBrowser } from "../support/browser.mjs";
import { baseline, casesFile, median, report } from "./measure.mjs";
import { withWorker } from "./workerd.mjs";

const showing = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** The longest that the page's main thread was busy during `act`. The browser reports nothing under 50 ms. */
async function longestStall(page, act) {
  await page.evaluate(() => {
    window.longest = 50;
    new PerformanceObserver((list) => {
      window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
  });
  await act();
  await page.waitForTimeout(1000);
  return page.evaluate(() => window.longest);
}

export default async function benchPage() {
  const { time, answers } = await baseline(100_000);
  const browser = await launchBrowser();
  await withWorker(async ({ url }) => {
    let page = await browser.newPage();
    const scripts = [];
    page.context().on("request", (request) => request.url().endsWith(".js") && scripts.push(request.url()));
    await page.goto(url);
    await showing(page, "4 of 7");
    const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await (await fetch(script)).text()).length));
    report("first load's script, gzipped, Web Worker included", sizes.reduce((a, b) => a + b) / 1000, "kB", {
      atMost: 160,
    });

    const loading = await median(3, async () => {
      await page.close();
      page = await browser.newPage();
      await page.goto(url);
      await page.getByRole("button", { name: "Clear" }).click();
      const start = performance.now();
      await page.locator("input[type=file]").nth(1).setInputFiles(answers);
      await page.locator("input[type=file]").nth(0).setInputFiles(casesFile(100_000));
      await showing(page, "100,000 of 100,000 cases passed");
      return performance.now() - start;
    });
    report("opening 100,000 cases and answers, against the baseline", loading / time, "x", { atMost: 2 });

    await page.waitForTimeout(1000);
    const typing = await longestStall(page, async () => {
      await page.getByRole("textbox", { name: "Actual output" }).focus();
      await page.keyboard.type("debug\n", { delay: 60 });
      await page.keyboard.type("more\n", { delay: 500 });
      await showing(page, "Presentation error");
    });
    report("longest stall while typing (50 means none seen)", typing, "ms", { atMost: 100 });

    const scrolling = await longestStall(page, async () => {
      for (const target of [page.getByRole("listbox"), page.locator(".editor-text").first()]) {
        await target.hover();
        for (let turn = 0; turn < 40; turn++) await page.mouse.wheel(0, turn % 2 ? 300 : 60_000);
      }
    });
    report("longest stall while scrolling (50 means none seen)", scrolling, "ms", { atMost: 100 });
  }).finally(() => browser.close());
}
