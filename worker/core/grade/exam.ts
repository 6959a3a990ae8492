import { type Content, drawSeed, type Entropy, type Note, type RuleId, sumOf } from "../puzzle/index.ts";
import type { Report, SuiteStamp } from "../report/index.ts";
import { suiteNote } from "../report/messages/index.ts";
import {
  type CaseList,
  type JudgeOptions,
  judge,
  type Refusal,
  readCaseList,
  refusalOf,
  withNotes,
  withRightStart,
} from "../verify/index.ts";
import { DEFAULT_SUITE, SECOND_CHECKS, SUITES, type SuiteName, suiteList } from "./suites/suites.ts";

/** What is graded against: a suite with its seed, or a teacher's own cases. */
export interface Exam {
  cases: CaseList;
  suite?: SuiteStamp;
  weights?: Record<RuleId, number>;
  notes: Note[];
  /** Its cases, and those of each run. They are made when first needed, and then serve a whole class. */
  secondCheck?: { cases: CaseList; parts: CaseList[] };
}

export const FULL_SCORE = 100;
const PRESENTATION_SCORE = 95;
/** The most for any other verdict, so that no logic mistake earns an A. */
export const CASES_SCORE = 80;

/** Whether it scores more than its cases alone can earn. */
export const hasPassed = ({ verdict }: Report): boolean => verdict === "accepted" || verdict === "presentation-error";

export function suiteExam(name: SuiteName, seed: string, seedSource: SuiteStamp["seedSource"] = "given"): Exam {
  const { version, weights } = SUITES[name];
  return { cases: suiteList(name, seed), suite: { name, version, seed, seedSource }, weights, notes: [] };
}

export function ownExam(input: Content, options: JudgeOptions = {}): Exam | Refusal {
  const { cases, reading } = readCaseList(input, options);
  return refusalOf(reading) ?? { cases, notes: reading.notes };
}

export interface ExamChoice {
  suite?: SuiteName;
  seed?: string;
  input?: Content;
}

/**
 * The exam that a user's options ask for, or in words why they make none.
 * Give `entropy` when a program is to be run: only then can a missing seed be drawn.
 */
export function chooseExam(
  { suite, seed, input }: ExamChoice,
  options: JudgeOptions,
  entropy?: Entropy,
): Exam | Refusal | string {
  if (input !== undefined)
    return suite === undefined && seed === undefined
      ? ownExam(input, options)
      : "your own input takes the place of a suite and a seed: give one or the other";
  const name = suite ?? DEFAULT_SUITE;
  if (seed !== undefined || !SUITES[name].seeded) return suiteExam(name, seed ?? "");
  return entropy
    ? suiteExam(name, drawSeed(entropy), "drawn")
    : "grading an output needs the seed that its cases came from";
}

export const gradeOutput = (exam: Exam, output: Content, { strict }: { strict?: boolean } = {}): Report =>
  scoredOutput(judge(exam.cases, withRightStart(output, exam.cases), { strict }), exam);

/** An output cannot be run again, so in place of a second check it gets a note. */
export function scoredOutput(report: Report, exam: Exam): Report {
  const name = exam.suite?.name ?? "";
  const notes = hasPassed(report) && name in SECOND_CHECKS ? [suiteNote("no-second-check", { suite: name })] : [];
  return scored(withNotes(report, notes), exam);
}

export function scoreOf({ verdict, passed, total, rules }: Report): number {
  if (verdict === "accepted") return FULL_SCORE;
  if (verdict === "presentation-error") return PRESENTATION_SCORE;
  const weighted = rules.map(({ weight, ...rule }) => ((weight ?? 0) * rule.passed) / rule.total / 100);
  const share = rules[0]?.weight === undefined ? passed / total : sumOf(weighted);
  // The nudge keeps a score that is exactly whole from being rounded down by floating point.
  return Math.floor(CASES_SCORE * share + 1e-9);
}

export function scored(report: Report, { suite, weights, notes }: Exam): Report {
  const { verdict, passed, total, ...rest } = withNotes(report, notes);
  const rules = report.rules.map((rule) => ({ ...rule, weight: weights?.[rule.id] ?? (100 * rule.total) / total }));
  return { verdict, passed, total, score: scoreOf({ ...report, rules }), suite, ...rest, rules };
}
