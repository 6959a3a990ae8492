// Compares an output with the right answers, line by line. Start at verify.ts.

export { type Audit, audit } from "./audit.ts";
export { CaseList, type JudgeOptions, readCaseList } from "./case-list.ts";
export { Comparison } from "./comparison.ts";
export { FORMAT_SLIPS, parseRows } from "./formatting.ts";
export { computedKey } from "./key.ts";
export { ONLY_SIDE_FOUR } from "./larger-sides.ts";
export { hashBoard, type PrintedValue, type RightValue, sumOfValue, textOfBoard } from "./line-value.ts";
export { isRefusal, type Refusal, refusalOf } from "./refusal.ts";
export { withRightStart } from "./right-start.ts";
export { isMisformatted, type Row } from "./rows.ts";
export { checkKey, explain, judge, judgeByKey, prefixOf, type VerifyRequest, verify, withNotes } from "./verify.ts";
