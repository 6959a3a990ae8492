// Tells from the printed boards that a line's fate depends on the other lines, for loops that no variant has.
import { CHALLENGE, type Lines, range, sameGrid, sameLine, transpose } from "../../puzzle/index.ts";
import { type Line, mergingTiles } from "../line.ts";
import { sidesOf } from "../scope.ts";
import { isWrong, type SeenBoard, type SeenLine } from "../seen.ts";
import { closeGaps } from "../steps.ts";
import { THRESHOLDS } from "../thresholds.ts";

const boardsOf = (lines: SeenLine[]) => [...new Set(lines.map(({ board }) => board))];
const isUnmoved = ({ before, printed }: SeenLine) => sameLine(before, printed);

/** Whether the work ends part of the way through a board: some lines move, but none after the first wrong one. */
export function stopsPartWay(wrong: SeenLine[]): boolean {
  if (!wrong.every(isUnmoved)) return false;
  const started = boardsOf(wrong).filter(({ lines }) => !lines.every(isUnmoved));
  const stops = (lines: SeenLine[]) => lines.slice(lines.findIndex(isWrong)).every(isUnmoved);
  return (
    started.length >= THRESHOLDS.linesForAPattern &&
    (started.every(({ lines }) => stops(lines)) || started.every(({ lines }) => stops(lines.toReversed())))
  );
}

/** The printed tiles that a line could not have made from its own. */
const strangersIn = ({ stage, before, printed }: SeenLine): Line =>
  stage === "sum" ? printed.filter((tile) => tile !== 0 && !canMake(before, tile)) : [];
const canMake = (line: Line, tile: number) => line.includes(tile) || line.includes(tile / 2);

/** Whether many lines hold tiles of other lines. A spawned 2, or 4 4 merged into 16, also gives a stranger, and must not count. */
function takesFromOtherLines(signed: SeenLine[]): boolean {
  const visited = signed.map((line) => ({ line, strangers: strangersIn(line) })).filter((one) => one.strangers.length);
  const fromBoard = visited.filter(({ line, strangers }) =>
    strangers.every((tile) => line.board.before.some((other) => canMake(other, tile))),
  );
  // A wrong sum is larger than the tiles that merged.
  const telling = fromBoard.flatMap(({ line, strangers }) =>
    strangers.filter((tile) => mergingTiles(line.before).every((own) => tile < own)),
  );
  return (
    visited.length >= THRESHOLDS.smallestShare * signed.length &&
    fromBoard.length >= THRESHOLDS.nearlyAll * visited.length &&
    new Set(telling).size >= THRESHOLDS.linesForAPattern
  );
}

/** If a line's sum changes and its board's does not, tiles have crossed from one line to another. */
function keepsBoardSums(signed: SeenLine[]): boolean {
  const boards = boardsOf(signed);
  const kept = boards.filter((board) => board.surplus === 0).length;
  return kept >= THRESHOLDS.linesForAPattern && kept >= THRESHOLDS.nearlyAll * boards.length;
}

/** Lines that are all one list, as [[0] * n] * n makes them, also hold the tiles of other lines. */
const repeatsOneLine = ({ printed }: SeenBoard) =>
  [printed, transpose(printed)].some((lines) => lines.every((line) => sameLine(line, lines[0])));
/** On larger boards alone, the cause is more likely a side that is fixed at 4. */
const failsOnSmallestSide = (signed: SeenLine[]) => sidesOf(signed)[0] <= CHALLENGE.minSide;
/** If the first line never fails, the cause is more likely something that is left over from the line before. */
const failsInFirstLine = (signed: SeenLine[]) => signed.some(({ index }) => index === 0);

export const mixesUpIndices = (signed: SeenLine[]): boolean =>
  failsOnSmallestSide(signed) &&
  failsInFirstLine(signed) &&
  !boardsOf(signed).every(repeatsOneLine) &&
  (keepsBoardSums(signed) || takesFromOtherLines(signed) || hasSwapInMerge(boardsOf(signed)));

// A merge loop in which one board[i][j] is board[j][i]. Its forms are too many to be variants, which every search and
// audit tries. So they are tried last, as the proof of a sign.

/** The places in the loop that name a cell. */
type Use = "tile" | "partner" | "sum" | "cleared";
const SWAPPED_USES: Use[][] = [["tile"], ["partner"], ["sum"], ["cleared"], ["tile", "partner"], ["sum", "cleared"]];

interface Form {
  swapped: Use[];
  /** For RIGHT and DOWN, a loop that does not turn the board swaps cells across the other diagonal. */
  isMirrored: boolean;
  /** Whether the outer loop goes over the lines, or along them. */
  isLineByLine: boolean;
}

const FORMS: Form[] = SWAPPED_USES.flatMap((swapped) =>
  [false, true].flatMap((isMirrored) => [true, false].map((isLineByLine) => ({ swapped, isMirrored, isLineByLine }))),
);

function printedBy({ swapped, isMirrored, isLineByLine }: Form, before: Lines): Lines {
  const lines = before.map(closeGaps);
  const last = lines.length - 1;
  const cellFor = (use: Use, index: number, at: number) => {
    if (!swapped.includes(use)) return [index, at];
    return isMirrored ? [last - at, last - index] : [at, index];
  };
  const read = ([index, at]: number[]) => lines[index][at];
  for (const outer of range(lines.length)) {
    for (const inner of range(lines.length)) {
      const [index, at] = isLineByLine ? [outer, inner] : [inner, outer];
      if (at === last || lines[index][at] === 0) continue;
      if (read(cellFor("tile", index, at)) !== read(cellFor("partner", index, at + 1))) continue;
      const sum = cellFor("sum", index, at);
      const cleared = cellFor("cleared", index, at + 1);
      lines[sum[0]][sum[1]] *= 2;
      lines[cleared[0]][cleared[1]] = 0;
    }
  }
  return lines.map(closeGaps);
}

/** Whether each of these boards is just what some form prints. */
const hasSwapInMerge = (boards: SeenBoard[]): boolean =>
  boards.length >= THRESHOLDS.linesForAName &&
  boards
    .slice(0, THRESHOLDS.trialBoards)
    .every(({ before, printed }) => FORMS.some((form) => sameGrid(printedBy(form, before), printed)));
