// Grades a submission, and scores it.

export { withCause } from "./causes/causes.ts";
export { READ_THE_CASES } from "./causes/evidence.ts";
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
export { type GradeOptions, gradeProgram } from "./grade-program.ts";
export { budgetOf, DEFAULT_TIME_LIMIT, RUN_LIMITS } from "./limits.ts";
export { endOfLog, startOfLog } from "./log.ts";
export type { Budget, Fault, Run, Runner } from "./runner.ts";
export {
  DEFAULT_SUITE,
  listSuites,
  makeSuite,
  SUITE_NAMES,
  SUITES,
  type SuiteName,
  suiteList,
} from "./suites/suites.ts";
