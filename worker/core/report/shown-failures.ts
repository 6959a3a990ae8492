// Which failures feedback shows, and how much of each.

import { type Case, count, type Grid, isIssue, isVertical, parseCase, sameLine, transpose } from "../puzzle/index.ts";
import { gridIn, type WrongLine } from "./boards.ts";
import type { Example, Failure, Report } from "./types.ts";
import { caseInWords } from "./words.ts";

const MAX_FAILURES = 3;
/** A larger board is too much to compare by eye, so only its first wrong lines are shown. */
const MAX_DRAWN_SIDE = 5;
const MAX_WRONG_LINES = 2;

/** Whole boards, or the wrong lines of a large board, or the two texts if the answer is no board of the right size. */
export type FailureView =
  | { kind: "boards"; puzzle?: Case; expected: Grid; actual: Grid }
  | { kind: "lines"; move?: string; lines: WrongLine[]; moreLines: number }
  | { kind: "texts"; expected: string; actual: string; remark?: string };

export interface ShownFailure {
  title: string;
  /** Empty when only a key was given. */
  input: string;
  view: FailureView;
}

/** The columns that differ after a move up or down, or else the rows. */
export function wrongLinesOf(puzzle: Case | undefined, right: Grid, printed: Grid): WrongLine[] {
  const isByColumn = puzzle && isVertical(puzzle.direction);
  const linesOf = (grid: Grid) => (isByColumn ? transpose(grid) : grid);
  const before = puzzle && linesOf(puzzle.grid);
  const actualLines = linesOf(printed);
  return linesOf(right)
    .map((line, at) => ({
      name: `${isByColumn ? "Column" : "Row"} ${at + 1}`,
      before: before?.[at],
      expected: line,
      actual: actualLines[at],
    }))
    .filter((line) => !sameLine(line.expected, line.actual));
}

/** A lost row or cell is hard to see in a long line of numbers. */
function sizeInWords(actual: string, side: number): string | undefined {
  if (!/^[\d |]+$/.test(actual) || !actual.includes("|")) return undefined;
  const lengths = actual.split("|").map((row) => row.match(/\d+/g)?.length ?? 0);
  if (lengths.length !== side) return `It has ${lengths.length} rows, and should have ${side}.`;
  const row = lengths.findIndex((length) => length !== side);
  return row < 0 ? undefined : `Row ${row + 1} has ${count(lengths[row], "number")}, and should have ${side}.`;
}

function viewOf({ input, expected, actual }: Omit<Example, "observed">): FailureView {
  const right = gridIn(expected);
  const printed = gridIn(actual);
  if (!right || right.length !== printed?.length)
    return { kind: "texts", expected, actual, remark: right && sizeInWords(actual, right.length) };
  const parsed = parseCase(input);
  const puzzle = isIssue(parsed) ? undefined : parsed;
  if (right.length <= MAX_DRAWN_SIDE) return { kind: "boards", puzzle, expected: right, actual: printed };

  const lines = wrongLinesOf(puzzle, right, printed);
  return {
    kind: "lines",
    move: puzzle && `${puzzle.direction} on a board of side ${right.length}`,
    lines: lines.slice(0, MAX_WRONG_LINES),
    moreLines: Math.max(0, lines.length - MAX_WRONG_LINES),
  };
}

export function showFailure(failure: Failure, report: Report): ShownFailure {
  const place = failure.line ? `, on line ${failure.line} of the output` : "";
  const title = `${caseInWords(failure.case, report)}: ${failure.status}${place}`;
  return { title, input: failure.input, view: viewOf(failure) };
}

export const sideOf = ({ expected }: Failure): number => expected.split("|").length;

/** An answer teaches more than a missing one. */
export const smallestFirst = (failures: Failure[]): Failure[] =>
  failures.toSorted(
    (a, b) => Number(!a.actual) - Number(!b.actual) || sideOf(a) - sideOf(b) || a.input.length - b.input.length,
  );

export function shownFailures(report: Report): ShownFailure[] {
  const { smallestFailure: smallest, failures } = report;
  const first = smallest
    ? [{ title: "The smallest case that fails", input: smallest.input, view: viewOf(smallest) }]
    : [];
  const others = smallestFirst(failures.filter(({ input }) => input !== smallest?.input));
  // One missing answer looks like another.
  const worthShowing = others.filter(({ actual }, at) => actual || at === 0).slice(0, MAX_FAILURES - first.length);
  return [...first, ...worthShowing.map((failure) => showFailure(failure, report))];
}
