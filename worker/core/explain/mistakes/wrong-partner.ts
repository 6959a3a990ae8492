// Mistakes that merge a tile with the wrong one of its equals.
import { blankLine } from "../../puzzle/index.ts";
import { type Line, sourcesOf, tileCount, tilesIn } from "../line.ts";
import type { Mistake } from "../mistakes.ts";
import type { SeenLine } from "../seen.ts";
import { absorb, type Change, type Steps } from "../steps.ts";

/** Doubles one tile of a pair, and then removes the first tile of the old value, wherever that is. */
const removeByValue =
  (doubled: 0 | 1, stepsBack: boolean): Change =>
  () => ({
    merge(line) {
      const tiles = tilesIn(line);
      for (let at = 0; at < tiles.length - 1; at++) {
        const tile = tiles[at];
        if (tile !== tiles[at + 1]) continue;
        tiles[at + doubled] *= 2;
        const removed = tiles.indexOf(tile);
        tiles.splice(removed, 1);
        if (stepsBack && removed < at) at--;
      }
      return tiles.concat(blankLine(line.length - tiles.length));
    },
  });

const lastCell = (line: Line) => line.length - 1;
const lastTile = (line: Line) => tileCount(line) - 1;
/** So that a lone tile does not meet itself. */
const lastOfSeveral = (line: Line) => lastTile(line) || -1;

/** Compares the first cell with the one "before" it: the last cell, or the last tile if the blanks are removed. */
function joinEnds(tiles: Line, last: number, sumIn: "first" | "last"): Line {
  const line = tiles.slice();
  if (last >= 0 && line[0] === line[last]) absorb(line, sumIn === "first" ? 0 : last, sumIn === "first" ? last : 0);
  return line;
}

const wrapFirst =
  (lastOf: (line: Line) => number, sumIn: "first" | "last"): Change =>
  ({ merge }) => ({ merge: (line, steps) => merge(joinEnds(line, lastOf(line), sumIn), steps) });
const wrapLast =
  (lastOf: (line: Line) => number): Change =>
  ({ merge }) => ({ merge: (line, steps) => joinEnds(merge(line, steps), lastOf(line), "last") });
/** Each tile walks to the wall by itself, so the first gets there while the last cell is still as it was. */
const wrapWhileWalking: Change = ({ closeFirst }) => ({
  closeFirst(tiles) {
    const line = tiles.slice();
    const first = line.findIndex(Boolean);
    const last = lastCell(line);
    if (first < last && line[first] === line[last]) absorb(line, last, first);
    return closeFirst(line);
  },
});

/** Tiles that have passed through others can also look like a sum of too many, but not like a chain of merges. */
const isReorderedWith = (fits: (tiles: Line, line: SeenLine) => boolean) => (line: SeenLine) =>
  (line.stage === "order" || (line.stage === "too-many" && !isChained(line))) && fits(tilesIn(line.before), line);

const isChained = ({ before, right, printed }: SeenLine) =>
  tileCount(printed) < tileCount(right) && Boolean(sourcesOf(before, printed)?.some(({ length }) => length > 2));

const mergeFromFarEnd =
  (join: (steps: Steps) => Steps["join"]): Change =>
  ({ merge }) => ({
    merge: (line, steps) => merge(line.toReversed(), { ...steps, join: join(steps), isReversed: true }).reverse(),
  });

export const WRONG_PARTNER: Mistake[] = [
  {
    id: "removes-by-value",
    title: "After a merge, the wrong tile is removed",
    advice:
      "Looking a tile up by its value finds the first equal one in the line. So 2 4 2 2 loses its first 2. Remove the partner by its index.",
    textbook: ["2 4 2 2"],
    variants: [removeByValue(0, false), removeByValue(1, false), removeByValue(0, true)],
    sign: isReorderedWith(
      (tiles, { right, printed }) =>
        tileCount(printed) >= tileCount(right) &&
        tiles.some((tile, at) => tile === tiles[at + 1] && tiles.indexOf(tile) < at),
    ),
  },
  {
    id: "wrong-end",
    title: "You merge from the wrong end",
    advice:
      "Of three equal tiles, the two nearest the wall merge. Start looking for pairs at the wall that the tiles move to, and work away from it.",
    textbook: ["2 2 2 0"],
    variants: [
      mergeFromFarEnd(({ join }) => join),
      // The same, with each sum in the other cell. It differs only if the gaps are then left open.
      mergeFromFarEnd(
        ({ join }) =>
          (line, first, second) =>
            join(line, second, first),
      ),
    ],
    sign: ({ stage, before, printed }) =>
      stage === "pairing" &&
      Boolean(
        sourcesOf(before, printed)?.some(
          (tiles, at, all) => tiles.length === 1 && all[at + 1]?.length === 2 && all[at + 1][0] === tiles[0],
        ),
      ),
  },
  {
    id: "wraps-round",
    title: "The two ends of a line merge",
    advice:
      "The first tile has no tile before it, so the ends of 2 4 8 2 must not merge. Look for an index that goes below 0, or past the end and round again.",
    textbook: ["2 0 0 0", "2 4 2 0", "2 4 4 2", "2 4 8 2", "2 4 8 4 2"],
    variants: [
      wrapFirst(lastCell, "last"),
      wrapFirst(lastCell, "first"),
      wrapFirst(lastTile, "last"),
      wrapFirst(lastOfSeveral, "last"),
      wrapLast(lastCell),
      wrapLast(lastOfSeveral),
      wrapWhileWalking,
    ],
    sign: isReorderedWith((tiles) => tiles[0] === tiles.at(-1)),
  },
  {
    id: "merges-through-tile",
    title: "Tiles merge through a different tile",
    advice:
      "Only blanks may lie between two tiles that merge, so 2 4 2 stays as it is. Stop looking for a partner at the first tile that is not blank.",
    textbook: ["2 4 2 0"],
    variants: [
      () => ({ partnerOf: (line, at) => line.indexOf(line[at], at + 1) }),
      () => ({ partnerOf: (line, at) => (line[at + 1] === line[at] ? at + 1 : at + 2) }),
    ],
    sign: isReorderedWith(
      (tiles, { right, printed }) =>
        tileCount(printed) < tileCount(right) &&
        tiles.some((tile, at) => tile !== tiles[at + 1] && tiles.includes(tile, at + 2)),
    ),
  },
];
