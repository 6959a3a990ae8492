// A report, the feedback that is made from it, and its formats.

export { type AnswerCell, gridIn, type Picture, type ShownExample, type WrongLine, wrongLinesOf } from "./examples.ts";
export { type Feedback, feedbackOf } from "./feedback.ts";
export { FORMAT_NAMES, FORMATS, type Format, type FormatOptions, formatReport } from "./formats.ts";
export { makeGradescope, pointsFor, VISIBILITIES, type Visibility } from "./gradescope.ts";
export { auditHeadline, makeAuditText, makeText } from "./text.ts";
export type {
  Cause,
  Example,
  Failure,
  GradedFunction,
  KeyError,
  NamedMistake,
  Report,
  RuleResult,
  SmallestLine,
  Stage,
  SuiteStamp,
} from "./types.ts";
export {
  failedSecondCheck,
  headline,
  resultInWords,
  suiteInWords,
  tallyInWords,
  VERDICT_WORDS,
  withTilesGlued,
} from "./words.ts";
