// Looks for something simple that all the failing lines have, and the others lack.
import { sameLine } from "../puzzle/index.ts";
import { hasPairAcrossGap, longestGap, mergingTiles, tileCount, tilesIn } from "./line.ts";
import { mergesIn, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

interface Condition {
  /** Completes "lines that …". */
  words: string;
  holds(line: SeenLine): boolean;
}

function longestRunOfEquals({ before }: SeenLine): number {
  let longest = 0;
  let run = 0;
  let last = 0;
  for (const tile of tilesIn(before)) {
    run = tile === last ? run + 1 : 1;
    longest = Math.max(longest, run);
    last = tile;
  }
  return longest;
}

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** The tightest "N or more" that all these lines meet. */
function atLeast(
  failing: SeenLine[],
  measure: (line: SeenLine) => number,
  from: number,
  words: (least: string) => string,
): Condition[] {
  let least = Number.POSITIVE_INFINITY;
  for (let at = 0; at < failing.length && least >= from; at++) least = Math.min(least, measure(failing[at]));
  if (least < from) return [];
  return [{ words: words(`${NUMBERS[least] ?? least} or more`), holds: (line) => measure(line) >= least }];
}

/** The plainest first, since the first wins a tie. */
function candidatesFor(failing: SeenLine[]): Condition[] {
  const [first] = failing;
  const smallestPair = failing.reduce(
    (least, line) => Math.min(least, Math.max(0, ...mergingTiles(line.before))),
    2 ** 31,
  );
  return [
    { words: "have a pair to merge", holds: (line) => mergesIn(line) > 0 },
    ...atLeast(failing, mergesIn, 2, (least) => `have ${least} merges`),
    { words: "are full, with no blank", holds: ({ before }) => !before.includes(0) },
    ...atLeast(failing, longestRunOfEquals, 3, (least) => `have ${least} equal tiles in a row`),
    ...atLeast(
      failing,
      ({ before }) => longestGap(before),
      2,
      (least) => `have ${least} blanks in a row in front of a tile`,
    ),
    { words: "have a blank between two equal tiles", holds: ({ before }) => hasPairAcrossGap(before) },
    ...atLeast(
      failing,
      ({ before }) => longestGap(before, true),
      2,
      (least) => `have ${least} blanks between two equal tiles`,
    ),
    ...atLeast(
      failing,
      ({ before }) => tileCount(before),
      3,
      (least) => `have ${least} tiles`,
    ),
    {
      words: "have a merged tile next to an equal one, after the move",
      holds: ({ right }) => right.some((tile, at) => tile !== 0 && tile === right[at + 1]),
    },
    { words: "have nothing to move", holds: ({ before, right }) => sameLine(before, right) },
    ...[...new Set(mergingTiles(first.before))].map((tile) => ({
      words: `merge two tiles of ${tile}`,
      holds: (line: SeenLine) => mergingTiles(line.before).includes(tile),
    })),
    {
      words: `merge tiles of ${smallestPair} or more`,
      holds: (line) => mergingTiles(line.before).some((tile) => tile >= smallestPair),
    },
    ...[...new Set(tilesIn(first.before))].map((tile) => ({
      words: `have the tile ${tile}`,
      holds: ({ before }: SeenLine) => before.includes(tile),
    })),
    ...[...new Set(tilesIn(first.right))].map((tile) => ({
      words: `should end up with the tile ${tile}`,
      holds: ({ right }: SeenLine) => right.includes(tile),
    })),
  ];
}

/** The condition that best parts the failing lines from the working ones, if one parts them well. It completes "lines that …". */
export function sharedCondition(failing: SeenLine[], working: SeenLine[]): string | undefined {
  if (failing.length < THRESHOLDS.linesForAPattern || working.length < THRESHOLDS.linesForAPattern) return undefined;
  let best: string | undefined;
  // The right lines must lack it: most of them, and all but a few of those that meet it.
  let tolerated = Math.min(
    failing.length / THRESHOLDS.conditionFails - failing.length,
    THRESHOLDS.conditionInRightLines * working.length,
  );
  for (const { words, holds } of candidatesFor(failing)) {
    if (!failing.every(holds)) continue;
    let exceptions = 0;
    for (let at = 0; at < working.length && exceptions <= tolerated; at++) if (holds(working[at])) exceptions++;
    if (exceptions > tolerated) continue;
    best = words;
    if (exceptions === 0) break;
    tolerated = exceptions - 1;
  }
  return best;
}
