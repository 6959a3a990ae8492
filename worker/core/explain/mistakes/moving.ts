// Mistakes in how the tiles of a line travel.
import { type Grid, sumOf } from "../../puzzle/index.ts";
import { type Line, tileCount, tilesIn } from "../line.ts";
import type { Mistake } from "../mistakes.ts";
import type { SeenLine } from "../seen.ts";
import { asItIs, closeGaps } from "../steps.ts";
import { THRESHOLDS } from "../thresholds.ts";

const numbersIn = (line: Line) => line.filter((cell) => !Number.isNaN(cell));
/** A whole board of another side has some other cause. */
const isSquare = (rows: Grid = []) => rows.every((row) => numbersIn(row).length === rows.length);
const lacksOnlyBlanks = ({ before, printed }: SeenLine) => sumOf(numbersIn(printed)) === sumOf(before);

export const MOVING: Mistake[] = [
  {
    id: "unchanged",
    title: "The tiles come back unmoved",
    advice:
      "If you have not written the slide yet, start with one row: close its gaps, then merge its pairs. If you have, check that the direction is recognised, and that your answer is the new board, not the old one.",
    textbook: ["0 2 0 0"],
    variants: [() => ({ slideLine: asItIs })],
  },
  {
    id: "skips-end-cell",
    title: "The cell at one end of a line is left out",
    advice:
      "A loop starts one cell too late, or stops one too early. Every tile can move, and every two neighbours can merge. Check the first and the last index of each loop.",
    textbook: ["0 2 0 0", "0 0 0 2", "2 2 0 0", "2 4 2 2", "2 4 8 2 2"],
    variants: [
      ({ slideLine }) => ({ slideLine: (line, steps) => slideLine(line.slice(0, -1), steps).concat(line.slice(-1)) }),
      ({ slideLine }) => ({ slideLine: (line, steps) => line.slice(0, 1).concat(slideLine(line.slice(1), steps)) }),
      ({ partnerOf }) => ({ partnerOf: (line, at) => (at === line.length - 2 ? -1 : partnerOf(line, at)) }),
      ({ partnerOf }) => ({ partnerOf: (line, at) => (at === 0 ? -1 : partnerOf(line, at)) }),
    ],
  },
  {
    id: "old-cell-not-cleared",
    title: "A tile that moves is also left in its old cell",
    advice: "After you copy a tile to its new cell, set the old cell to 0. Or build each line as a new list.",
    textbook: ["0 2 0 0", "2 2 4 8"],
    stage: "sum",
    variants: [
      ({ slideLine }) => ({ slideLine: (line, steps) => slideLine(line, steps).map((tile, at) => tile || line[at]) }),
      // The tiles behind a merge are copied one cell on, and the last cell is not set to 0.
      () => ({
        join(line, first, second) {
          line[first] += line[second];
          line.copyWithin(second, second + 1);
          return first;
        },
      }),
    ],
  },
  {
    id: "tiles-reversed",
    title: "The tiles come out in reverse order",
    advice:
      "The tiles reach their wall, but the last comes first. If you reverse a line to slide it, reverse it twice: once before, and once after.",
    textbook: ["2 4 0 0"],
    variants: [
      ({ slideLine }) => ({ slideLine: (line, steps) => closeGaps(slideLine(line, steps).toReversed()) }),
      ({ slideLine }) => ({ slideLine: (line, steps) => slideLine(line.toReversed(), steps) }),
    ],
  },
  {
    id: "opposite-direction",
    title: "Tiles move the opposite way",
    advice:
      "LEFT goes to the start of a row and UP to the first row; RIGHT and DOWN go to the other end. Check which moves reverse the line.",
    textbook: ["2 0 0 0"],
    variants: [
      ({ slideLine }) => ({ slideLine: (line, steps) => slideLine(line.toReversed(), steps).toReversed() }),
      // The pairs are found from the right end, but the blanks are added at the wall.
      ({ slideLine }) => ({ slideLine: (line, steps) => closeGaps(slideLine(line, steps).toReversed()).reverse() }),
    ],
  },
  {
    id: "short-line",
    title: "Lines come out too short",
    advice:
      "A line keeps its length, and each merge frees one more cell. Add the zeros last, after merging, until the line is as long as it was before.",
    textbook: ["2 0 0 0", "2 2 0 0"],
    stage: "shape",
    variants: [
      ({ slideLine }) => ({
        slideLine: (line, steps) => tilesIn(slideLine(line, steps)).concat(line.slice(tileCount(line)).fill(0)),
      }),
      ({ slideLine }) => ({ slideLine: (line, steps) => tilesIn(slideLine(line, steps)) }),
    ],
    sign: ({ before, printed, board }) => numbersIn(printed).length < before.length && !isSquare(board.rows),
    // An answer that is cut off has short lines too, but there is only one such answer.
    isProved(signed) {
      const clear = signed.filter((line) => line.printed.length > 0 && lacksOnlyBlanks(line));
      return (
        clear.length >= THRESHOLDS.smallestShare * signed.length && clear.some(({ board }) => board !== clear[0].board)
      );
    },
  },
];
