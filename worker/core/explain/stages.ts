// Says how a line is wrong with no list of mistakes, by tracing each printed tile back to the tiles that made it.
import { sameLine, sumOf } from "../puzzle/index.ts";
import { type Line, tilesIn } from "./line.ts";

/** For each printed tile, the neighbouring tiles that add up to it. Undefined if there is no such way. */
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
