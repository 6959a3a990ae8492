// Mistakes that merge too much, and mistakes that merge too little.
import { isTile, sumOf } from "../../puzzle/index.ts";
import { couldBePairs, hasPairAcrossGap, type Line, sourcesOf, tileCount } from "../line.ts";
import type { Mistake } from "../mistakes.ts";
import { mergesIn, type SeenLine } from "../seen.ts";
import { absorb, asItIs, type Change, type Steps } from "../steps.ts";

const tileAfter = (line: Line, at: number) => line.findIndex((tile, index) => index > at && tile !== 0);
const tileBefore = (line: Line, at: number) => line.findLastIndex((tile, index) => index < at && tile !== 0);

const thenAlso =
  (more: Steps["afterMerge"][number]): Change =>
  ({ afterMerge }) => ({ afterMerge: [...afterMerge, more] });

/** The new tile merges with an equal neighbour on one side, until it has merged `limit` times. */
const chain = (towards: "wall" | "far end", limit: number) =>
  thenAlso((line, at, { times }, { join, isReversed }) => {
    const other = (towards === "wall") === isReversed ? tileAfter(line, at) : tileBefore(line, at);
    const merges = times < limit && other >= 0 && line[other] === line[at];
    return merges ? join(line, Math.min(at, other), Math.max(at, other)) : undefined;
  });

/** Walks from each tile to the wall, and ends the walk only at a merge: neither a flag nor a different tile stops it. */
function walkEachTile(tiles: Line): Line {
  const line = tiles.slice();
  for (let start = 1; start < line.length; start++) {
    for (let at = tiles[start] === 0 ? 0 : start; at > 0; at--) {
      const merges = line[at] !== 0 && line[at - 1] === line[at];
      if (merges || line[at - 1] === 0) absorb(line, at - 1, at);
      if (merges) break;
    }
  }
  return line;
}

/** The loop goes on after the cell that is returned. */
const doubleAndKeep =
  (skipsPartner: boolean): Change =>
  () => ({
    join(line, first, second) {
      line[first] *= 2;
      return skipsPartner ? second : first;
    },
  });

const hasTileMadeOf =
  (fits: (tiles: Line) => boolean) =>
  ({ stage, before, printed }: SeenLine) =>
    stage === "too-many" && Boolean(sourcesOf(before, printed)?.some(fits));
const isChain = (tiles: Line) => tiles.length > 2 && isTile(sumOf(tiles));
/** 4 2 2 4 as 8 4 is no proof of a chain: the last 4 may have passed the new one, and merged with the first. */
const needsChain = ({ before, printed }: SeenLine) => !couldBePairs(before, printed);

export const EXTRA_MERGES: Mistake[] = [
  {
    id: "merges-again",
    title: "A merged tile merges again, with the next tile",
    advice:
      "A tile merges once a move, so 2 2 4 becomes 4 4, not 8. After a merge, step past the new tile, or mark it as used.",
    textbook: ["2 2 4 0"],
    variants: [chain("far end", Number.POSITIVE_INFINITY), chain("far end", 2), () => ({ slideLine: walkEachTile })],
    sign: hasTileMadeOf((tiles) => isChain(tiles) && tiles[0] === tiles[1]),
    isPlainIn: needsChain,
  },
  {
    id: "merges-back",
    title: "A merged tile merges again, with the tile before it",
    advice:
      "A tile merges once a move, so 4 2 2 becomes 4 4, not 8. Go along each line once, and never compare a new tile with one that is already placed.",
    textbook: ["4 2 2 0"],
    variants: [chain("wall", Number.POSITIVE_INFINITY), chain("wall", 2)],
    sign: hasTileMadeOf((tiles) => isChain(tiles) && (tiles[0] > tiles[1] || tiles.at(-1) === tiles.at(-2))),
    isPlainIn: needsChain,
  },
  {
    id: "sums-run",
    title: "You add up a whole run of equal tiles",
    advice: "Tiles merge in pairs, so 2 2 2 becomes 4 2, not 6. Once two have merged, start again with the next tile.",
    textbook: ["2 2 2 0"],
    variants: [
      thenAlso((line, at, { from }, { join }) => {
        const next = tileAfter(line, at);
        return next >= 0 && line[next] === from ? join(line, at, next) : undefined;
      }),
    ],
  },
  {
    id: "unequal-tiles-merge",
    title: "Tiles that differ merge",
    advice: "Only equal tiles merge, so 4 2 stays as it is. Compare the two tiles before you add them.",
    textbook: ["4 2 0 0"],
    variants: [
      () => ({ canMerge: (_, partner) => partner !== 0 }),
      // The same, where a merge doubles the first tile.
      () => ({
        canMerge: (_, partner) => partner !== 0,
        join(line, first, second) {
          line[second] = line[first];
          return absorb(line, first, second);
        },
      }),
    ],
    sign: hasTileMadeOf((tiles) => !isTile(sumOf(tiles)) && tiles.some((tile) => tile !== tiles[0])),
  },
  {
    id: "partner-stays",
    title: "A tile is doubled, but its partner stays",
    advice:
      "Two tiles become one, so 2 2 becomes 4, not 4 2. When you double a tile, set its partner to 0 or remove it.",
    textbook: ["2 2 0 0"],
    stage: "sum",
    variants: [
      doubleAndKeep(false),
      doubleAndKeep(true),
      () => ({
        join(line, _, second) {
          line[second] *= 2;
          return second;
        },
      }),
    ],
    sign: ({ before, right, printed }) =>
      sumOf(printed) > sumOf(before) &&
      tileCount(right) < tileCount(before) &&
      tileCount(right) < tileCount(printed) &&
      tileCount(printed) <= tileCount(before) &&
      printed.some((tile) => tile !== 0 && before.includes(tile / 2)),
  },
];

const mergeOnlyBelow =
  (limit: number): Change =>
  ({ canMerge }) => ({ canMerge: (tile, partner) => tile < limit && canMerge(tile, partner) });

const LIMITS = [4, 8, 16, 32, 64, 128, 256, 512];
/** Java compares Integer objects by value only below this. */
const COMMON_LIMIT = 128;

export const MISSED_MERGES: Mistake[] = [
  {
    id: "one-merge-per-line",
    title: "You stop after the first merge in a line",
    advice:
      "Every pair in a line merges, so 2 2 2 2 becomes 4 4. Look for a break, a return or a flag that ends the loop after one merge.",
    textbook: ["2 2 2 2"],
    variants: [() => ({ maxMerges: 1 })],
    sign: (line) =>
      line.stage === "pairing" && mergesIn(line) > 1 && tileCount(line.printed) === tileCount(line.before) - 1,
  },
  {
    id: "no-merge-across-gap",
    title: "Equal tiles with a blank between them do not merge",
    advice: "Blanks do not keep tiles apart, so 2 0 2 becomes 4. Close the gaps first, and look for pairs after that.",
    textbook: ["2 0 2 0"],
    variants: [() => ({ closeFirst: asItIs })],
    sign: ({ stage, before }) => stage === "pairing" && hasPairAcrossGap(before),
  },
  {
    id: "stops-at-1024",
    title: "1024 and 1024 do not merge",
    advice: "Two tiles of 1024 make 2048. Look for a limit, or a table of tiles that ends too soon.",
    textbook: ["1024 1024 0 0"],
    variants: [mergeOnlyBelow(1024)],
  },
  {
    id: "never-merges",
    title: "Tiles slide, but do not merge",
    advice:
      "Two equal tiles that meet become their sum. After closing the gaps, compare each tile with the next, as numbers.",
    textbook: ["2 2 0 0"],
    variants: [() => ({ canMerge: () => false })],
  },
  {
    id: "only-small-tiles-merge",
    title: "Only small tiles merge",
    advice:
      "Equal tiles merge whatever their value. Check how you compare them: as whole numbers, by their value, and with no upper limit.",
    textbook: LIMITS.map((tile) => `${tile} ${tile} 0 0`),
    variants: [...new Set([COMMON_LIMIT, ...LIMITS])].map(mergeOnlyBelow),
  },
  {
    id: "fixed-pairs",
    title: "Only cells 1 and 2, 3 and 4, and so on are compared",
    advice:
      "Any two neighbours can merge, so 4 2 2 becomes 4 4. Step by two only after a merge. Otherwise step by one.",
    textbook: ["4 2 2 0", "2 2 0 0 0", "2 2 4 0"],
    variants: [
      () => ({ partnerOf: (_, at) => (at % 2 === 0 ? at + 1 : -1) }),
      // Counted from the other end, as a loop from index 0 does for RIGHT and DOWN.
      () => ({ partnerOf: (line, at) => (at % 2 === line.length % 2 ? at + 1 : -1) }),
      () => ({ partnerOf: (line, at) => (at % 2 !== line.findLastIndex(Boolean) % 2 ? at + 1 : -1) }),
      // A merge deletes its partner, so the pairs behind it shift by one.
      () => ({
        partnerOf: (line, at) => (tileCount(line.slice(0, at)) % 2 === 0 ? at + 1 : -1),
      }),
    ],
  },
  {
    id: "first-pair-only",
    title: "Only the first two tiles of a line are compared",
    advice:
      "Any two neighbours can merge, so 4 2 2 becomes 4 4. Your loop ends after its first round. Look for a return or a break inside it.",
    textbook: ["4 2 2 0"],
    variants: [() => ({ partnerOf: (_, at) => (at === 0 ? 1 : -1) })],
  },
];
