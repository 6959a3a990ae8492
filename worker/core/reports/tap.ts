import type { Report } from "../judge/report.ts";
import { checksOf } from "./checks.ts";

/** Version 13, because prove 3.44 refuses 14. What a program printed appears only in comments. */
export function makeTap(report: Report): string {
  const checks = checksOf(report);
  const lines = checks.flatMap(({ name, isPassed, summary, details }, index) => {
    const result = `${isPassed ? "ok" : "not ok"} ${index + 1} - ${`${name} (${summary})`.replace(/[#\\]/g, "\\$&")}`;
    return [result, ...(isPassed || !details ? [] : details.split("\n").map((line) => `# ${line}`.trimEnd()))];
  });
  return `${["TAP version 13", `1..${checks.length}`, ...lines].join("\n")}\n`;
}
