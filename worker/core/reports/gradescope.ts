import { CASES_SCORE, FULL_SCORE, scoreOf } from "../judge/grade.ts";
import type { Report } from "../judge/report.ts";
import { sumOf } from "../puzzle/board.ts";
import { makeJson } from "../puzzle/text.ts";
import { checksOf } from "./checks.ts";
import { makeText } from "./text.ts";

/** A score out of 100, as points out of what the assignment is worth. */
export const pointsFor = (score: number, points: number): number => Math.round(score * points) / FULL_SCORE;

/** results.json. Every output is marked as text, or Gradescope would render it as HTML. */
export function makeGradescope(report: Report, { points = FULL_SCORE } = {}): string {
  const score = report.score ?? scoreOf(report);
  const checks = checksOf(report);
  // The rules share the part of the score that cases earn, and the verdict has the rest.
  const verdictScore = FULL_SCORE - (CASES_SCORE * sumOf(checks.map(({ credit }) => credit?.weight ?? 0))) / 100;
  const tests = checks.map(({ name, isPassed, summary, details, credit }) => {
    const most = credit ? (CASES_SCORE * credit.weight) / 100 : verdictScore;
    const earned = credit ? most * credit.share : Math.max(0, score - (FULL_SCORE - verdictScore));
    return {
      name,
      score: pointsFor(earned, points),
      max_score: pointsFor(most, points),
      status: isPassed ? "passed" : "failed",
      output: credit && details ? `${summary}\n\n${details}` : summary,
      output_format: "text",
      visibility: "visible",
    };
  });
  return makeJson({ score: pointsFor(score, points), output: makeText(report), output_format: "text", tests });
}
