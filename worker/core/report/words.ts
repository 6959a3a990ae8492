// A report's sentences, shared by the text formats and the page.
import { hasPassed } from "../grade/index.ts";
import { count, numeral } from "../puzzle/index.ts";
import type { Verdict } from "./messages/index.ts";
import type { Report, SuiteStamp } from "./types.ts";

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
const scoreInWords = ({ score }: Report): string => (score === undefined ? "" : ` Score: ${score} of 100.`);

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

const placeOf = (report: Report) => (failedSecondCheck(report) ? " in the second check" : "");

/** How far the verdict reaches, for a helper or a game. With a space before it, or empty. */
function reachInWords({ function: graded, game }: Report): string {
  if (game) return ` ${count(game.moves, "move was", "moves were")} played, up to the tile ${game.topTile}.`;
  return graded?.leftOut?.length ? ` Only ${graded.signature} was checked.` : "";
}

/** For a page, after the verdict: "53 of 200 cases passed. Score: 20 of 100." */
export const resultInWords = (report: Report, place = placeOf(report)): string =>
  `${tallyInWords(decidingTally(report))}${place}.${scoreInWords(report)}${reachInWords(report)}`;

export const headline = (report: Report): string =>
  `${VERDICT_WORDS[report.verdict]}${placeOf(report)}: ${resultInWords(report, "")}`;

/** Puts `glue` for each space within a run of tiles, such as 2 2 4 or [2, 2, 4], so that no line breaks there. */
export const withTilesGlued = (prose: string, glue: string): string => prose.replace(/(?<=\d,?) (?=\d)/g, glue);
