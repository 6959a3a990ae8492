// Does the default grading catch every mutant of a right solution that far larger tests catch?
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { RAW_TEXT } from "../../.scripts/build/dist.mjs";
import { inScratch, report } from "./measure.mjs";
import { mutantsOf, withTicks } from "./mutants.mjs";

const SOLUTIONS = "test/bench/solutions";
const DENSE_BOARDS = 20_000;
const SEEDS = Array.from({ length: 200 }, (_, seed) => `seed ${seed}`);
/** A mutant is run on this many cases at a time, so that most are caught after little work. */
const PART = 20;
/**
 * In turns of a loop. The slowest right solution needs about a quarter of `run`. With no `total`, a mutant that fails
 * the suite is not run again to explain why. The second check sets its own.
 */
const BUDGET = { run: 1e6, total: 0, least: 4e4 };
const OUT_OF_TURNS = Symbol("out of turns");

async function loadCore() {
  const core = ["index", "grade/program", "grade/suites/suites", "puzzle/random"];
  const files = [...core.map((name) => `worker/core/${name}.ts`), "test/support/rare-faults.ts"];
  const contents = files.map((file) => `export * from "./${file}";`).join("\n");
  const outfile = inScratch("core.mjs");
  await build({ stdin: { contents, resolveDir: "." }, bundle: true, format: "esm", outfile, plugins: [RAW_TEXT] });
  return import(pathToFileURL(outfile));
}

function runnerFor(source) {
  let turnsLeft = 0;
  const tick = () => {
    if (--turnsLeft < 0) throw OUT_OF_TURNS;
  };
  const answer = new Function("tick", `${withTicks(source)}; return answer;`)(tick);
  const run = (input, allowance) => {
    turnsLeft = allowance;
    let printed = "";
    let fault;
    try {
      for (const line of input.trimEnd().split("\n")) printed += `${answer(line)}\n`;
    } catch (error) {
      fault = error === OUT_OF_TURNS ? { kind: "steps", steps: allowance } : { kind: "crash" };
    }
    return { output: Buffer.from(printed), log: "", cost: allowance - turnsLeft, fault };
  };
  return { budget: BUDGET, run };
}

/** Made apart from the suites: each board has one to three neighbouring tile values, and up to 70% blanks. */
function denseCases({ createRandom, DIRECTIONS, makeCase }) {
  const { below, pick } = createRandom("dense");
  return Array.from({ length: DENSE_BOARDS }, () => {
    const [length, values, blanks] = [4 + below(7), 1 + below(3), below(71)];
    const lowest = 1 + below(11 - values);
    const tile = () => (below(100) < blanks ? 0 : 2 ** (lowest + below(values)));
    return makeCase({ direction: pick(DIRECTIONS), grid: Array.from({ length }, () => Array.from({ length }, tile)) });
  });
}

const linesOf = (text) => text.trimEnd().split("\n");

/** A test that tells whether a program fails on these cases. */
function testOf({ solve, verify }, cases) {
  const parts = Array.from({ length: Math.ceil(cases.length / PART) }, (_, part) => {
    const input = cases.slice(PART * part, PART * (part + 1)).join("\n");
    return { input, answers: Buffer.from(solve(input).answers) };
  });
  return ({ run }) =>
    parts.some(({ input, answers }) => {
      const actual = run(input, BUDGET.run / 10).output;
      // Other bytes may still be accepted, as a trailing space is.
      return !answers.equals(actual) && verify({ input, actual }).verdict !== "accepted";
    });
}

/** Tries the wrong mutants that pass a suite on its second check, with every seed. */
function trialOf(core, suite, failsLarge) {
  const failsSuite = testOf(core, linesOf(core.makeSuite(suite, "a")));
  const secondChecks = SEEDS.map((seed) => testOf(core, linesOf(core.SECOND_CHECKS[suite](seed).text)));
  const tally = { mutants: 0, caught: 0 };
  return {
    add(runner, name) {
      if (failsSuite(runner) || !failsLarge(runner)) return;
      const caught = secondChecks.filter((fails) => fails(runner)).length;
      if (caught < SEEDS.length) console.log(`after ${suite}, caught on only ${caught} seeds: ${name}`);
      tally.mutants++;
      tally.caught += caught;
    },
    report() {
      const name = `${tally.mutants} that pass ${suite}, on ${SEEDS.length} seeds, caught by its second check`;
      report(name, tally.caught, "", { atLeast: tally.mutants * SEEDS.length });
    },
  };
}

async function benchMutants(core) {
  const large = [...denseCases(core), ...linesOf(core.makeSuite("exhaustive", "a"))];
  const ofSideFour = large.filter((line) => line.includes("; 4; "));
  const isWrong = testOf(core, large);
  const trials = [trialOf(core, "standard", isWrong), trialOf(core, "4x4", testOf(core, ofSideFour))];
  const tally = { mutants: 0, wrong: 0, bySuite: 0, caught: 0 };
  const names = readdirSync(SOLUTIONS);
  for (const name of names) {
    const solution = readFileSync(`${SOLUTIONS}/${name}`, "utf8").replace("export ", "");
    const { score } = await core.gradeProgram(core.suiteExam("standard", name), runnerFor(solution));
    if (score !== 100 || isWrong(runnerFor(solution))) throw new Error(`${name} is not a right solution`);
    for (const { source, change } of mutantsOf(solution)) {
      const [runner, seed] = [runnerFor(source), String(tally.mutants++)];
      if (!isWrong(runner)) continue;
      const { verdict, secondCheck } = await core.gradeProgram(core.suiteExam("standard", seed), runner);
      tally.wrong++;
      if (verdict === "accepted") console.log(`accepted on seed ${seed}: ${name}, ${change}`);
      else tally.caught++;
      if (!secondCheck) tally.bySuite++;
      for (const trial of trials) trial.add(runner, `${name}, ${change}`);
    }
    console.log(`${name} is done: ${tally.mutants} mutants so far`);
  }
  report(`mutants of ${names.length} right solutions`, tally.mutants, "", { atLeast: 1000 });
  report("of those, caught by exhaustive or 20,000 dense boards", tally.wrong, "");
  report("of those, caught by standard alone", tally.bySuite, "");
  report("of those, caught by the default grading", tally.caught, "", { atLeast: tally.wrong });
  for (const trial of trials) trial.report();
}

function benchRareFaults({ RARE_LINES, wrongOn, makeSuite, readCases, slide }) {
  const programs = Object.values(RARE_LINES).map(wrongOn);
  let caught = 0;
  for (const seed of SEEDS) {
    const { cases } = readCases(makeSuite("thorough", seed));
    caught += programs.filter((program) =>
      cases.some((one) => String(program(one)) !== String(slide(one).grid)),
    ).length;
  }
  const name = `${programs.length} faults of rare lines on ${SEEDS.length} seeds, caught by thorough`;
  report(name, caught, "", { atLeast: programs.length * SEEDS.length });
}

export default async function benchMutation() {
  const core = await loadCore();
  await benchMutants(core);
  benchRareFaults(core);
}
