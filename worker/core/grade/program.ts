// The steps of grading a program, shared by the command, the edge and the browser.

import type { Report } from "../report/index.ts";
import { withNotes } from "../verify/index.ts";
import { findCause, withCause } from "./causes.ts";
import { type Exam, hasPassed, scored } from "./exam.ts";
import { type JudgeRunOptions, judgeRun } from "./judge-run.ts";
import { BudgetedRunner, type Runner } from "./runner.ts";
import { withSecondCheck } from "./second-check.ts";
import { withSmallestFailure } from "./smallest.ts";

export interface GradeOptions extends JudgeRunOptions {
  /** On unless false. */
  secondCheck?: boolean;
}

export async function gradeProgram(exam: Exam, program: Runner, options: GradeOptions = {}): Promise<Report> {
  const { cases } = exam;
  const { secondCheck = true, isFunction } = options;
  const runner = new BudgetedRunner(program);
  const run = await runner.run(cases);
  let { report, answers } = await judgeRun(cases, run, runner, options);

  if (hasPassed(report)) {
    if (secondCheck) report = await withSecondCheck({ report, cost: run.cost }, exam, program, options);
  } else {
    const cause = !isFunction && (await findCause({ run, report, answers, hints: program.hints ?? {} }, runner));
    report = cause ? withCause(report, cause) : await withSmallestFailure(report, { cases, answers }, runner);
  }

  const notes = report.verdict === "accepted" ? [] : (run.notes ?? []);
  return scored(withNotes({ ...report, log: report.log || run.log || undefined }, notes), exam);
}
