// The library. Whatever is exported here is public, and stays.

export { type Exam, gradeOutput, listSuites, makeSuite, ownExam, type SuiteName, suiteExam } from "./grade/index.ts";
export type { Content } from "./puzzle/index.ts";
export {
  type Case,
  type Cell,
  DIRECTIONS,
  type Direction,
  type Grid,
  type Issue,
  type IssueCode,
  isIssue,
  type Journey,
  type Move,
  makeBoard,
  makeCase,
  type Note,
  parseCase,
  type Reading,
  type ReadOptions,
  readCases,
  Solver,
  slide,
  solve,
} from "./puzzle/index.ts";
export type { Example, Failure, NamedMistake, Report, SmallestLine, Stage } from "./report/index.ts";
export { type Format, type FormatOptions, formatReport } from "./report/index.ts";
export type { Verdict } from "./report/messages/index.ts";
export { type Audit, audit, isRefusal, type Refusal, type VerifyRequest, verify } from "./verify/index.ts";
