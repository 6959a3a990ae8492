// Whole games on /solve, against a function in the same place. Each time is from the click on Grade to the verdict.
import { launchBrowser } from "../support/browser.mjs";
import { pythonGame } from "../support/python-games.mjs";
import { webGame } from "../support/web-games.mjs";
import { median, report } from "./measure.mjs";
import { withWorker } from "./workerd.mjs";

const FUNCTION = `def slide_left(row):
    tiles = [tile for tile in row if tile]
    merged = []
    while tiles:
        tile = tiles.pop(0)
        merged.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
    return merged + [0] * (len(row) - len(merged))
`;

async function timeGrading(page, url, name, text) {
  await page.goto(`${url}/solve`);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
  await page.getByText(`Opened ${name}`).waitFor();
  const start = performance.now();
  await page.getByRole("button", { name: "Grade" }).click();
  const status = page.getByRole("status").filter({ hasNotText: /Downloading|Starting|Running|Not graded yet/ });
  const verdict = await status.textContent({ timeout: 120_000 });
  if (!verdict.startsWith("Accepted")) throw new Error(`${name}: ${verdict}`);
  return (performance.now() - start) / 1000;
}

export default async function benchGames() {
  const works = {
    "slide.py": FUNCTION,
    "game.py": pythonGame("terminal.py"),
    "game.html": webGame(),
  };
  const browser = await launchBrowser();
  await withWorker(async ({ url }) => {
    const seconds = {};
    for (const [name, text] of Object.entries(works))
      seconds[name] = await median(3, async () => {
        const page = await browser.newPage();
        return timeGrading(page, url, name, text).finally(() => page.close());
      });
    report("a right Python function on /solve, on a first visit", seconds["slide.py"], "s");
    report("a right Python game there, against that function", seconds["game.py"] / seconds["slide.py"], "x", {
      atMost: 10,
    });
    report("that Python game", seconds["game.py"], "s");
    report("a right web game there, against that Python game", seconds["game.html"] / seconds["game.py"], "x", {
      atMost: 1,
    });
  }).finally(() => browser.close());
}
