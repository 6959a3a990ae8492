// Grades a submission, and scores it.

export { withCause } from "./causes.ts";
export {
  CASES_SCORE,
  chooseExam,
  type Exam,
  type ExamChoice,
  FULL_SCORE,
  gradeOutput,
  hasPassed,
  ownExam,
  scoredOutput,
  scoreOf,
  suiteExam,
} from "./exam.ts";
export { gradeProgram, type ProgramOptions, reportFailedLoad } from "./program.ts";
export {
  type Budget,
  budgetOf,
  DEFAULT_TIME_LIMIT,
  endOfLog,
  type FailedRun,
  RUN_LIMITS,
  type Run,
  type Runner,
  startOfLog,
} from "./runner.ts";
export {
  DEFAULT_SUITE,
  listSuites,
  makeSuite,
  SUITE_NAMES,
  SUITES,
  type SuiteName,
  suiteList,
} from "./suites/suites.ts";
