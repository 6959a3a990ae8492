// A report, the feedback that is made from it, and its formats.

export type { WrongLine } from "./boards.ts";
export type { Section } from "./feedback.ts";
export { feedbackOf, type Log } from "./feedback.ts";
export { FORMAT_NAMES, FORMATS, type Format, type FormatOptions, formatReport } from "./formats.ts";
export { makeGradescope, pointsFor, VISIBILITIES, type Visibility } from "./gradescope.ts";
export { type ShownFailure, wrongLinesOf } from "./shown-failures.ts";
export { auditHeadline, makeAuditText, makeText, missedMistakes } from "./text.ts";
export type {
  Cause,
  Example,
  Failure,
  GradedFunction,
  NamedMistake,
  Report,
  RuleResult,
  SmallestLine,
  Stage,
  SuiteStamp,
} from "./types.ts";
export {
  decidingTally,
  failedSecondCheck,
  headline,
  scoreInWords,
  suiteInWords,
  tallyInWords,
  VERDICT_WORDS,
} from "./words.ts";
