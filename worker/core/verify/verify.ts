import { diagnose } from "../explain/index.ts";
import { type Content, type Note, RULE_IDS, SPACE } from "../puzzle/index.ts";
import type { Report, RuleResult } from "../report/index.ts";
import { outputNote } from "../report/messages/index.ts";
import { type CaseList, isRefusal, type JudgeOptions, type Refusal, readCaseList, refusalOf } from "./case-list.ts";
import { type CompareOptions, Comparison } from "./comparison.ts";
import { cleanKey, computedKey, readKey } from "./key.ts";
import { notesWithCases } from "./notes.ts";
import { prefixOf, type RightPrefix } from "./right-prefix.ts";

export interface VerifyRequest {
  actual: Content;
  /** The cases. With them, the computed answers are the truth. */
  input?: Content;
  /** A key. It is the truth if there are no cases, and is itself checked if there are. */
  expected?: Content;
}

/** Compares an output with the right answers, and says what is wrong with it and why. */
export function verify({ actual, input, expected }: VerifyRequest, options: JudgeOptions = {}): Report | Refusal {
  const output = prefixOf(actual);
  const key = expected === undefined ? undefined : prefixOf(expected);
  if (input === undefined) return judgeByKey(key?.bytes ?? new Uint8Array(), output, options);

  const { cases, reading } = readCaseList(input, {
    ...options,
    onAnswers(solved) {
      output.extend(solved);
      key?.extend(solved);
    },
  });
  const refusal = refusalOf(reading);
  if (refusal) return refusal;
  return withNotes(withKeyCheck(judge(cases, output, options), key && checkKey(cases, key)), reading.notes);
}

export const withNotes = (report: Report, notes: Note[]): Report => ({ ...report, notes: [...report.notes, ...notes] });

export function judgeByKey(
  keyBytes: Uint8Array,
  output: RightPrefix,
  options: CompareOptions & JudgeOptions,
): Report | Refusal {
  const key = readKey(keyBytes, output.bytes, options.maxCases);
  return isRefusal(key) ? key : withNotes(reportOf(new Comparison(key, output, options)), key.notes);
}

export const judge = (cases: CaseList, output: RightPrefix, options: CompareOptions): Report =>
  explain(cases, new Comparison(computedKey(cases), output, options));

/** The whole report on a comparison with computed answers. */
export function explain(cases: CaseList, comparison: Comparison): Report {
  const report = reportOf(comparison);
  const { notes, ...diagnosis } = diagnose(cases, comparison);
  const failures = report.failures.map((failure) => ({ ...failure, rule: cases.ruleAt(failure.case - 1) }));
  return withNotes({ ...report, rules: tallyRules(cases, comparison.isPassed), ...diagnosis, failures }, [
    ...notesWithCases(cases, comparison),
    ...notes,
  ]);
}

function reportOf({ verdict, passed, key, failures, extraLines, notes }: Comparison): Report {
  return { verdict, passed, total: key.count, rules: [], mistakes: [], failures, extraLines, keyErrors: [], notes };
}

function tallyRules(cases: CaseList, isPassed: Uint8Array): RuleResult[] {
  const results = RULE_IDS.map((id) => ({ id, passed: 0, total: 0 }));
  for (let index = 0; index < cases.count; index++) {
    const result = results[RULE_IDS.indexOf(cases.ruleAt(index))];
    result.total++;
    result.passed += isPassed[index];
  }
  return results.filter(({ total }) => total > 0);
}

export type KeyCheck = Pick<Report, "keyErrors" | "isKeyRight" | "notes">;

export const withKeyCheck = (report: Report, check?: KeyCheck): Report =>
  check ? { ...report, ...check, notes: [...report.notes, ...check.notes] } : report;

/** Holds a key against the computed answers, as if it were an output. */
export function checkKey(cases: CaseList, key: RightPrefix): KeyCheck {
  // A blank key is one that was left out, as an empty form field is.
  if (key.bytes.every((byte) => byte <= SPACE)) return { keyErrors: [], notes: [] };
  const asGiven = new Comparison(computedKey(cases), key);
  const cleaned = asGiven.verdict === "accepted" ? undefined : cleanKey(key.bytes);
  const { failures, passed, counts, extraLines } = cleaned
    ? new Comparison(computedKey(cases), prefixOf(cleaned.bytes))
    : asGiven;
  const keyErrors = failures.map(({ line = 0, ...failure }) => ({
    case: failure.case,
    given: cleaned?.badLines.get(line) ?? failure.actual,
    correct: failure.expected,
    line: line || undefined,
    cells: failure.cells,
    problem: cleaned?.issues.find((issue) => issue.line === line)?.message,
  }));
  const wrong = cases.count - passed;
  // A key that could not be cleaned may be a program's output, with prompts between its boards.
  const extra = counts["extra-board"] + (cleaned ? counts.extra : 0);
  const isKeyRight = wrong + extra === 0;
  const firstExtra = cleaned && extraLines.at(0)?.line;
  return { keyErrors, isKeyRight, notes: isKeyRight ? [] : [outputNote("wrong-key", { wrong, extra, firstExtra })] };
}
