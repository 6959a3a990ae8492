// The loops that people write to close gaps, and that do not close them all.
import { blankLine } from "../../puzzle/index.ts";
import type { Line } from "../line.ts";
import { absorb, asItIs, type Change, closeGaps } from "../steps.ts";
import { closesGapsInPart, couldComeFromAGap, hasGapOfAMerge, movesAfterAMerge } from "./gap-signs.ts";
import type { Mistake } from "./mistake.ts";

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
const [fromWall, fromFarEnd] = [sweep("wall"), sweep("far end")];

/** Deletes while it iterates, so the cell after each blank is skipped. `list.remove(0)` deletes the first blank. */
const deleteBlanks =
  (by: "index" | "value"): Pass =>
  (tiles) => {
    const line = tiles.slice();
    for (let at = 0; at < line.length; at++) if (line[at] === 0) line.splice(by === "index" ? at : line.indexOf(0), 1);
    return line.concat(blankLine(tiles.length - line.length));
  };
const [byIndex, byValue] = [deleteBlanks("index"), deleteBlanks("value")];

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
    advice: "Merging frees a cell, and the tiles behind it must move up. Close the gaps once more after merging.",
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
