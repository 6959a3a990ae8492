import { stringify } from "csv-stringify/sync";
import type { Report } from "../../worker/core/judge/report.ts";
import { listOf, reveal } from "../../worker/core/puzzle/text.ts";
import { pointsFor } from "../../worker/core/reports/gradescope.ts";
import { makeText } from "../../worker/core/reports/text.ts";
import type { Student } from "./roster.ts";

export const NOT_GRADED = "not-graded";

/** A student's report, or the reason why there is none. */
export interface Outcome {
  student: Student;
  language?: string;
  report?: Report;
  reason?: string;
}

export const verdictOf = ({ report }: Outcome) => report?.verdict ?? NOT_GRADED;

export const flagOf = ({ student: { namesakes } }: Outcome): string =>
  namesakes.length > 0 ? reveal(`duplicate name: see also ${listOf(namesakes)}`) : "";

export function makeGradebook(outcomes: Outcome[], points: number): string {
  const rows = outcomes.map((outcome) => {
    const { student, report, language, reason } = outcome;
    return {
      student: student.name,
      verdict: verdictOf(outcome),
      score: report?.score,
      mistakes: report?.mistakes.map(({ id }) => id).join(" "),
      points: report?.score === undefined ? undefined : pointsFor(report.score, points),
      passed: report?.passed,
      total: report?.total,
      language,
      entry: student.entry,
      reason,
      flag: flagOf(outcome),
    };
  });
  return stringify(rows, { header: true, escape_formulas: true, quoted_match: /[\r\n;\t]/ });
}

export function makeFeedback({ student, report, reason = "" }: Outcome, points: number): string {
  const heading = `Feedback on ${reveal(student.entry)}`;
  if (report?.score === undefined) return `${heading}\n\nNot graded: ${reason}.\n`;
  return `${heading}: ${pointsFor(report.score, points)} of ${points} points\n\n${makeText(report)}`;
}
