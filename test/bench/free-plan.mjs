// The CPU that workerd spends on a request, beside the Free plan's 10 ms.
import { readFileSync } from "node:fs";
import { makeSuite, solve } from "../../dist/library/index.js";
import { casesFile, median, report } from "./measure.mjs";
import { expectOk, form, PLAIN, withWorker } from "./workerd.mjs";

/** What a program prints if it takes RIGHT for LEFT. */
const wrongAnswers = (cases) => solve(cases.replaceAll("RIGHT", "LEFT")).answers;

export default async function benchFreePlan() {
  const [few, many] = [40, 2000].map((count) => readFileSync(casesFile(count), "utf8"));
  const standard = makeSuite("standard", "a");
  const requests = [
    ["verify 2,000 right answers", "verify", form({ input: many, actual: solve(many).answers })],
    ["verify 40 answers, with a mistake to name", "verify", form({ input: few, actual: wrongAnswers(few) })],
    ["the standard suite", "suites/standard?seed=a"],
    ["grade a right output on it", "grade?seed=a", form({ output: solve(standard).answers })],
    ["grade an output with a mistake to name", "grade?seed=a", form({ output: wrongAnswers(standard) })],
    ["audit 40 cases", "audit", form({ input: few })],
    ["the exhaustive suite", "suites/exhaustive?seed=a"],
  ];
  await withWorker(
    async ({ api, cpuMs }) => {
      const cpuFor = (route, init) =>
        median(31, async () => {
          const before = cpuMs();
          await expectOk(fetch(`${api}/${route}`, { ...init, headers: PLAIN }));
          return cpuMs() - before;
        });
      const sliding = await cpuFor("slide", { method: "POST", body: readFileSync(casesFile(10_000)) });
      report("cases that slide in 10 ms", (10 / sliding) * 10_000, "cases");
      for (const [name, route, init] of requests) report(name, await cpuFor(route, init), "ms");
    },
    { ratelimits: {} },
  );
}
