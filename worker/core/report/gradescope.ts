import { CASES_SCORE, FULL_SCORE, scoreOf } from "../grade/index.ts";
import { makeJson, sumOf } from "../puzzle/index.ts";
import { type Check, type RuleCheck, ruleChecks, verdictCheck } from "./checks.ts";
import { makeText } from "./text.ts";
import type { Report } from "./types.ts";
import { withCasesWithheld } from "./withheld.ts";

export const VISIBILITIES = ["visible", "after_due_date", "after_published", "hidden"] as const;
export type Visibility = (typeof VISIBILITIES)[number];

const WHEN_SHOWN: Record<Exclude<Visibility, "visible">, string> = {
  after_due_date: "You will see the cases and your program's log after the due date.",
  after_published: "You will see the cases and your program's log when the grades are published.",
  hidden: "Only your teacher sees the cases and your program's log.",
};

interface GradescopeOptions {
  points?: number;
  /** Of the tests. Gradescope shows the top-level output at once, so that then holds no case and no log. */
  visibility?: Visibility;
  /** From a run that had none of the cases, so that it can be shown at once. */
  compilerLog?: string;
}

/** A score out of 100, as points out of what the assignment is worth. */
export const pointsFor = (score: number, points: number): number => Math.round(score * points) / FULL_SCORE;

/** results.json. Every output is marked as text, or Gradescope would render it as HTML. */
export function makeGradescope(report: Report, options: GradescopeOptions = {}): string {
  const { points = FULL_SCORE, visibility = "visible", compilerLog } = options;
  const score = report.score ?? scoreOf(report);
  const testOf = ({ name, isPassed }: Check, output: string, earned: number, most: number) => ({
    name,
    score: pointsFor(earned, points),
    max_score: pointsFor(most, points),
    status: isPassed ? "passed" : "failed",
    output,
    output_format: "text",
    visibility,
  });
  const [verdict, rules] = [verdictCheck(report), ruleChecks(report)];
  // The rules share the part of the score that cases earn, and the verdict has the rest.
  const worthOf = ({ weight }: RuleCheck) => (CASES_SCORE * weight) / 100;
  const rulesWorth = sumOf(rules.map(worthOf));
  const isOpen = visibility === "visible";
  const tests = [
    ...rules.map((rule) =>
      testOf(rule, `${rule.summary}\n\n${rule.details}`.trimEnd(), worthOf(rule) * rule.share, worthOf(rule)),
    ),
    testOf(
      verdict,
      isOpen ? verdict.summary : verdict.details,
      Math.max(0, score - rulesWorth),
      FULL_SCORE - rulesWorth,
    ),
  ];
  const output = isOpen
    ? makeText(report)
    : `${makeText({ ...withCasesWithheld(report), log: compilerLog })}\n${WHEN_SHOWN[visibility]}\n`;
  return makeJson({ score: pointsFor(score, points), output, output_format: "text", tests });
}
