import { type Check, ruleChecks, verdictCheck } from "./checks.ts";
import type { Report } from "./types.ts";

const commentsOn = ({ isPassed, details }: Check) =>
  isPassed || !details ? [] : details.split("\n").map((line) => `# ${line}`.trimEnd());

const resultOf = ({ name, isPassed, summary }: Check, number: number) =>
  `${isPassed ? "ok" : "not ok"} ${number} - ${`${name} (${summary})`.replace(/[#\\]/g, "\\$&")}`;

/** Version 13, because prove 3.44 refuses 14. The feedback comes first, as comments. */
export function makeTap(report: Report): string {
  const [verdict, rules] = [verdictCheck(report), ruleChecks(report)];
  const lines = [
    "TAP version 13",
    `1..${rules.length + 1}`,
    ...commentsOn(verdict),
    ...rules.flatMap((rule, index) => [resultOf(rule, index + 1), ...commentsOn(rule)]),
    resultOf(verdict, rules.length + 1),
  ];
  return `${lines.join("\n")}\n`;
}
