import { diagnose } from "../explain/index.ts";
import { type Content, type Note, RULE_IDS } from "../puzzle/index.ts";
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
  return refusalOf(reading) ?? withNotes(judge(cases, output, { ...options, key }), reading.notes);
}

export const withNotes = (report: Report, notes: Note[]): Report => ({ ...report, notes: [...report.notes, ...notes] });

export function judgeByKey(
  keyBytes: Uint8Array,
  output: RightPrefix,
  options: CompareOptions & JudgeOptions,
): Report | Refusal {
  const { maxCases = Number.POSITIVE_INFINITY } = options;
  const key = readKey(keyBytes, output.bytes, maxCases);
  return isRefusal(key) ? key : withNotes(reportOf(new Comparison(key, output, options)), key.notes);
}

export function judge(cases: CaseList, output: RightPrefix, options: CompareOptions & { key?: RightPrefix }): Report {
  const report = explain(cases, new Comparison(computedKey(cases), output, options));
  if (!options.key) return report;
  const { keyErrors, notes } = checkKey(cases, options.key);
  return withNotes({ ...report, keyErrors }, notes);
}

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

export function checkKey(cases: CaseList, key: RightPrefix): Pick<Report, "keyErrors" | "notes"> {
  // A blank key is one that was left out, as an empty form field is.
  if (key.bytes.every((byte) => byte <= 0x20)) return { keyErrors: [], notes: [] };
  const asGiven = new Comparison(computedKey(cases), key);
  const cleaned = asGiven.verdict === "wrong-answer" ? cleanKey(key.bytes) : undefined;
  const { failures, passed, counts } = cleaned ? new Comparison(computedKey(cases), prefixOf(cleaned.bytes)) : asGiven;
  const { unchecked, "extra-board": extraBoards } = counts;
  const wrong = cases.count - passed - unchecked;
  return {
    keyErrors: failures.map((failure) => ({ case: failure.case, given: failure.actual, correct: failure.expected })),
    notes: wrong + extraBoards > 0 ? [outputNote("wrong-key", { wrong, extraBoards })] : [],
  };
}
