// The patterns of a line: each cell is blank, equal to the tile before it, or different. Suites' bytes depend on this file.
import {
  blankLine,
  type Case,
  CHALLENGE_SIDES,
  DIRECTIONS,
  type Lines,
  type Random,
  rankOf,
  turnToLeft,
} from "../../puzzle/index.ts";
import { CaseList } from "../../verify/index.ts";

/** A case as a suite makes it: an index into DIRECTIONS, and lines of ranks that each start at the wall. */
export interface Draft {
  direction: number;
  lines: Lines;
}

export const draftOf = ({ direction, grid }: Case): Draft => ({
  direction: DIRECTIONS.indexOf(direction),
  lines: turnToLeft(grid, direction).map((line) => line.map(rankOf)),
});

export function listOfDrafts(drafts: Iterable<Draft>): CaseList {
  const list = new CaseList();
  for (const { direction, lines } of drafts) list.addLines(direction, lines);
  return list;
}

const BLANK = 0;
const SAME = 1;
const DIFFERENT = 2;
const STEP_BITS = 2;

/** Two bits for each cell, the first cell highest. `exhaustive` has 177,080 patterns, and arrays of them are slow. */
type Pattern = number;

/** Suites are made of ranks: 0 is a blank, and the tiles 2 to 1024 are 1 to 10. */
export const TOP_RANK = 10;

/** All (3^side + 1) / 2 patterns: "same" needs a tile before it. */
export function patternsOf(side: number): Pattern[] {
  if (side === 0) return [0];
  const patterns: Pattern[] = [];
  for (const start of patternsOf(side - 1)) {
    const shifted = start << STEP_BITS;
    if (start === 0) patterns.push(BLANK, DIFFERENT);
    else patterns.push(shifted | BLANK, shifted | SAME, shifted | DIFFERENT);
  }
  return patterns;
}

/** A different tile is often double or half the last, which is where tiles merge twice by mistake. */
export function differentRank(last: number, random: Random): number {
  for (;;) {
    const rank = last > 0 && random.below(2) ? last + 2 * random.below(2) - 1 : 1 + random.below(TOP_RANK);
    if (rank !== last && rank >= 1 && rank <= TOP_RANK) return rank;
  }
}

export function fillPattern(pattern: Pattern, side: number, random: Random): number[] {
  const line = new Array<number>(side);
  for (let cell = 0, rank = 0; cell < side; cell++) {
    const step = (pattern >> (STEP_BITS * (side - 1 - cell))) & 0b11;
    if (step === DIFFERENT) rank = differentRank(rank, random);
    line[cell] = step === BLANK ? 0 : rank;
  }
  return line;
}

// Version 1. A name, a version and a seed give the same bytes for ever: any change here is a new version.

export function* exhaustiveCases(random: Random): Generator<Draft> {
  for (const side of CHALLENGE_SIDES) {
    const all = patternsOf(side);
    for (const direction of DIRECTIONS.keys()) {
      const patterns = random.shuffle(all);
      for (let first = 0; first < patterns.length; first += side) {
        const lines = patterns.slice(first, first + side).map((pattern) => fillPattern(pattern, side, random));
        while (lines.length < side) lines.push(blankLine(side));
        yield { direction, lines };
      }
    }
  }
}
