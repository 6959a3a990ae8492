import {
  cut,
  fromUtf8,
  MAX_SIDE,
  MAX_TEXT_LENGTH,
  PackedCase,
  printCase,
  printCells,
  slidePacked,
  unpackTiles,
} from "../puzzle/index.ts";
import type { CaseList } from "./case-list.ts";
import type { Slip } from "./formatting.ts";
import { hashBoard, hashOf, type RightValue, UNKNOWN } from "./line-value.ts";
import { type Candidate, type Expectation, MAX_KEPT_LINES } from "./output.ts";

/** The right answer to one case. */
export interface Target {
  index: number;
  value: RightValue;
  /** The line of a pasted key. */
  line?: number;
  /** How the key itself is spelt, so that the same spelling in the output is no slip. */
  slips?: Slip[];
}

/** The right answers, computed or pasted. */
export interface Key extends Expectation {
  targetAt(index: number): Target;
  /** Both are cut to fit a report. */
  inputAt(index: number): string;
  expectedAt(index: number): string;
  /** Whether this is some case's board before the move. */
  isEcho(line: Candidate): boolean;
}

const after = new PackedCase().cells;
/** Room for the longest case. */
const printed = new Uint8Array(16 * MAX_SIDE * MAX_SIDE);
const printedLine = (end: number) => cut(fromUtf8(printed.subarray(0, end)).trimEnd(), MAX_TEXT_LENGTH);

export function computedKey(cases: CaseList): Key {
  let echoes: Int32Array | undefined;
  const hashBefore = (index: number) => {
    const { cells, side } = cases.packedAt(index);
    return hashOf(hashBoard(side, unpackTiles(cells, side)));
  };
  /** Leaves the answer in `after`, and returns its side. */
  const slideAt = (index: number) => {
    const packed = cases.packedAt(index);
    slidePacked(packed, after);
    return packed.side;
  };
  const solveAt = (index: number): Target => {
    const side = slideAt(index);
    return { index, value: cases.isReadable(index) ? hashBoard(side, unpackTiles(after, side)) : UNKNOWN };
  };
  const kept = new Array<Target | undefined>(cases.count <= MAX_KEPT_LINES ? cases.count : 0);
  return {
    count: cases.count,
    sides: cases.sides,
    isText: false,
    targetAt(index) {
      if (index >= kept.length) return solveAt(index);
      kept[index] ??= solveAt(index);
      return kept[index];
    },
    inputAt: (index) => printedLine(printCase(cases.packedAt(index), printed, 0)),
    expectedAt: (index) => printedLine(printCells(after, slideAt(index), printed, 0)),
    isEcho({ value }) {
      echoes ??= new Int32Array(cases.count).map((_, index) => hashBefore(index)).sort();
      return includesSorted(echoes, hashOf(value));
    },
  };
}

function includesSorted(sorted: Int32Array, wanted: number): boolean {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === wanted;
}
