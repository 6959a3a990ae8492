// Tells from the printed boards that a line's fate depends on the other lines, for loops that no variant has.
import { CHALLENGE, sameLine, transpose } from "../../puzzle/index.ts";
import { type Line, mergingTiles } from "../line.ts";
import { sidesOf } from "../scope.ts";
import { isWrong, type SeenBoard, type SeenLine } from "../seen.ts";
import { THRESHOLDS } from "../thresholds.ts";
import { hasSwapInMerge } from "./swapped-merge.ts";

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

/** Whether many lines hold tiles of other lines. A new 2 or 4, or a wrong sum, is a stranger too, but fails this. */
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
    fromBoard.length >= THRESHOLDS.steady * visited.length &&
    new Set(telling).size >= THRESHOLDS.linesForAPattern
  );
}

/** If a line's sum changes and its board's does not, tiles have crossed from one line to another. */
function keepsBoardSums(signed: SeenLine[]): boolean {
  const boards = boardsOf(signed);
  const kept = boards.filter((board) => board.surplus === 0).length;
  return kept >= THRESHOLDS.linesForAPattern && kept >= THRESHOLDS.steady * boards.length;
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
