// Grades a student's files: finds the program in them, and runs it.

import type { Files } from "../../worker/core/files/index.ts";
import { type Budget, type Exam, gradeProgram, ownExam } from "../../worker/core/grade/index.ts";
import type { Report } from "../../worker/core/report/index.ts";
import { isRefusal, withNotes } from "../../worker/core/verify/index.ts";
import { languageOfDriver } from "../submission/driver.ts";
import { type Answered, chooseEntry } from "../submission/entry.ts";
import { noProgramIn, type Project, projectOf } from "../submission/project.ts";
import { type Submission, submissionOf } from "../submission/submission.ts";
import { UsageError } from "../usage-error.ts";
import { inScratch, runnerFor } from "./build.ts";
import { inAnyDialect } from "./dialect.ts";
import { lookAtDisk, wasDiskFullSince } from "./disk.ts";
import { gradeWithDriver } from "./grade-driver.ts";
import { gradeFunctionIn, hintAtFunction } from "./grade-function.ts";
import { notesOn } from "./isolation.ts";
import { RetryAlone, type RunOptions } from "./run-options.ts";

export interface GradedSource {
  language: string;
  report: Report;
}

function gradeSubmission(submission: Submission, exam: Exam, options: RunOptions, budget?: Partial<Budget>) {
  // With a driver, reading and printing are not the student's work.
  const isFunction = options.driver !== undefined;
  return inAnyDialect(submission, (one) =>
    inScratch(one, options, (scratch) => {
      const runner = runnerFor(one, scratch, options);
      return gradeProgram(exam, { ...runner, budget: { ...runner.budget, ...budget } }, { ...options, isFunction });
    }),
  );
}

/** From no suite, and so easy that it tells a solution from a starter, but not a good one from a better one. */
const TRIAL_TILE = "128";
const TRIAL_BOARD = `0 32 0 32|0 0 8 0|0 0 0 0|0 0 0 ${TRIAL_TILE}`;

async function tryOut(submission: Submission, options: RunOptions): Promise<Answered> {
  const exam = ownExam(`LEFT; 4; ${TRIAL_BOARD}`);
  if (isRefusal(exam)) throw new Error("the trial case is no case");
  const { passed, failures } = await gradeSubmission(submission, exam, { ...options, strict: false }, { total: 0 });
  if (passed > 0) return "right";
  if (failures[0]?.status !== "wrong") return "nothing";
  const { actual } = failures[0];
  if (actual === TRIAL_BOARD) return "unchanged";
  return actual?.includes(TRIAL_TILE) ? "wrong-move" : "unrelated";
}

async function gradeProject(project: Project, exam: Exam, options: RunOptions): Promise<GradedSource> {
  const { driver } = options;
  if (driver) {
    const report = await gradeWithDriver(project, driver, (one) => gradeSubmission(one, exam, options));
    return { language: languageOfDriver(driver).name, report };
  }
  if (project.sources.length === 0) throw noProgramIn(project.files);
  if (options.function) return gradeFunctionIn(project, options.function, exam, options);
  const { entry, notes } = await chooseEntry(project, (one) => tryOut(submissionOf(project, one), options));
  const submission = submissionOf(project, entry);
  const report = await hintAtFunction(await gradeSubmission(submission, exam, options), submission, options);
  return { language: entry.language.name, report: withNotes(report, notes) };
}

export async function gradeSource(files: Files, exam: Exam, options: RunOptions): Promise<GradedSource> {
  const project = await projectOf(files);
  const start = performance.now();
  try {
    const { language, report } = await gradeProject(project, exam, options);
    return { language, report: withNotes(report, notesOn(options.isolation)) };
  } catch (error) {
    if (error instanceof UsageError) lookAtDisk();
    throw options.isParallel && wasDiskFullSince(start) ? new RetryAlone() : error;
  }
}
