import { escapeMarkup, makeJson } from "../puzzle/index.ts";
import { type Check, ruleChecks, verdictCheck } from "./checks.ts";
import { makeGradescope } from "./gradescope.ts";
import { makeText } from "./text.ts";
import type { Report } from "./types.ts";

function makeJunit(report: Report): string {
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

const commentsOn = ({ isPassed, details }: Check) =>
  isPassed || !details ? [] : details.split("\n").map((line) => `# ${line}`.trimEnd());

const resultOf = ({ name, isPassed, summary }: Check, number: number) =>
  `${isPassed ? "ok" : "not ok"} ${number} - ${`${name} (${summary})`.replace(/[#\\]/g, "\\$&")}`;

/** Version 13, because prove 3.44 refuses 14. The feedback comes first, as comments. */
function makeTap(report: Report): string {
  const verdict = verdictCheck(report);
  const rules = ruleChecks(report);
  const lines = [
    "TAP version 13",
    `1..${rules.length + 1}`,
    ...commentsOn(verdict),
    ...rules.flatMap((rule, index) => [resultOf(rule, index + 1), ...commentsOn(rule)]),
    resultOf(verdict, rules.length + 1),
  ];
  return `${lines.join("\n")}\n`;
}

export interface FormatOptions {
  colour?: boolean;
  /** What the assignment is worth. */
  points?: number;
}

export const FORMAT_NAMES = ["json", "text", "junit", "tap", "gradescope"] as const;
export type Format = (typeof FORMAT_NAMES)[number];

export const FORMATS: Record<Format, { mediaType: string; make(report: Report, options: FormatOptions): string }> = {
  json: { mediaType: "application/json", make: makeJson },
  text: { mediaType: "text/plain; charset=utf-8", make: makeText },
  junit: { mediaType: "application/xml; charset=utf-8", make: makeJunit },
  tap: { mediaType: "text/plain; charset=utf-8", make: makeTap },
  gradescope: { mediaType: "application/json", make: makeGradescope },
};

export const formatReport = (report: Report, format: Format, options: FormatOptions = {}): string =>
  FORMATS[format].make(report, options);
