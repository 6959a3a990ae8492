// The loops that people write to close gaps, and that do not close them all.
// The signs come first. They tell from the printed lines how the gaps were closed, for loops that no variant has.
import { blankLine, sameLine } from "../../puzzle/index.ts";
import { hasGap, hasPairAcrossGap, type Line, sourcesOf } from "../line.ts";
import type { Mistake } from "../mistakes.ts";
import { reachesBothEdges } from "../scope.ts";
import { isWrong, mergesIn, type SeenLine } from "../seen.ts";
import { absorb, asItIs, type Change, closeGaps } from "../steps.ts";
import { THRESHOLDS } from "../thresholds.ts";

/** Whether some tile ends up farther from the wall than any of the tiles that made it. */
function movesBackwards({ before, printed }: SeenLine): boolean {
  for (let at = 0, lead = 0; at < before.length; at++) {
    lead += printed[at] - before[at];
    if (lead < 0) return true;
  }
  return false;
}

const couldComeFromAGap = (line: SeenLine) =>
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

const hasGapOfAMerge = (line: SeenLine): boolean => hasGap(line.printed) && staysWhereItMerged(line);

/** Whether a line that had no gap moves up after a merge, however little. */
const movesAfterAMerge = (line: SeenLine): boolean =>
  !hasGap(line.before) && sourcesOf(line.before, line.printed) !== undefined && !staysWhereItMerged(line);

const closesGapsInPart = (signed: SeenLine[], seen: SeenLine[]): boolean =>
  seen.some(slides) &&
  !seen.every(staysWhereItMerged) &&
  reachesBothEdges(signed) &&
  (leavesGaps(signed) || missesPairsOnlyAtGaps(seen));

type Pass = (line: Line) => Line;

/** Visits each cell once, and moves its tile one step if the next cell is blank or, with `merges`, equal. */
const sweep =
  (start: "wall" | "far end", merges = false): Pass =>
  (tiles) => {
    const line = tiles.slice();
    for (let step = 1; step < line.length; step++) {
      const at = start === "wall" ? step : line.length - step;
      if (line[at - 1] === 0 || (merges && line[at - 1] === line[at])) absorb(line, at - 1, at);
    }
    return line;
  };
const fromWall = sweep("wall");
const fromFarEnd = sweep("far end");

/** Deletes while it iterates, so the cell after each blank is skipped. `list.remove(0)` deletes the first blank. */
const deleteBlanks =
  (by: "index" | "value"): Pass =>
  (tiles) => {
    const line = tiles.slice();
    for (let at = 0; at < line.length; at++) if (line[at] === 0) line.splice(by === "index" ? at : line.indexOf(0), 1);
    return line.concat(blankLine(tiles.length - line.length));
  };
const byIndex = deleteBlanks("index");
const byValue = deleteBlanks("value");

const repeat =
  (times: number, pass: Pass): Pass =>
  (line) =>
    times > 0 ? repeat(times - 1, pass)(pass(line)) : line;

const closing =
  (closeFirst: Pass, closeAgain: Pass): Change =>
  () => ({ closeFirst, closeAgain });

/** A merge that deletes its partner closes its own gap. */
const closingOnce =
  (closeFirst: Pass): Change =>
  () => ({
    closeFirst,
    closeAgain: asItIs,
    join(line, first, second) {
      line[first] += line.splice(second, 1)[0];
      line.push(0);
      return first;
    },
  });

/** A merge fills its gap with the next tile, and leaves the others where they are. */
const pullNextTile: Change = () => ({
  closeAgain: asItIs,
  join(line, first, second) {
    absorb(line, first, second);
    if (second + 1 < line.length) absorb(line, second, second + 1);
    return first;
  },
});

export const GAPS: Mistake[] = [
  {
    id: "no-second-compress",
    title: "A merge leaves a gap behind",
    advice: "Merging frees a cell, and the tiles behind it must fill it. Close the gaps once more after merging.",
    textbook: ["2 2 0 0", "2 2 2 0", "2 2 4 0"],
    variants: [
      () => ({ closeAgain: asItIs }),
      () => ({ closeAgain: asItIs, join: (line, first, second) => absorb(line, second, first) }),
    ],
    sign: hasGapOfAMerge,
    isRuledOutBy: movesAfterAMerge,
  },
  {
    id: "one-step",
    title: "Tiles move only one step",
    advice:
      "A tile travels until it meets the wall or another tile. Keep moving it while the next cell is blank, or remove all the blanks at once.",
    textbook: ["0 0 2 0", "0 0 0 2"],
    variants: [
      () => ({ slideLine: sweep("wall", true) }),
      () => ({ slideLine: fromWall }),
      closing(fromWall, asItIs),
      closing(asItIs, fromWall),
    ],
  },
  {
    id: "gaps-partly-closed",
    title: "Gaps are closed only in part",
    advice:
      "One pass over a line does not close every gap, and a loop that deletes as it goes skips cells. Copy the tiles that are not 0 into a new list. Do that before you merge, and again after.",
    textbook: [
      "0 2 0 0",
      "0 0 2 0",
      "0 0 0 2",
      "0 2 4 0",
      "0 2 2 0",
      "2 0 2 0",
      "2 0 0 2",
      "0 2 0 2",
      "0 0 2 2",
      "0 0 2 4",
      "0 2 2 2",
      "0 2 4 2",
      "2 4 0 2",
      "2 0 2 2",
      "2 2 2 0",
      "2 2 2 2",
      "2 2 4 2",
      "2 0 0 0 2",
      "0 0 0 0 2",
      "2 2 2 2 2",
      "2 0 0 0 0 2",
      "2 2 2 2 4 2",
    ],
    variants: [
      ...[byIndex, byValue, fromFarEnd].flatMap((pass) => [
        closing(pass, pass),
        closing(pass, closeGaps),
        closing(pass, asItIs),
        closing(asItIs, pass),
        closingOnce(pass),
      ]),
      closing(closeGaps, fromFarEnd),
      closing(closeGaps, fromWall),
      closing(fromWall, fromWall),
      closing(fromWall, closeGaps),
      pullNextTile,
      () => ({ slideLine: sweep("far end", true) }),
      closingOnce(fromWall),
      closing(repeat(2, fromFarEnd), repeat(2, fromFarEnd)),
      // Three passes are enough only for a line of four.
      closing(repeat(3, fromWall), fromWall),
      closing(repeat(3, fromWall), repeat(3, fromWall)),
    ],
    sign: couldComeFromAGap,
    isProved: closesGapsInPart,
  },
];
