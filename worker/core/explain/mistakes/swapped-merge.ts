// A merge loop in which one board[i][j] is board[j][i]. Its forms are too many to be variants, which every search and
// audit tries. So they are tried last, as the proof of a sign.
import { type Lines, range, sameGrid } from "../../puzzle/index.ts";
import type { SeenBoard } from "../seen.ts";
import { closeGaps } from "../steps.ts";
import { THRESHOLDS } from "../thresholds.ts";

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
      const [sum, cleared] = [cellFor("sum", index, at), cellFor("cleared", index, at + 1)];
      lines[sum[0]][sum[1]] *= 2;
      lines[cleared[0]][cleared[1]] = 0;
    }
  }
  return lines.map(closeGaps);
}

/** Whether each of these boards is just what some form prints. */
export const hasSwapInMerge = (boards: SeenBoard[]): boolean =>
  boards.length >= THRESHOLDS.linesForAName &&
  boards
    .slice(0, THRESHOLDS.trialBoards)
    .every(({ before, printed }) => FORMS.some((form) => sameGrid(printedBy(form, before), printed)));
