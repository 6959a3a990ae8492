// The CPU that workerd spends on a request, beside the Free plan's 10 ms and beside an empty Worker.
import { readFileSync } from "node:fs";
import { makeSuite, solve } from "../../dist/library/index.js";
import { casesFile, median, report } from "./measure.mjs";
import { expectOk, form, PLAIN, withWorker } from "./workerd.mjs";

const NO_RATE_LIMIT = { ratelimits: {} };
/** Local workerd spends something on any request, whatever the Worker does. */
const EMPTY_WORKER = {
  modules: [{ type: "ESModule", path: "empty.js", contents: "export default { fetch: () => new Response() }" }],
  scriptPath: undefined,
};

/** What a program prints if it takes RIGHT for LEFT. */
const wrongAnswers = (cases) => solve(cases.replaceAll("RIGHT", "LEFT")).answers;

function requests() {
  const [few, some, many] = [40, 1000, 10_000].map((count) => readFileSync(casesFile(count), "utf8"));
  const [standard, exhaustive] = ["standard", "exhaustive"].map((name) => makeSuite(name, "a"));
  const grading = (output, suite = "standard") => [`grade?seed=a&suite=${suite}`, form({ output })];
  return [
    ["health", ["health"]],
    ["slide 40 cases", ["slide", { method: "POST", body: few }]],
    ["slide 1,000 cases", ["slide", { method: "POST", body: some }]],
    ["slide 10,000 cases", ["slide", { method: "POST", body: many }]],
    ["verify 40 right answers", ["verify", form({ input: few, actual: solve(few).answers })]],
    ["verify 40 wrong answers", ["verify", form({ input: few, actual: wrongAnswers(few) })]],
    ["audit 40 cases", ["audit", form({ input: few })]],
    ["get standard", ["suites/standard?seed=a"], { atMost: 4.5 }],
    ["grade a right output on standard", grading(solve(standard).answers), { atMost: 5.5 }],
    ["grade a wrong output on standard", grading(wrongAnswers(standard)), { atMost: 11 }],
    ["get exhaustive", ["suites/exhaustive?seed=a"], { atMost: 130 }],
    ["grade a right output on exhaustive", grading(solve(exhaustive).answers, "exhaustive"), { atMost: 175 }],
  ];
}

async function cpuFor({ api, cpuMs }, [route, init]) {
  const before = cpuMs();
  await expectOk(fetch(`${api}/${route}`, { ...init, headers: PLAIN }));
  return cpuMs() - before;
}

/** Local workerd starts its own routing Workers on the first call, so a page is fetched first. Ours does not run for it. */
const firstCpuFor = (request, overrides = NO_RATE_LIMIT) =>
  withWorker(async (worker) => {
    await expectOk(fetch(`${worker.url}/icon.svg`));
    return cpuFor(worker, request);
  }, overrides);

/** The two take turns, so that a slow moment of the machine costs both alike. The first half only warms them up. */
async function warmCpuFor(request, turns, worker, empty) {
  const ours = [];
  const theirs = [];
  for (let turn = 0; turn < turns; turn++) {
    ours.push(await cpuFor(worker, request));
    theirs.push(await cpuFor(empty, ["health"]));
  }
  return Promise.all([ours, theirs].map((times) => median(turns / 2, () => times.pop())));
}

export default async function benchFreePlan() {
  report("an empty Worker's first request", await median(3, () => firstCpuFor(["health"], EMPTY_WORKER)), "ms");
  await withWorker(async (empty) => {
    for (const [name, request, floor] of requests()) {
      report(`${name}: a Worker's first request`, await median(3, () => firstCpuFor(request)), "ms");
      const turns = name.includes("exhaustive") ? 12 : 80;
      const [warm, idle] = await withWorker((worker) => warmCpuFor(request, turns, worker, empty), NO_RATE_LIMIT);
      report("  once warm", warm, "ms");
      report("  against an empty Worker", warm / idle, "x", floor);
    }
  }, EMPTY_WORKER);
}
