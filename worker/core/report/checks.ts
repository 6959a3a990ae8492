import { RULES } from "../puzzle/index.ts";
import { showFailure, smallestFirst } from "./examples.ts";
import { exampleLines, makeText } from "./text.ts";
import type { Report } from "./types.ts";
import { headline, tallyInWords } from "./words.ts";

/** One of the tests that a test runner expects of a report. */
export interface Check {
  name: string;
  isPassed: boolean;
  summary: string;
  details: string;
}

export interface RuleCheck extends Check {
  /** In percent. */
  weight: number;
  /** Of the rule's cases, the share that passed. */
  share: number;
}

/** Its details are the whole feedback. */
export const verdictCheck = (report: Report): Check => ({
  name: "verdict: Every answer is right, and nothing else is printed",
  isPassed: report.verdict === "accepted",
  summary: report.cause ? `${report.cause.message} ${report.cause.cure} ${headline(report)}` : headline(report),
  details: makeText(report).trimEnd(),
});

/** None if the fault is not in the logic: a list of failing rules would send the student the wrong way. */
export function ruleChecks(report: Report): RuleCheck[] {
  const failures = smallestFirst(report.failures);
  return (report.cause ? [] : report.rules).map((rule) => {
    const isPassed = rule.passed === rule.total;
    const failure = isPassed ? undefined : failures.find((one) => one.rule === rule.id);
    return {
      name: `${rule.id}: ${RULES[rule.id]}`,
      isPassed,
      summary: tallyInWords(rule),
      details: failure ? exampleLines(showFailure(failure, report)).join("\n") : "",
      weight: rule.weight ?? (100 * rule.total) / report.total,
      share: rule.passed / rule.total,
    };
  });
}
