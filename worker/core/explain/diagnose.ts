import { CHALLENGE, DIRECTIONS, isTile, listOf, type Note, sameLine, sumOf } from "../puzzle/index.ts";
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

// Whether an output is about these cases at all. It may be of another seed, or show a game's own boards.
// Even a very wrong answer is more like its own case than like the next one. A stranger's board is not.

/** With fewer boards, chance decides too much. */
const MIN_BOARDS = 5;
/** How far above chance the likeness must be, where 0 is chance and 1 is every answer right. */
const MIN_ABOVE_CHANCE = 0.3;
/** This much likeness is enough by itself. Where the cases are all alike, chance is as high. */
const PLAIN_LIKENESS = 0.75;
/** A game adds a 2 or a 4 after the move. */
const NEW_TILE = 4;

/** From 0 to 1: the share of the answer's tiles that this case has in the same line, before or after the move. */
function likeness({ printed, rows = printed }: SeenBoard, { before, lines }: SeenBoard): number {
  // A turned board keeps its sum, and a board of exponents keeps its blanks.
  const surplus = sumOf(rows.flat()) - sumOf(before.flat());
  const hasSameBlanks = lines.every(({ right }, at) =>
    sameLine(right.map(Math.sign), printed[at]?.map(Math.sign) ?? []),
  );
  if ((surplus >= 0 && surplus <= NEW_TILE) || hasSameBlanks) return 1;
  const known = lines.flatMap(({ before, right }, at) =>
    (printed[at] ?? []).filter(Boolean).map((tile) => Number(before.includes(tile) || right.includes(tile))),
  );
  return sumOf(known) / Math.max(1, known.length);
}

/** Losing every tile, or printing what is no number, is a fault of its own. */
const hasOwnFault = ({ printed, rows = printed }: SeenBoard) =>
  !rows.flat().some(Boolean) || rows.flat().includes(Number.NaN);

function isUnrelated({ failed }: Sample, comparison: Comparison): boolean {
  const { passed, wrongCases, malformedCases } = comparison;
  const failedCount = wrongCases.length + malformedCases.length;
  const boards = passed + failedCount;
  if (boards < MIN_BOARDS || comparison.isTranscript) return false;

  const bySide = failed.toSorted((a, b) => a.lines.length - b.lines.length);
  const mean = (measure: (board: SeenBoard, at: number) => number) => sumOf(bySide.map(measure)) / bySide.length;
  const own = mean((board) => (hasOwnFault(board) ? 1 : likeness(board, board)));
  if (own >= PLAIN_LIKENESS) return false;
  const chance = mean((board, at) => likeness(board, bySide[(at + 1) % bySide.length]));
  const aboveChance = own > chance ? (own - chance) / (1 - chance) : 0;
  return passed + failedCount * aboveChance < MIN_ABOVE_CHANCE * boards;
}
