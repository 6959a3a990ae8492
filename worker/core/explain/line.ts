// A line, and how it is wrong. That needs no list of mistakes: each printed tile is traced back to those that made it.
import { blankLine, type Lines, range, sameLine, sumOf } from "../puzzle/index.ts";

/** A row or a column, from the wall that its tiles move to. */
export type Line = number[];

export function tilesIn(line: Line): Line {
  const tiles: Line = [];
  for (let at = 0; at < line.length; at++) if (line[at] !== 0) tiles.push(line[at]);
  return tiles;
}

export function tileCount(line: Line): number {
  let tiles = 0;
  for (let at = 0; at < line.length; at++) if (line[at] !== 0) tiles++;
  return tiles;
}

/** The tiles that have an equal one next to them, once the gaps are closed. */
export const mergingTiles = (line: Line): Line => tilesIn(line).filter((tile, at, tiles) => tile === tiles[at + 1]);

/** Negative if `a` is the smaller: shorter, then with fewer tiles, then with lower ones, then nearer the wall. */
export function compareLines(a: Line, b: Line): number {
  let order = a.length - b.length || tileCount(a) - tileCount(b);
  if (order !== 0) return order;
  for (let at = 0; at < a.length; at++) order += a[at] - b[at];
  for (let at = a.length - 1; at >= 0 && order === 0; at--) order = a[at] - b[at];
  return order;
}

/** Whether a blank lies between some tile and the wall. */
export const hasGap = (line: Line): boolean => line.some((tile, at) => at > 0 && tile !== 0 && line[at - 1] === 0);

/** The most blanks in a row that lie in front of a tile; with `isInPair`, between two equal tiles. */
export function longestGap(line: Line, isInPair = false): number {
  let longest = 0;
  let gap = 0;
  let last = 0;
  for (const tile of line) {
    if (tile !== 0 && (!isInPair || tile === last)) longest = Math.max(longest, gap);
    gap = tile === 0 ? gap + 1 : 0;
    last = tile || last;
  }
  return longest;
}

export const hasPairAcrossGap = (line: Line): boolean => longestGap(line, true) > 0;

/** A board that is blank but for these lines, which start at line `first`. */
export const boardWith = (lines: Lines, side: number, first = 0): Lines =>
  range(side).map((index) => lines[index - first] ?? blankLine(side));

/** For each printed tile, the neighbours that add up to it: 2 2 4 printed as 4 4 gives [[2, 2], [4]]. */
export function sourcesOf(before: Line, printed: Line): Line[] | undefined {
  const tiles = tilesIn(before);
  const groups: Line[] = [];
  let used = 0;
  for (const tile of tilesIn(printed)) {
    const start = used;
    let sum = 0;
    while (sum < tile && used < tiles.length) sum += tiles[used++];
    if (sum !== tile) return undefined;
    groups.push(tiles.slice(start, used));
  }
  return used === tiles.length ? groups : undefined;
}

/** Whether merges of equal pairs alone could give these tiles, if order did not count: 4 2 2 4 as 8 4, but not 2 2 4 as 8. */
export function couldBePairs(before: Line, printed: Line): boolean {
  const unused = tilesIn(before);
  const take = (tile: number) => unused.includes(tile) && unused.splice(unused.indexOf(tile), 1).length > 0;
  const largestFirst = tilesIn(printed).sort((a, b) => b - a);
  return largestFirst.every((tile) => take(tile) || (take(tile / 2) && take(tile / 2))) && unused.length === 0;
}

const isOneOrAPair = (group: Line) => group.length === 1 || (group.length === 2 && group[0] === group[1]);

/** Undefined for a line that is right. */
export function stageOf(before: Line, right: Line, printed: Line): StageId | undefined {
  if (sameLine(right, printed)) return undefined;
  const sum = sumOf(printed);
  if (printed.length !== before.length || Number.isNaN(sum)) return "shape";
  if (sum !== sumOf(before)) return "sum";
  if (sameLine(tilesIn(printed), tilesIn(right))) return "packing";
  const sources = sourcesOf(before, printed);
  if (!sources) return "order";
  return sources.every(isOneOrAPair) ? "pairing" : "too-many";
}

/** A wrong line (a row or a column, read from the wall) belongs to the first that applies. */
export const STAGE_IDS = ["shape", "sum", "packing", "order", "too-many", "pairing"] as const;
export type StageId = (typeof STAGE_IDS)[number];
