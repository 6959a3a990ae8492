import { CHALLENGE, DIRECTIONS, isTile, listOf, type Note, sameLine } from "../puzzle/index.ts";
import type { Report } from "../report/index.ts";
import { type NoteCode, outputNote, UNRELATED_OUTPUT } from "../report/messages/index.ts";
import type { CaseList, Comparison } from "../verify/index.ts";
import type { Finding } from "./fit.ts";
import { hasGap, type Line, tileCount } from "./line.ts";
import { Credits, nameMistakes } from "./naming.ts";
import { type Overview, overviewOf, WrongLines } from "./overview.ts";
import { directionsOf, sidesInWords, sidesOf } from "./scope.ts";
import { search } from "./search.ts";
import { isWrong, linesOf, readAnswers, type Sample, type SeenBoard, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";
import { isUnrelated } from "./unrelated.ts";

type Diagnosis = Overview & Pick<Report, "mistakes" | "notes" | "cause">;

/** Says how the wrong answers are wrong, and names the mistakes behind them: chosen on a sample, and counted on all. */
export function diagnose(cases: CaseList, comparison: Comparison): Diagnosis {
  const { wrongCases, malformedCases, isReordered, isPassed } = comparison;
  if (wrongCases.length + malformedCases.length === 0 || isReordered) return { mistakes: [], notes: [] };
  const { sample, forEachFailed } = readAnswers(cases, comparison);
  if (isUnrelated(sample, comparison)) return { mistakes: [], notes: [], cause: UNRELATED_OUTPUT };
  // Most models are ruled out by the first line that they meet, and a small one costs the least.
  const seen = linesOf(sample.failed.concat(sample.passed).sort((a, b) => a.lines.length - b.lines.length));
  const { findings, readable } = search(seen);

  const wrongLines = new WrongLines();
  const credits = new Credits(findings);
  const unexplained = new Set(sample.failed.filter(({ isMisshapen }) => !isMisshapen));
  forEachFailed((board) => {
    wrongLines.add(board);
    if (credits.add(board)) unexplained.delete(board);
  });
  return {
    mistakes: nameMistakes(findings, credits, readable, sample.isComplete),
    ...overviewOf(wrongLines, seen, sample.isComplete, cases, isPassed),
    notes: [...notesOnLargerSides(cases, comparison, seen, findings), ...looseFacts([...unexplained], sample)],
  };
}

/**
 * A program that is written for 4 by 4, and has a mistake too, fails in two ways. Most larger boards then get no
 * answer, or go wrong in a stage that side 4 never shows, or show none of the mistakes that were named there.
 */
function notesOnLargerSides(cases: CaseList, comparison: Comparison, seen: SeenLine[], findings: Finding[]): Note[] {
  const small = seen.filter(({ before }) => before.length === CHALLENGE.minSide);
  const usual = new Set(small.map(({ stage }) => stage)).add(undefined);
  if (usual.size === 1 || small.length < THRESHOLDS.linesToBeSure) return [];
  const larger = new Set(seen.map(({ board }) => board).filter(({ lines }) => lines.length > CHALLENGE.minSide));
  const isNamedOnlyThere = sidesOf(findings.flatMap(({ shown }) => shown)).at(-1) === CHALLENGE.minSide;
  const isOdd = (line: SeenLine) => (isNamedOnlyThere ? isWrong(line) : !usual.has(line.stage));
  const odd = [...larger].filter(({ lines }) => lines.some(isOdd));
  const sidesSeen = sidesOf(seen);
  const isSideUnanswered = comparison.counts.missing > cases.count / 2 && sidesSeen.at(-1) === CHALLENGE.minSide;
  const hasLarger = [...cases.sides].some((side) => side > CHALLENGE.minSide);
  const failsOtherwise = odd.length >= THRESHOLDS.linesToBeSure && odd.length > larger.size / 2;
  return failsOtherwise || (isSideUnanswered && hasLarger) ? [outputNote("also-only-side-four")] : [];
}

const sorted = (line: Line) => line.toSorted((a, b) => a - b);
const inSomeLine =
  (holds: (line: SeenLine) => boolean) =>
  ({ lines }: SeenBoard) =>
    lines.some((line) => isWrong(line) && holds(line));

const FACTS = [
  {
    code: "tiles-lost",
    holds: (board) => board.surplus < 0,
  },
  {
    code: "tiles-invented",
    holds: (board) => board.surplus > 0,
  },
  {
    code: "not-a-tile",
    holds: inSomeLine(({ stage, printed }) => stage !== "packing" && stage !== "pairing" && !printed.every(isTile)),
  },
  {
    code: "tiles-change-line",
    holds: (board) => board.lines.some(({ stage }) => stage === "sum") && board.surplus === 0,
  },
  {
    code: "order-changed",
    holds: inSomeLine(
      ({ stage, printed, right }) => stage !== "sum" && stage !== "packing" && sameLine(sorted(printed), sorted(right)),
    ),
  },
  {
    code: "pair-left",
    holds: inSomeLine(
      ({ stage, printed, right }) =>
        stage !== "sum" &&
        tileCount(printed) > tileCount(right) &&
        printed.some((tile, at) => tile !== 0 && tile === printed[at + 1]),
    ),
  },
  {
    code: "gaps-left",
    holds: inSomeLine(({ printed }) => hasGap(printed)),
  },
] as const satisfies { code: NoteCode; holds(board: SeenBoard): boolean }[];

/** Notes on the wrong answers that no mistake explains. */
function looseFacts(unexplained: SeenBoard[], { failed, passed, isComplete }: Sample): Note[] {
  if (unexplained.length === 0) return [];
  const notes = FACTS.flatMap(({ code, holds }) => {
    const times = unexplained.filter(holds).length;
    return times > 0 ? outputNote(code, { times, of: unexplained.length }) : [];
  });

  const some = unexplained.map(({ lines }) => lines[0]);
  const all = failed.concat(passed).map(({ lines }) => lines[0]);
  const directions = directionsOf(some);
  const sides = sidesOf(some);
  const where = [
    directions.length === DIRECTIONS.length
      ? "for every direction"
      : `${directions.length < directionsOf(all).length ? "only " : ""}for ${listOf(directions)}`,
    `${sides.length < sidesOf(all).length ? "only " : ""}on ${sidesInWords(sides)}`,
  ];
  const values = { answers: unexplained.length, isSample: !isComplete, where: where.join(", and ") };
  return [outputNote("unexplained", values), ...notes];
}
