// Grades one runner: runs it on the cases, runs again what a fault left unanswered, and then looks harder.
// A program that passes gets a second check. One that fails gets a cause, or its smallest failing case.
import { decodeBytes, joinBytes, LF, makeCase, printCase } from "../puzzle/index.ts";
import type { Report } from "../report/index.ts";
import { note, verdictOf, worstOf } from "../report/messages/index.ts";
import { type CaseList, explain, judge, ONLY_SIDE_FOUR, prefixOf, withNotes } from "../verify/index.ts";
import { type Answer, compareRun } from "./answers.ts";
import { findCause, withCause } from "./causes.ts";
import { type Exam, hasPassed, scored } from "./exam.ts";
import { type Recovery, recover } from "./recover.ts";
import { type Budget, BudgetedRunner, type FailedRun, type Run, type Runner } from "./runner.ts";
import { withSmallestFailure } from "./smallest.ts";
import { SECOND_CHECKS, type SuiteName } from "./suites/suites.ts";

interface ProgramOptions {
  strict?: boolean;
  /** On unless false. */
  secondCheck?: boolean;
  /** Our own code reads the cases and prints the answers, so the student is told nothing about input and output. */
  isFunction?: boolean;
}

export async function gradeProgram(exam: Exam, program: Runner, options: ProgramOptions = {}): Promise<Report> {
  const { cases } = exam;
  const { secondCheck = true, isFunction } = options;
  const runner = new BudgetedRunner(program);
  const { run, ...judged } = await runSuite(cases, runner, options);
  const { answers } = judged;
  let { report } = judged;

  if (hasPassed(report)) {
    if (secondCheck) report = await withSecondCheck({ report, cost: run.cost }, exam, program, options);
  } else {
    const cause = !isFunction && (await findCause({ run, report, answers, hints: program.hints ?? {} }, runner));
    const known = cause || report.cause;
    report = known ? withCause(report, known) : await withSmallestFailure(report, { cases, answers }, runner);
  }
  return finish(report, run, exam);
}

/** A program that only ran out of time gets a second try, since no clock can tell all of its own time from ours. */
async function runSuite(cases: CaseList, runner: BudgetedRunner, options: ProgramOptions) {
  const run = await runner.run(cases);
  const judged = await judgeRun(cases, run, runner, options);
  const { verdict, passed, total } = judged.report;
  if (verdict !== "time-limit" || passed < total) return { run, ...judged };
  const again = run.fault?.kind === "time" ? await runner.run(cases) : undefined;
  if (again && !again.fault) return { run: again, ...(await judgeRun(cases, again, runner, options)) };
  return { run, ...judged, report: withNotes(judged.report, [note("right-but-slow")]) };
}

/** A file that cannot be loaded would fail in the same way each time, so it gets no reruns. */
export function reportFailedLoad(exam: Exam, run: FailedRun): Report {
  const answers = new Array(exam.cases.count).fill(undefined);
  const recovery: Recovery = { answers, faults: [run.fault], allAnswered: false };
  return finish(reportOnFaults(exam.cases, recovery, run.log, { isFunction: true }), run, exam);
}

function finish(report: Report, run: Run, exam: Exam): Report {
  const notes = report.verdict === "accepted" ? [] : (run.notes ?? []);
  return scored(withNotes({ ...report, log: report.log || run.log || undefined }, notes), exam);
}

interface JudgedRun {
  report: Report;
  /** By case, from all runs. Left empty if the program has passed. */
  answers: (Answer | undefined)[];
  /** The run was stopped, yet every case got an answer, in that run or in smaller ones. */
  isRecovered: boolean;
}

async function judgeRun(
  cases: CaseList,
  run: Run,
  runner: BudgetedRunner,
  options: ProgramOptions,
): Promise<JudgedRun> {
  const { fault } = run;
  const compared = compareRun(run, cases, options);
  if (!fault || compared.isComplete()) {
    const explained = explain(cases, compared.comparison);
    // Boards that bear no relation to the cases have not "answered every case".
    const report = withNotes(explained, fault && !explained.cause ? [note("exit-status", { fault })] : []);
    return { report, answers: hasPassed(report) ? [] : compared.answers(), isRecovered: false };
  }
  const recovery = await recover(cases, { answers: compared.answers(), fault }, runner);
  const report = reportOnFaults(cases, recovery, run.log, options);
  return { report, answers: recovery.answers, isRecovered: recovery.allAnswered };
}

function reportOnFaults(cases: CaseList, recovery: Recovery, log: string, { isFunction }: ProgramOptions): Report {
  const { answers, faults, allAnswered } = recovery;
  const [first] = faults;
  const stopped = note(verdictOf(first), { fault: first });
  if (first.kind === "compile")
    return { ...judge(cases, prefixOf(""), {}), verdict: "compile-error", failures: [], notes: [stopped] };

  const isHopeless = cases.count > 1 && !answers.some(Boolean);
  const culprit = isHopeless ? undefined : recovery.culprit;
  const gathered = answers.map((answer) => `${answer?.text ?? ""}\n`).join("");
  const report = judge(cases, prefixOf(gathered), { isLineForLine: true, isTranscript: isFunction });
  const mayMissInput = verdictOf(first) === "runtime-error" && !isFunction;
  const search = [
    ...(culprit ? [note("culprit", { caseNumber: culprit.index + 1, fault: culprit.fault })] : []),
    ...(!culprit && allAnswered ? [note("no-culprit")] : []),
  ];
  return {
    ...withoutLineNumbers(report),
    verdict: worstOf(faults.map((fault) => verdictOf(fault))),
    notes: [stopped, ...(isHopeless ? [note("never-answers", { mayMissInput })] : [...search, ...report.notes])],
    culprit: culprit && { case: culprit.index + 1, input: makeCase(cases.at(culprit.index)) },
    log: culprit?.log || log,
  };
}

/** For answers that come from several runs. */
const withoutLineNumbers = (report: Report): Report => ({
  ...report,
  failures: report.failures.map((failure) => ({ ...failure, line: undefined })),
});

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

function secondCheckOf(exam: Exam): Exam["secondCheck"] {
  const { suite } = exam;
  const cases = exam.secondCheck ? undefined : suite && SECOND_CHECKS[suite.name as SuiteName]?.(suite.seed);
  if (cases) exam.secondCheck = { cases, parts: partsOf(cases, exam.cases) };
  return exam.secondCheck;
}

/** Runs the parts in turn, until one is stopped, and joins what they printed as if it were one run. */
async function runInParts([part, ...later]: CaseList[], runner: BudgetedRunner): Promise<Run> {
  const run = await runner.run(part);
  const output = decodeBytes(run.output);
  if (later.length === 0 || (run.fault && !compareRun(run, part).isComplete())) return { ...run, output };
  const rest = await runInParts(later, runner);
  return { ...rest, output: joinBytes([output, ...(output.at(-1) === LF ? [] : [Uint8Array.of(LF)]), rest.output]) };
}

/**
 * A program that passes a suite may still be wrong on lines that the suite lacks, so it then runs on harder cases.
 * The suite's counts and rules stay. If the second check finds more, the verdict and the explanation are its own.
 */
async function withSecondCheck(
  { report, cost }: { report: Report; cost: number },
  exam: Exam,
  program: Runner,
  options: ProgramOptions,
): Promise<Report> {
  const plan = secondCheckOf(exam);
  if (!plan) return report;
  const { cases, parts } = plan;
  const runner = new BudgetedRunner(program, budgetAfter(program.budget, cost));
  const {
    report: second,
    answers,
    isRecovered,
  } = await judgeRun(cases, await runInParts(parts, runner), runner, options);
  const secondCheck = { passed: second.passed, total: second.total };

  // If smaller runs answered every case rightly, the size of our run was to blame.
  const isExcused = isRecovered && second.passed === second.total;
  if (isExcused || worstOf([report.verdict, second.verdict]) === report.verdict) return { ...report, secondCheck };
  // It has passed the suite's larger boards, so a fixed side is not its fault.
  const notes = second.notes.filter((one) => one !== ONLY_SIDE_FOUR);
  const explained = await withSmallestFailure({ ...second, notes }, { cases, answers }, runner);
  const { passed, total, rules } = report;
  return { ...withoutLineNumbers(explained), passed, total, rules, secondCheck };
}
