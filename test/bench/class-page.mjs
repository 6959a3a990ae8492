import { rmSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";
import { launchBrowser } from "../support/browser.mjs";
import { COMMAND, inScratch, median, report, timeNode } from "./measure.mjs";
import { withWorker } from "./workerd.mjs";

const FUNCTION = `def merge(line):
    tiles = [tile for tile in line if tile]
    for at in range(len(tiles)):
        if at + 1 < len(tiles) and tiles[at] == tiles[at + 1]:
            tiles[at] += tiles.pop(at + 1)
    return tiles + [0] * (len(line) - len(tiles))
`;

function classOf(students) {
  const files = Array.from({ length: students }, (_, at) => [
    `s_${1000 + at}_${90_000 + at}_a.py`,
    Buffer.from(`# ${at}\n${FUNCTION}`),
  ]);
  writeFileSync(inScratch(`${students}.zip`), zipSync(Object.fromEntries(files)));
  return inScratch(`${students}.zip`);
}

/** In a new profile, so that Python's download and first start count. The browser reports no stall under 50 ms. */
async function gradeOnPage(browser, url, students) {
  const page = await browser.newPage();
  await page.goto(`${url}/class`);
  await page.evaluate(() => {
    window.longest = 50;
    new PerformanceObserver((list) => {
      window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
  });
  await page.getByLabel("Students wrote").selectOption("A function");
  await page.getByLabel("Submissions").setInputFiles(classOf(students));
  const start = performance.now();
  await page.getByRole("button", { name: "Grade the class" }).click();
  await page.getByRole("status").filter({ hasText: "Done." }).waitFor({ timeout: 1_200_000 });
  const time = performance.now() - start;
  const status = await page.getByRole("status").innerText();
  if (!status.includes(`${students} of ${students}`) || !status.includes("mean 100.0")) throw new Error(status);
  const stall = await page.evaluate(() => window.longest);
  await page.evaluate(() => Object.assign(window, { longest: 50 }));
  await page.getByLabel("Points").fill("20");
  await page.locator("th", { hasText: "Of 20" }).last().waitFor();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100))));
  const stallOfPoints = await page.evaluate(() => window.longest);
  await page.close();
  return { time, stall, stallOfPoints };
}

export default async function benchClassPage() {
  const command = await median(3, () => {
    rmSync(inScratch("page-grades"), { recursive: true, force: true });
    return timeNode([COMMAND, "class", classOf(100), "--function", "auto", "--out", inScratch("page-grades")]);
  });
  const browser = await launchBrowser();
  await withWorker(async ({ url }) => {
    const { time } = await gradeOnPage(browser, url, 100);
    report("/class, 100 right Python functions", time, "ms");
    report("against the command", time / command, "x", { atMost: 5 });
    const { stall, stallOfPoints } = await gradeOnPage(browser, url, 300);
    report("longest stall while it grades 300 (50 means none seen)", stall, "ms", { atMost: 200 });
    report("longest stall when their points change", stallOfPoints, "ms", { atMost: 300 });
  }).finally(() => browser.close());
}
