// Compares an output with the right answers, line by line. Start at verify.ts.

export { type Audit, audit } from "./audit.ts";
export { CaseList, isRefusal, type JudgeOptions, type Refusal, readCaseList, refusalOf } from "./case-list.ts";
export { type ComparedRow, Comparison, isMisformatted } from "./comparison.ts";
export { parseRows } from "./formatting.ts";
export { computedKey, readKey } from "./key.ts";
export { hashBoard, type PrintedValue, type RightValue, sumOfValue, textOfBoard } from "./line-value.ts";
export { ONLY_SIDE_FOUR } from "./notes.ts";
export { prefixOf, withRightStart } from "./right-prefix.ts";
export {
  checkKey,
  explain,
  judge,
  judgeByKey,
  type KeyCheck,
  type VerifyRequest,
  verify,
  withKeyCheck,
  withNotes,
} from "./verify.ts";
