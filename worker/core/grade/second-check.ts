// A program that passes a suite may still be wrong on lines that the suite lacks. So it then runs on harder cases.
import { decodeBytes, joinBytes, LF, printCase } from "../puzzle/index.ts";
import type { Report } from "../report/index.ts";
import { worstOf } from "../report/messages/index.ts";
import { type CaseList, ONLY_SIDE_FOUR } from "../verify/index.ts";
import type { Exam } from "./exam.ts";
import { isComplete, type JudgeRunOptions, judgeRun } from "./judge-run.ts";
import { type Budget, BudgetedRunner, type Run, type Runner } from "./runner.ts";
import { withSmallestFailure } from "./smallest.ts";
import { SECOND_CHECKS, type SuiteName } from "./suites/suites.ts";

/** Crowded boards may take a slow program longer than the suite did, by up to this factor. */
const SLOWDOWN = 2;
/** If they take longer still, it may spend this many times the suite's cost on smaller runs. */
const TOTAL_SLOWDOWN = 15;

/** A slow program gets more than the usual budget, since it has shown that it is fast enough for the suite. */
const budgetAfter = ({ run, total, least }: Budget, suiteCost: number): Budget => ({
  run: Math.max(run, SLOWDOWN * suiteCost),
  total: Math.max(total, TOTAL_SLOWDOWN * suiteCost),
  least: Math.max(least, suiteCost),
});

/** Parts with no more cases and no more bytes than the suite, which the program is known to cope with. */
function partsOf(cases: CaseList, suite: CaseList): CaseList[] {
  const parts: number[][] = [[]];
  let bytes = 0;
  let index = 0;
  for (const { bytes: line } of cases.printed(printCase, 1)) {
    if (parts[parts.length - 1].length === suite.count || bytes + line.length > suite.text.length) {
      parts.push([]);
      bytes = 0;
    }
    parts[parts.length - 1].push(index++);
    bytes += line.length;
  }
  return parts.map((indices) => cases.pick(indices));
}

function planFor(exam: Exam): Exam["secondCheck"] {
  const { suite } = exam;
  const cases = exam.secondCheck ? undefined : suite && SECOND_CHECKS[suite.name as SuiteName]?.(suite.seed);
  if (cases) exam.secondCheck = { cases, parts: partsOf(cases, exam.cases) };
  return exam.secondCheck;
}

/** Runs the parts in turn, until one is stopped, and joins what they printed as if it were one run. */
async function runInParts([part, ...later]: CaseList[], runner: BudgetedRunner): Promise<Run> {
  const run = await runner.run(part);
  const output = decodeBytes(run.output);
  if (later.length === 0 || !isComplete(run, part)) return { ...run, output };
  const rest = await runInParts(later, runner);
  return { ...rest, output: joinBytes([output, ...(output.at(-1) === LF ? [] : [Uint8Array.of(LF)]), rest.output]) };
}

/**
 * The suite's counts and rules stay. If the second check finds more, the verdict and the explanation are its own.
 * `cost` is that of the run on the suite.
 */
export async function withSecondCheck(
  { report, cost }: { report: Report; cost: number },
  exam: Exam,
  program: Runner,
  options: JudgeRunOptions,
): Promise<Report> {
  const plan = planFor(exam);
  if (!plan) return report;
  const { cases, parts } = plan;
  const budget = budgetAfter(program.budget, cost);
  const runner = new BudgetedRunner({ budget, run: (input, allowance) => program.run(input, allowance) });
  const run = await runInParts(parts, runner);
  const { report: second, answers } = await judgeRun(cases, run, runner, options);
  const secondCheck = { passed: second.passed, total: second.total };

  // A run was stopped, yet smaller runs answered every case rightly: the size of our run was to blame.
  const isExcused = second.passed === second.total && second.notes.some(({ code }) => code === "no-culprit");
  if (isExcused || worstOf([report.verdict, second.verdict]) === report.verdict) return { ...report, secondCheck };
  // It has passed the suite's larger boards, so a fixed side is not its fault.
  const notes = second.notes.filter((note) => note !== ONLY_SIDE_FOUR);
  return {
    ...(await withSmallestFailure({ ...second, notes }, { cases, answers }, runner)),
    passed: report.passed,
    total: report.total,
    rules: report.rules,
    secondCheck,
    // The answers come from several runs, so their lines have no numbers.
    failures: second.failures.map((failure) => ({ ...failure, line: undefined })),
  };
}
