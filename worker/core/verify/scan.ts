import { BAR, isLineEnd, LF, MAX_SIDE, range, SPACE, ZERO } from "../puzzle/index.ts";
import type { Slip } from "./formatting.ts";

export interface FoundBoard {
  side: number;
  tiles: number[];
  slips: Slip[];
  /** Where its last line ends. */
  end: number;
  /** One, if not given. */
  lineCount?: number;
  isCase?: boolean;
  label?: string;
}

/** Reused, so that each board costs one array of just its size. */
const tiles = range(MAX_SIDE * MAX_SIDE);

export const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/**
 * Reads the usual line without decoding it: whole numbers in a square, perhaps with a space or a bar left over from a
 * printing loop. It agrees with `parseLooseBoard`, to which it leaves every other line.
 */
export function scanBoard(bytes: Uint8Array, start: number): FoundBoard | undefined {
  const byteAt = (at: number) => (at < bytes.length ? bytes[at] : LF);
  let count = 0;
  let side = 0;
  let rows = 0;
  let hasSpaceAtBar = false;
  for (let at = start; count < tiles.length && isDigit(byteAt(at)); ) {
    let tile = bytes[at++] - ZERO;
    // Nine digits at most, which an array holds as a small integer.
    while (tile > 0 && tile < 1e8 && isDigit(byteAt(at))) tile = 10 * tile + bytes[at++] - ZERO;
    tiles[count++] = tile;
    const hasSpace = byteAt(at) === SPACE;
    if (hasSpace && isDigit(byteAt(++at))) continue;

    side ||= count;
    if (count !== ++rows * side) return undefined;
    const hasBar = byteAt(at) === BAR;
    if (hasBar) at++;
    hasSpaceAtBar ||= hasSpace && hasBar;
    if (rows < side && hasBar) continue;
    if (rows < side || !isLineEnd(byteAt(at))) return undefined;

    const slips: Slip[] = [];
    if (hasSpace && !hasBar) slips.push("trailing-space");
    if (hasSpaceAtBar) slips.push("extra-space");
    if (hasBar) slips.push("trailing-bar");
    return { side, tiles: tiles.slice(0, count), slips, end: at };
  }
  return undefined;
}
