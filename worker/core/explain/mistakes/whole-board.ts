// Mistakes that cannot be seen in one line alone.
import { type Lines, mirror, sameLine, transpose, turnBack, turnToLeft } from "../../puzzle/index.ts";
import { type Line, tileCount } from "../line.ts";
import type { Mistake } from "../mistakes.ts";
import { sparesAnEdge } from "../scope.ts";
import { asItIs, type Change, closeGaps } from "../steps.ts";
import { mixesUpIndices, stopsPartWay } from "./board-signs.ts";

type BoardTurn = (lines: Lines) => Lines;
const flip: BoardTurn = (lines) => lines.toReversed();
const DIAGONAL_TURNS: BoardTurn[] = [transpose, (lines) => mirror(flip(transpose(lines)))];
const QUARTER_TURNS: BoardTurn[] = [(lines) => mirror(transpose(lines)), (lines) => flip(transpose(lines))];
const TURNS: BoardTurn[] = [...DIAGONAL_TURNS, mirror, flip, (lines) => mirror(flip(lines)), ...QUARTER_TURNS];

const slideCorner: Change = ({ slideBoard }) => ({
  slideBoard({ direction, before }, steps) {
    const grid = turnBack(before, direction);
    const corner = grid.slice(0, 4).map((row) => row.slice(0, 4));
    const slid = turnBack(slideBoard({ direction, before: turnToLeft(corner, direction) }, steps), direction);
    const whole = grid.map((tiles, row) => tiles.map((tile, column) => slid[row]?.[column] ?? tile));
    return turnToLeft(whole, direction);
  },
});

/** Puts the new tile where the program did, if it put exactly one; otherwise on the first blank. */
const spawn: Change = ({ slideBoard }) => ({
  slideBoard(board, steps) {
    const lines = slideBoard(board, steps);
    const { printed = lines } = board;
    const hasOneMore = (line: Line, index: number) => {
      const at = line.findIndex((tile, step) => tile !== printed[index][step]);
      const tile = printed[index][at];
      return line[at] === 0 && (tile === 2 || tile === 4) && sameLine(line.with(at, tile), printed[index]);
    };
    const fitting = lines.flatMap((line, index) => (hasOneMore(line, index) ? index : []));
    if (fitting.length === 1) return lines.with(fitting[0], printed[fitting[0]]);
    const index = lines.findIndex((line, at) => line.includes(0) && !fitting.includes(at));
    return index < 0 ? lines : lines.with(index, lines[index].with(lines[index].indexOf(0), 2));
  },
});

/** After the first line that `stops` the loop, the other lines get only what is `left` of the move. */
const stopAfter =
  (stops: (before: Line, after: Line) => boolean, left = asItIs): Change =>
  ({ slideBoard }) => ({
    slideBoard(board, steps) {
      const lines = slideBoard(board, steps);
      const last = lines.findIndex((line, index) => stops(board.before[index], line));
      return lines.map((line, index) => (last < 0 || index <= last ? line : left(board.before[index])));
    },
  });
const hasMerged = (before: Line, after: Line) => tileCount(after) < tileCount(before);

export const WHOLE_BOARD: Mistake[] = [
  {
    id: "skips-lines",
    title: "Some rows or columns are left undone",
    advice:
      "Every row or column moves by itself. Look for a break, a return or a flag that also ends the work on the other lines, and reset such a flag for each line. A test that reads board[j][i] for board[i][j] can do this too.",
    textbook: [
      "0 0 0 0|0 2 0 0",
      "0 2 0 0|0 2 0 0",
      "2 2 0 0|0 2 0 0",
      "2 2 0 0|2 2 0 0",
      "0 0 0 0|2 2 0 0",
      "0 2 0 2|2 4 8 16|0 2 0 2",
      "0 0 2 2|0 0 2 2|0 0 2 2|0 0 2 2",
    ],
    variants: [
      stopAfter(() => true),
      stopAfter((before, after) => !sameLine(before, after)),
      stopAfter(sameLine),
      stopAfter(hasMerged),
      stopAfter(hasMerged, closeGaps),
    ],
    sign: ({ stage }) => stage === "packing" || stage === "pairing",
    isProved: (signed, seen) => sparesAnEdge(signed, seen) || stopsPartWay(signed),
  },
  {
    id: "wrong-axis",
    title: "Rows and columns are mixed up",
    advice:
      "LEFT and RIGHT move tiles along rows, and UP and DOWN along columns. Check which index is the row, and which moves transpose the board.",
    textbook: ["2 0 0 0", "0 2 0 0"],
    stage: "sum",
    isMaskedInPairs: true,
    variants: DIAGONAL_TURNS.map((turn) => ({ slideBoard }) => ({
      slideBoard: ({ direction, before }, steps) => turn(slideBoard({ direction, before: turn(before) }, steps)),
    })),
  },
  {
    id: "size-four-only",
    title: "Only the top-left 4 by 4 moves",
    advice: "Boards have sides from 4 to 10. Look for a 3 or a 4 in your loops, and use the board's own size.",
    textbook: ["0 0 0 0 2"],
    variants: [slideCorner],
  },
  {
    id: "not-turned-back",
    title: "The board is not turned back",
    advice:
      "The slide is right, but the answer is left transposed or mirrored. Undo every turn after the slide, the last one first.",
    textbook: ["2 0 0 0", "0 0 0 0|2 0 0 0"],
    variants: TURNS.map((turn) => ({ slideBoard }) => ({
      slideBoard: (board, steps) => turn(slideBoard(board, steps)),
    })),
  },
  {
    id: "mixed-up-indices",
    title: "A row index and a column index are swapped or mixed up",
    advice:
      "A row or column reads or changes cells that are not its own. Look for a board[j][i] among the board[i][j], a column that is written back as a row, or two loops with the same variable.",
    textbook: ["2 0 0 0", "0 2 0 0", "2 2 0 0", "2 0 4 0|0 8 8 0|16 16 0 4|4 2 4 2"],
    stage: "sum",
    variants: [...DIAGONAL_TURNS, ...QUARTER_TURNS].map((turn) => ({ slideBoard }) => ({
      slideBoard: ({ direction, before }, steps) => slideBoard({ direction, before: turn(before) }, steps),
    })),
    sign: ({ board }) => !board.isMisshapen && board.lines.some(({ stage }) => stage === "sum"),
    isProved: mixesUpIndices,
    hidesOtherSigns: true,
  },
  {
    id: "spawns-tile",
    title: "A new tile appears",
    advice:
      "In the game a 2 or a 4 appears after each move, but not in this challenge. Your answer is the board just as the slide leaves it.",
    textbook: ["0 2 0 0"],
    stage: "sum",
    variants: [spawn],
    isRandom: true,
  },
];
