// A student's program in the usual steps. A mistake changes some of the steps, so any two mistakes combine.
import type { Direction, Lines } from "../puzzle/index.ts";
import type { Line } from "./line.ts";

export interface TurnedBoard {
  direction: Direction;
  /** Turned so that the move is LEFT. */
  before: Lines;
  /** What the program printed, for a mistake that cannot be predicted but can be recognised. */
  printed?: Lines;
}

export interface Steps {
  closeFirst(line: Line): Line;
  /** Where the tile at `at` looks for its equal. */
  partnerOf(line: Line, at: number): number;
  canMerge(tile: number, partner: number): boolean;
  /** Adds up two tiles in one of their cells, and returns which. */
  join(line: Line, first: number, second: number): number;
  /** Each may merge the new tile at `at` again, as in 2 2 4 → 4 4 → 8, and then returns where it now is. */
  afterMerge: ((line: Line, at: number, merged: { from: number; times: number }, steps: Steps) => number | undefined)[];
  maxMerges: number;
  /** True while `merge` is given a reversed line. */
  isReversed: boolean;
  merge(line: Line, steps: Steps): Line;
  closeAgain(line: Line): Line;
  slideLine(line: Line, steps: Steps): Line;
  slideBoard(board: TurnedBoard, steps: Steps): Lines;
}

/** Takes a program's steps, and gives those that it does differently. */
export type Change = (steps: Steps) => Partial<Steps>;

export const asItIs = (line: Line): Line => line;

export function closeGaps(line: Line): Line {
  const closed = new Array<number>(line.length);
  let filled = 0;
  for (let at = 0; at < line.length; at++) if (line[at] !== 0) closed[filled++] = line[at];
  while (filled < closed.length) closed[filled++] = 0;
  return closed;
}

/** Adds the tile at `from` to the one at `to`, and returns `to`. */
export function absorb(line: Line, to: number, from: number): number {
  line[to] += line[from];
  line[from] = 0;
  return to;
}

function merge(tiles: Line, steps: Steps): Line {
  const line = tiles.slice();
  let merges = 0;
  for (let at = 0; at < line.length - 1 && merges < steps.maxMerges; at++) {
    const from = line[at];
    if (from === 0) continue;
    const partner = steps.partnerOf(line, at);
    if (partner < 0 || partner >= line.length || !steps.canMerge(from, line[partner])) continue;
    merges++;
    let place: number | undefined = steps.join(line, at, partner);
    // A join that leaves its partner could go on for ever.
    for (let times = 1; place !== undefined && times <= line.length; times++) {
      const here: number = place;
      // A sum in the later cell is not looked at again.
      at = Math.max(at, here);
      place = undefined;
      for (const more of steps.afterMerge) place ??= more(line, here, { from, times }, steps);
    }
  }
  return line;
}

export const CORRECT_STEPS: Steps = {
  closeFirst: closeGaps,
  partnerOf: (_, at) => at + 1,
  canMerge: (tile, partner) => tile === partner,
  join: absorb,
  afterMerge: [],
  maxMerges: Number.POSITIVE_INFINITY,
  isReversed: false,
  merge,
  closeAgain: closeGaps,
  slideLine: (line, steps) => steps.closeAgain(steps.merge(steps.closeFirst(line), steps)),
  slideBoard: ({ before }, steps) => before.map((line) => steps.slideLine(line, steps)),
};
