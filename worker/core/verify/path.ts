// The best way to pair a stretch of cases with a stretch of output lines.

import type { Key, RightAnswer } from "./key.ts";
import { fingerprintOf, isHashed, isSameShape, type PrintedValue, type RightValue } from "./line-value.ts";
import type { Candidate } from "./output.ts";

/** A case with its line; a case alone is missing, and a line alone is extra. */
export interface Pairing {
  target?: RightAnswer;
  candidate?: Candidate;
}

// The scores of a pairing. It pays to skip a line and a case to reach a right answer, but not to reach a similar one.
const SAME = 24;
const NEAR_WITH_SAME_SUM = 14;
const NEAR = 12;
const SAME_SUM = 10;
const SAME_HALF = 8;
const ECHO = 6;
const SAME_SIDE = 4;
const UNLIKE = 2;
const GAP = -4;
/** Two wrong cells flip up to four bits of a fingerprint. */
const MAX_NEAR_BITS = 4;

/** How many bits are 1: counted in pairs of bits, then in fours, then in bytes. */
function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** Whether two boards differ in a cell or two, and share more tiles than that. */
function isNear(right: RightValue, printed: PrintedValue): boolean {
  if (right.kind !== "board" || printed.kind !== "board") return false;
  const a = fingerprintOf(right);
  const b = fingerprintOf(printed);
  const differing = countBits(a ^ b);
  return differing <= MAX_NEAR_BITS && countBits(a & b) > differing;
}

function likeness(right: RightValue, printed: PrintedValue, isEcho: boolean): number {
  if (right.kind === "unknown") return SAME_HALF;
  if (!isHashed(printed) || !isSameShape(right, printed)) return UNLIKE;
  if (right.top === printed.top && right.bottom === printed.bottom) return SAME;
  const isSameSum = right.sum === printed.sum;
  if (isEcho) return isSameSum ? ECHO : SAME_SIDE;
  if (isNear(right, printed)) return isSameSum ? NEAR_WITH_SAME_SUM : NEAR;
  if (isSameSum) return SAME_SUM;
  return right.top === printed.top || right.bottom === printed.bottom ? SAME_HALF : SAME_SIDE;
}

export const hasSameSideAndSum = (a: PrintedValue, b: PrintedValue): boolean =>
  a.kind === "board" && b.kind === "board" && a.side === b.side && a.sum === b.sum;

/** Whether a board has the side of this answer, and its sum or nearly all its tiles. */
export const isAttemptAt = (right: RightValue, printed: PrintedValue): boolean =>
  likeness(right, printed, false) >= SAME_SUM;

/** Whether the first line is an attempt at the first case, and neither fits better with the other's neighbour. */
export function fitsInPlace([target, nextTarget]: RightAnswer[], [line, nextLine]: Candidate[]): boolean {
  const fit = (one?: RightAnswer, other?: Candidate) =>
    one && other ? likeness(one.value, other.value, false) : UNLIKE;
  return fit(target, line) >= Math.max(SAME_SUM, fit(nextTarget, line), fit(target, nextLine));
}

/** Whether the line is plainly an attempt at this case. */
export const isConvincing = ({ target, candidate }: Pairing): boolean =>
  !!target && !!candidate && likeness(target.value, candidate.value, false) >= SAME_HALF;

let table = new Int32Array();

/**
 * Needleman-Wunsch over a window. `surplus` is how many more boards than cases are left in the whole file. If it is 3,
 * three boards must be skipped sooner or later, so a path that skips only one is charged for the other two.
 */
export function bestPath(targets: RightAnswer[], candidates: Candidate[], surplus: number, key: Key): Pairing[] {
  const rows = targets.length;
  const columns = candidates.length;
  const width = columns + 1;
  if (table.length < (rows + 1) * width) table = new Int32Array((rows + 1) * width);
  const best = table;
  // With no lines to spare, a board that equals its input is an answer: that nothing moves.
  const echoes = candidates.map((line) => surplus > 0 && key.isEcho(line));
  // Of "LEFT; 2; 2 4|0 0" and "2 4|0 0", the second is the answer.
  const handicaps = candidates.map(({ isCase }) => (isCase ? 1 : 0));
  const values = candidates.map(({ value }) => value);
  // A line that is no board is skipped for free, as text is.
  const skips = values.map(({ kind }) => (kind === "misshapen" ? 0 : GAP));
  const skipsBefore = [0];
  for (const skip of skips) skipsBefore.push(skipsBefore[skipsBefore.length - 1] + skip);
  const postponed = (row: number, column: number) => -Math.abs(GAP * (surplus + row) - skipsBefore[column]);

  for (let column = 0; column <= columns; column++) best[rows * width + column] = postponed(rows, column);
  for (let row = rows - 1; row >= 0; row--) {
    const right = targets[row].value;
    best[row * width + columns] = postponed(row, columns);
    for (let column = columns - 1, at = row * width + column; column >= 0; column--, at--) {
      const paired = likeness(right, values[column], echoes[column]) - handicaps[column] + best[at + width + 1];
      best[at] = Math.max(paired, skips[column] + best[at + 1], GAP + best[at + width]);
    }
  }

  const path: Pairing[] = [];
  for (let row = 0, column = 0; row < rows && column < columns; ) {
    const at = row * width + column;
    if (
      best[at] ===
      likeness(targets[row].value, values[column], echoes[column]) - handicaps[column] + best[at + width + 1]
    ) {
      path.push({ target: targets[row++], candidate: candidates[column++] });
    } else if (best[at] === skips[column] + best[at + 1]) path.push({ candidate: candidates[column++] });
    else path.push({ target: targets[row++] });
  }
  return path;
}
