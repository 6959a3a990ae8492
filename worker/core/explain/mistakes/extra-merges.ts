// Mistakes that make a tile too large, or leave one too many.
import { isTile, sumOf } from "../../puzzle/index.ts";
import { type Line, tileCount } from "../line.ts";
import type { SeenLine } from "../seen.ts";
import { sourcesOf } from "../stages.ts";
import { absorb, type Change, type Steps } from "../steps.ts";
import type { Mistake } from "./mistake.ts";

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

export const EXTRA_MERGES: Mistake[] = [
  {
    id: "merges-again",
    title: "A merged tile merges again, with the next tile",
    advice:
      "A tile merges once a move, so 2 2 4 becomes 4 4, not 8. After a merge, step past the new tile, or mark it as used.",
    textbook: ["2 2 4 0"],
    variants: [chain("far end", Number.POSITIVE_INFINITY), chain("far end", 2), () => ({ slideLine: walkEachTile })],
    sign: hasTileMadeOf((tiles) => isChain(tiles) && tiles[0] === tiles[1]),
  },
  {
    id: "merges-back",
    title: "A merged tile merges again, with the tile before it",
    advice:
      "A tile merges once a move, so 4 2 2 becomes 4 4, not 8. Go along each line once, and never compare a new tile with one that is already placed.",
    textbook: ["4 2 2 0"],
    variants: [chain("wall", Number.POSITIVE_INFINITY), chain("wall", 2)],
    sign: hasTileMadeOf((tiles) => isChain(tiles) && (tiles[0] > tiles[1] || tiles.at(-1) === tiles.at(-2))),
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
