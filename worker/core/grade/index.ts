// Grades a submission, and scores it.

export { READ_THE_CASES, withCause } from "./causes.ts";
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
export { type GradeOptions, gradeProgram } from "./program.ts";
export type { Budget, Fault, Run, Runner } from "./runner.ts";
export { budgetOf, DEFAULT_TIME_LIMIT, endOfLog, RUN_LIMITS, startOfLog } from "./runner.ts";
export {
  DEFAULT_SUITE,
  listSuites,
  makeSuite,
  SUITE_NAMES,
  SUITES,
  type SuiteName,
  suiteList,
} from "./suites/suites.ts";
