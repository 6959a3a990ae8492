// Tells from the printed lines how the gaps were closed, for loops that no variant has.
import { sameLine } from "../../puzzle/index.ts";
import { hasGap, hasPairAcrossGap } from "../line.ts";
import { reachesBothEdges } from "../scope.ts";
import { isWrong, mergesIn, type SeenLine } from "../seen.ts";
import { sourcesOf } from "../stages.ts";
import { THRESHOLDS } from "../thresholds.ts";

/** Whether some tile ends up farther from the wall than any of the tiles that made it. */
function movesBackwards({ before, printed }: SeenLine): boolean {
  for (let at = 0, lead = 0; at < before.length; at++) {
    lead += printed[at] - before[at];
    if (lead < 0) return true;
  }
  return false;
}

export const couldComeFromAGap = (line: SeenLine) =>
  (line.stage === "packing" || line.stage === "pairing") &&
  (hasGap(line.printed) || hasGap(line.before)) &&
  !movesBackwards(line);

/** Whether some tile travels, and is not only added to its neighbour. */
const slides = ({ before, printed }: SeenLine) => printed.some((tile, at) => tile !== 0 && before[at] === 0);

/** Lines that never moved have other causes too. */
const leavesGaps = (signed: SeenLine[]) =>
  signed.filter(({ before, printed }) => hasGap(printed) && !sameLine(before, printed)).length >=
  THRESHOLDS.clearSigns * signed.length;

/** A last pass can hide the gaps. Then pairs are missed only in lines that had a gap, and not in all of those. */
function missesPairsOnlyAtGaps(seen: SeenLine[]): boolean {
  const withPairs = seen.filter((line) => mergesIn(line) > 0);
  const packed = withPairs.filter(({ before }) => !hasGap(before));
  return (
    packed.length >= THRESHOLDS.linesToBeSure &&
    !packed.some(isWrong) &&
    withPairs.some((line) => !isWrong(line) && hasPairAcrossGap(line.before))
  );
}

/** Whether the gaps were closed once, and then nothing moved: each tile lies in a cell of the tiles that made it. */
function staysWhereItMerged({ before, printed }: SeenLine): boolean {
  let start = 0;
  const isInItsCells = ({ length }: number[]) => {
    start += length;
    return printed.slice(start - length, start).filter(Boolean).length === 1;
  };
  return sourcesOf(before, printed)?.every(isInItsCells) ?? false;
}

export const hasGapOfAMerge = (line: SeenLine): boolean => hasGap(line.printed) && staysWhereItMerged(line);

/** Whether a line that had no gap moves up after a merge, however little. */
export const movesAfterAMerge = (line: SeenLine): boolean =>
  !hasGap(line.before) && sourcesOf(line.before, line.printed) !== undefined && !staysWhereItMerged(line);

export const closesGapsInPart = (signed: SeenLine[], seen: SeenLine[]): boolean =>
  seen.some(slides) &&
  !seen.every(staysWhereItMerged) &&
  reachesBothEdges(signed) &&
  (leavesGaps(signed) || missesPairsOnlyAtGaps(seen));
