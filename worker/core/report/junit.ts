import { escapeMarkup } from "../puzzle/index.ts";
import { ruleChecks, verdictCheck } from "./checks.ts";
import type { Report } from "./types.ts";

export function makeJunit(report: Report): string {
  const checks = [verdictCheck(report), ...ruleChecks(report)];
  const cases = checks.map(({ name, isPassed, summary, details }) => {
    const failure = `<failure type="${report.verdict}" message="${escapeMarkup(summary)}">${escapeMarkup(details)}</failure>`;
    return `    <testcase classname="slide2048" name="${escapeMarkup(name)}" time="0">${isPassed ? "" : failure}</testcase>`;
  });
  const totals = `name="slide2048" tests="${checks.length}" failures="${checks.filter(({ isPassed }) => !isPassed).length}" errors="0" time="0"`;
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...cases,
    "  </testsuite>",
    "</testsuites>",
  ];
  return `${lines.join("\n")}\n`;
}
