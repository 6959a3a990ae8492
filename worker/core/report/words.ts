// A report's sentences, shared by the text formats and the page.
import { hasPassed } from "../grade/index.ts";
import { count, isIssue, isVertical, numeral, parseCase, transpose } from "../puzzle/index.ts";
import { gridIn } from "./boards.ts";
import type { Verdict } from "./messages/index.ts";
import type { Example, NamedMistake, Report, SuiteStamp } from "./types.ts";

export const VERDICT_WORDS: Record<Verdict, string> = {
  accepted: "Accepted",
  "presentation-error": "Presentation error",
  "wrong-answer": "Wrong answer",
  "time-limit": "Time limit",
  "memory-limit": "Memory limit",
  "output-limit": "Output limit",
  "runtime-error": "Runtime error",
  "compile-error": "Compile error",
};

export const tallyInWords = ({ passed, total }: Pick<Report, "passed" | "total">): string =>
  `${numeral(passed)} of ${count(total, "case")} passed`;

/** With a space before it, or empty if there is no score. */
export const scoreInWords = ({ score }: Report): string => (score === undefined ? "" : ` Score: ${score} of 100.`);

export const suiteInWords = ({ name, version, seed }: SuiteStamp): string =>
  `${name}, version ${version}${seed && `, seed ${seed}`}`;

/** The counts that the verdict rests on: the second check's if the program failed there, or else the suite's. */
export const decidingTally = (report: Report): Pick<Report, "passed" | "total"> =>
  failedSecondCheck(report) ? report.secondCheck : report;

export const failedSecondCheck = (report: Report): report is Report & Required<Pick<Report, "secondCheck">> =>
  report.secondCheck !== undefined && !hasPassed(report);

/** Empty unless it was run and passed. */
export const passedSecondCheckInWords = (report: Report): string =>
  report.secondCheck && hasPassed(report)
    ? `It also passed the second check, on ${numeral(report.secondCheck.total)} harder cases.`
    : "";

export const caseInWords = (number: number, report: Report): string =>
  `Case ${numeral(number)}${failedSecondCheck(report) ? " of the second check" : ""}`;

export function headline(report: Report): string {
  const tally = tallyInWords(decidingTally(report));
  const place = failedSecondCheck(report) ? " in the second check" : "";
  return `${VERDICT_WORDS[report.verdict]}${place}: ${tally}.${scoreInWords(report)}`;
}

export function reachInWords({ explains }: NamedMistake, report: Report): string {
  const { passed, total } = decidingTally(report);
  const failures = total - passed;
  if (explains === 0) return "Each of those cases has another fault too.";
  if (explains < failures) return `That explains ${numeral(explains)} of the ${numeral(failures)} failures.`;
  return `That explains ${failures === 1 ? "the failure" : failures === 2 ? "both failures" : `all ${numeral(failures)} failures`}.`;
}

/** "RIGHT on 0 2 2 2 should give 0 0 2 4; yours gives 0 0 4 2." Only if one row or column is the whole story. */
export function exampleInWords({ input, expected, actual, observed }: Example): string | undefined {
  const yours = observed ? "yours gives" : "yours is predicted to give";
  const parsed = parseCase(input);
  const right = gridIn(expected);
  const printed = gridIn(actual);
  if (!isIssue(parsed) && right && right.length === printed?.length) {
    const isColumn = isVertical(parsed.direction);
    const boards = [parsed.grid, right, printed].map((grid) => (isColumn ? transpose(grid) : grid));
    const used = right.flatMap((_, at) => (boards.some((lines) => lines[at].some(Boolean)) ? at : []));
    const [before, after, wrong] = boards.map((lines) => lines[used[0]]?.join(" "));
    if (used.length === 1)
      return `${parsed.direction} on ${isColumn ? "the column " : ""}${before} should give ${after}; ${yours} ${wrong}.`;
  }
  return undefined;
}
