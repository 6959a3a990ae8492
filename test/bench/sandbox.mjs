import { readFileSync, writeFileSync } from "node:fs";
import { COMMAND, inScratch, median, report, timeNode } from "./measure.mjs";
import { expectOk, peakGrowth, withWorker } from "./workerd.mjs";

const PROGRAM = "test/submissions/accepted/slide.js";
const RIGHT = readFileSync(PROGRAM, "utf8");
const HOARDER = "for (const all = []; ; ) all.push(new Array(1e5).fill(0))";
const RUNAWAYS = [
  "for (;;);",
  "for (const all = Array(1e6).fill(0); ; ) all.indexOf(2)",
  "(async () => { for (;;) await 0 })()",
  "for (;;) process.stdout.write('x')",
  "console.log('1 2|3\\n'.repeat(20000)); throw 1",
  HOARDER,
];
const NO_RATE_LIMIT = { ratelimits: {} };

async function grade(api, source) {
  const body = JSON.stringify({ source, language: "javascript" });
  const start = performance.now();
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const { verdict } = JSON.parse(await expectOk(fetch(`${api}/grade`, request)));
  if ((verdict === "accepted") !== (source === RIGHT)) throw new Error(`${verdict} for ${source}`);
  return performance.now() - start;
}

export default async function benchSandbox() {
  const [cases, program] = [inScratch("standard.txt"), inScratch("solution.js")];
  timeNode([COMMAND, "suite", "standard", "--seed", "a"], { output: cases });
  writeFileSync(program, RIGHT);
  const node = await median(21, () => timeNode([program, cases]));
  report("node solution.js cases.txt, whole process", node, "ms");

  await withWorker(async ({ api }) => {
    await expectOk(fetch(`${api}/health`));
    report("grading it, the Worker's first time, against that", (await grade(api, RIGHT)) / node, "x");
    report("grading it, against that", (await median(21, () => grade(api, RIGHT))) / node, "x", { atMost: 3 });
    const times = [];
    for (const source of RUNAWAYS) times.push(await grade(api, source));
    report("the longest request among six runaway programs", Math.max(...times), "ms");
  }, NO_RATE_LIMIT);

  const atOnce = (api) => Promise.all(Array.from({ length: 20 }, (_, at) => grade(api, at % 2 ? RIGHT : HOARDER)));
  const inARow = async (api) => {
    for (let at = 0; at < 500; at++) await grade(api, at % 50 ? RIGHT : HOARDER);
  };
  report("peak memory, 20 at once", await peakGrowth(atOnce, NO_RATE_LIMIT), "MB", { atMost: 128 });
  report("peak memory, 500 in a row", await peakGrowth(inARow, NO_RATE_LIMIT), "MB", { atMost: 128 });
}
