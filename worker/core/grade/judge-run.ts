// From one run of a program to a report: compare, and run again what a crash or a limit left unanswered.

import { makeCase, type Note, numeral } from "../puzzle/index.ts";
import type { Report } from "../report/index.ts";
import { worstOf } from "../report/messages/index.ts";
import {
  type CaseList,
  Comparison,
  computedKey,
  explain,
  judge,
  prefixOf,
  withNotes,
  withRightStart,
} from "../verify/index.ts";
import { type Answer, answersIn } from "./answers.ts";
import { hasPassed } from "./exam.ts";
import { type Recovery, recover } from "./recover.ts";
import type { BudgetedRunner, Fault, Run } from "./runner.ts";

/** A failing exit status stops nothing if it comes after the last answer, as from C's `void main`. */
export const isComplete = (run: Run, cases: CaseList): boolean =>
  !run.fault || (run.fault.verdict === "runtime-error" && answersIn(run, cases).every(Boolean));

export interface JudgeRunOptions {
  strict?: boolean;
  /** Our own code reads the cases and prints the answers, so the student is told nothing about input and output. */
  isFunction?: boolean;
}

export interface Judged {
  report: Report;
  /** By case, from all runs. Left empty if the program has passed, or does not compile. */
  answers: (Answer | undefined)[];
}

export async function judgeRun(
  cases: CaseList,
  run: Run,
  runner: BudgetedRunner,
  options: JudgeRunOptions,
): Promise<Judged> {
  const { strict, isFunction } = options;
  const { fault } = run;
  if (!fault || isComplete(run, cases)) {
    const comparison = new Comparison(computedKey(cases), withRightStart(run.output, cases), { strict });
    const report = withNotes(explain(cases, comparison), fault ? [lateFault(fault)] : []);
    return { report, answers: hasPassed(report) ? [] : answersIn(run, cases) };
  }

  const stopped: Note = { code: fault.verdict, message: `The program ${fault.what}.` };
  if (fault.verdict === "compile-error") {
    const report = judge(cases, prefixOf(""), {});
    return { report: { ...report, verdict: fault.verdict, failures: [], notes: [stopped] }, answers: [] };
  }
  const recovery = await recover(cases, { ...run, fault }, runner);
  const report = reportOn(cases, recovery, stopped, isFunction);
  return { report: { ...report, log: report.log || run.log }, answers: recovery.answers };
}

const lateFault = ({ what }: Fault): Note => ({
  code: "exit-status",
  message: `The program ${what}, but only after it had answered every case. That costs nothing here; other judges may fail it.`,
});

function reportOn(cases: CaseList, recovery: Recovery, stopped: Note, isFunction = false): Report {
  const { answers, faults } = recovery;
  const isHopeless = cases.count > 1 && !answers.some(Boolean);
  const culprit = isHopeless ? undefined : recovery.culprit;
  const gathered = answers.map((answer) => `${answer?.text ?? ""}\n`).join("");
  const report = judge(cases, prefixOf(gathered), { isLineForLine: true });
  const cause = culprit ? blame(culprit.index, culprit.fault) : answers.every(Boolean) ? [NO_CULPRIT] : [];
  return {
    ...report,
    verdict: worstOf(faults.map(({ verdict }) => verdict)),
    // The answers come from several runs, so their lines have no numbers.
    failures: report.failures.map((failure) => ({ ...failure, line: undefined })),
    notes: [stopped, ...(isHopeless ? [neverAnswers(faults[0], isFunction)] : [...cause, ...report.notes])],
    culprit: culprit && { case: culprit.index + 1, input: makeCase(cases.at(culprit.index)) },
    log: culprit?.log,
  };
}

const blame = (index: number, { what }: Fault): Note[] => [
  {
    code: "culprit",
    message: `Run on case ${numeral(index + 1)} alone, it ${what}. The other cases were run again in smaller groups, and what was answered counts.`,
  },
];

function neverAnswers({ verdict }: Fault, isFunction: boolean): Note {
  const hint =
    verdict === "runtime-error" && !isFunction ? " The cases come as a path in the first argument, and on stdin." : "";
  return {
    code: "never-answers",
    message: `It answered none of the cases that it was tried on, in groups or alone.${hint}`,
  };
}

const NO_CULPRIT: Note = {
  code: "no-culprit",
  message:
    "No one case is to blame: every case was answered, in this run or in smaller groups, and those answers count.",
};
