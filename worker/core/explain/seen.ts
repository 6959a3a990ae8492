// What a program was seen to print, line by line, with each board turned so that the move is LEFT.
import {
  type Case,
  DIRECTIONS,
  type Grid,
  isBackward,
  isVertical,
  type Lines,
  PackedCase,
  range,
  slidePacked,
  stepAcross,
  stepAlong,
  sumOf,
  tileOf,
  toRows,
  turnBack,
  turnToLeft,
  wallOf,
} from "../puzzle/index.ts";
import type { CaseList, Comparison, PrintedValue } from "../verify/index.ts";
import { type Line, type StageId, stageOf, tileCount } from "./line.ts";
import type { TurnedBoard } from "./steps.ts";
import { THRESHOLDS } from "./thresholds.ts";

export interface SeenBoard extends TurnedBoard {
  printed: Lines;
  lines: SeenLine[];
  /** True if the answer is not a board of the case's side. Then `rows` holds it as it was printed. */
  isMisshapen: boolean;
  rows?: Grid;
  /** How much the sum of all tiles grew. No move changes it. */
  surplus: number;
}

export interface SeenLine {
  board: SeenBoard;
  /** Its place in the board. */
  index: number;
  before: Line;
  right: Line;
  /** It may have any length, and NaN for what is no number. */
  printed: Line;
  /** Undefined if it is right. */
  stage: StageId | undefined;
}

export const turn = ({ direction, grid }: Case): TurnedBoard => ({ direction, before: turnToLeft(grid, direction) });
export const unturn = ({ direction, before }: TurnedBoard): Case => ({ direction, grid: turnBack(before, direction) });

export const isWrong = ({ stage }: SeenLine): boolean => stage !== undefined;
export const mergesIn = ({ before, right }: SeenLine): number => tileCount(before) - tileCount(right);

export function linesOf(boards: SeenBoard[]): SeenLine[] {
  const all: SeenLine[] = [];
  for (const { lines } of boards) for (const line of lines) all.push(line);
  return all;
}

/** Like `turnToLeft`, but straight from a board's cells, since it runs for every wrong answer. */
function readLines({ direction, side }: PackedCase, tileAt: (cell: number) => number): Lines {
  const along = stepAlong(direction, side);
  const across = stepAcross(direction, side);
  const lines: Lines = [];
  for (let wall = wallOf(direction, side); lines.length < side; wall += across) {
    const line = new Array<number>(side);
    for (let step = 0; step < side; step++) line[step] = tileAt(wall + step * along);
    lines.push(line);
  }
  return lines;
}

/** The same for rows of any number and length. A column holds the cells that its rows have. */
function readRaggedLines({ direction, side }: PackedCase, rows: Grid): Lines {
  const columnAt = (index: number) => rows.filter((row) => index < row.length).map((row) => row[index]);
  return range(side).map((index) => {
    const line = isVertical(DIRECTIONS[direction]) ? columnAt(index) : (rows[index] ?? []);
    return isBackward(DIRECTIONS[direction]) ? line.toReversed() : line;
  });
}

/** The rows of an answer that is not a board of this side. */
function misshapenRows(answer: PrintedValue, side: number): Grid | undefined {
  if (answer.kind === "board") return answer.side === side ? undefined : toRows(answer.tiles, answer.side);
  return answer.kind === "misshapen" ? answer.readRows() : [];
}

const after = new PackedCase().cells;

/** With no answer given, it is the board of a program that got the case right. */
export function seenBoard(packed: PackedCase, answer?: PrintedValue): SeenBoard {
  slidePacked(packed, after);
  const before = readLines(packed, (cell) => tileOf(packed.cells[cell]));
  const right = readLines(packed, (cell) => tileOf(after[cell]));
  const rows = answer && misshapenRows(answer, packed.side);
  let printed = right;
  if (rows) printed = readRaggedLines(packed, rows);
  else if (answer?.kind === "board") printed = readLines(packed, (cell) => answer.tiles[cell]);
  const direction = DIRECTIONS[packed.direction];
  const board: SeenBoard = { direction, before, printed, lines: [], isMisshapen: rows !== undefined, rows, surplus: 0 };
  for (let index = 0; index < packed.side; index++) {
    const stage = answer && stageOf(before[index], right[index], printed[index]);
    if (stage === "sum" || stage === "shape") board.surplus += sumOf(printed[index]) - sumOf(before[index]);
    board.lines.push({ board, index, before: before[index], right: right[index], printed: printed[index], stage });
  }
  return board;
}

export interface Sample {
  failed: SeenBoard[];
  passed: SeenBoard[];
  /** False if some answers are left out. */
  isComplete: boolean;
}

/** Boards from all over a list, as many as a sample holds. */
function sampleOf(count: number, boardAt: (index: number) => SeenBoard | undefined): Map<number, SeenBoard> {
  const boards = new Map<number, SeenBoard>();
  // A large prime stride visits every index once, and falls in step with no pattern in the file.
  for (let step = 0, cells = 0; step < count && boards.size < THRESHOLDS.sampleBoards; step++) {
    const index = (step * 15_485_863) % count;
    const board = boardAt(index);
    if (board) boards.set(index, board);
    cells += (board?.lines.length ?? 0) ** 2;
    if (cells >= THRESHOLDS.sampleCells) break;
  }
  return boards;
}

/** A sample of the answers, and a way to visit all that are wrong or malformed without keeping them. */
export function readAnswers(cases: CaseList, comparison: Comparison) {
  const { wrongCases, wrongOffsets, malformedCases, malformedOffsets, output, isPassed } = comparison;
  const failedCount = wrongCases.length + malformedCases.length;
  const failedAt = (index: number) =>
    index < wrongCases.length
      ? seenBoard(cases.packedAt(wrongCases.at(index)), output.valueAt(wrongOffsets.at(index)))
      : seenBoard(
          cases.packedAt(malformedCases.at(index - wrongCases.length)),
          output.valueAt(malformedOffsets.at(index - wrongCases.length)),
        );
  const failed = sampleOf(failedCount, failedAt);
  const passed = sampleOf(cases.count, (index) => (isPassed[index] ? seenBoard(cases.packedAt(index)) : undefined));
  const sample: Sample = {
    failed: [...failed.values()],
    passed: [...passed.values()],
    isComplete: failed.size + passed.size === failedCount + comparison.passed,
  };
  const forEachFailed = (visit: (board: SeenBoard) => void) => {
    for (let index = 0; index < failedCount; index++) visit(failed.get(index) ?? failedAt(index));
  };
  return { sample, forEachFailed };
}
