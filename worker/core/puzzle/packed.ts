// The fast path: cases as bytes, with no allocation. Property tests hold it equal to parseCase and slide.
import { type Case, CHALLENGE, DIRECTIONS, MAX_SIDE, toRows } from "./board.ts";

/** A case in a buffer that the next case reuses. A cell holds its tile's rank: 0 for a blank, else log2. */
export class PackedCase {
  /** An index into DIRECTIONS. */
  direction = 0;
  side = 0;
  readonly cells: Uint8Array = new Uint8Array(MAX_SIDE * MAX_SIDE);
}

export const MAX_CHALLENGE_RANK = Math.log2(CHALLENGE.maxTile);

export const tileOf = (rank: number): number => ((1 << rank) & ~1) >>> 0;
export const rankOf = (tile: number): number => (tile === 0 ? 0 : 31 - Math.clz32(tile));

export function pack({ direction, grid }: Case, into: PackedCase): void {
  into.direction = DIRECTIONS.indexOf(direction);
  into.side = grid.length;
  let at = 0;
  for (const row of grid) for (const tile of row) into.cells[at++] = rankOf(tile);
}

/** The tiles, row after row. */
export function unpackTiles(cells: Uint8Array, side: number): number[] {
  const tiles = new Array<number>(side * side);
  for (let cell = 0; cell < tiles.length; cell++) tiles[cell] = tileOf(cells[cell]);
  return tiles;
}

export const unpack = ({ direction, side, cells }: PackedCase): Case => ({
  direction: DIRECTIONS[direction],
  grid: toRows(unpackTiles(cells, side), side),
});

/** For each direction and side: the first line's cell at the wall, and the steps along a line and to the next. */
export const wallOf = (direction: number, side: number): number =>
  direction & 1 ? (direction & 2 ? side * (side - 1) : side - 1) : 0;
export const stepAlong = (direction: number, side: number): number =>
  (direction & 2 ? side : 1) * (direction & 1 ? -1 : 1);
export const stepAcross = (direction: number, side: number): number => (direction & 2 ? 1 : side);

// A line is slid by a table, because a processor cannot predict branches on random tiles.
// The state is the rank of the tile placed last, and whether it is the result of a merge.
const RANK = 0b11111;
const MERGED = 0b100000;
const STATE = MERGED | RANK;
const ADVANCE_BIT = 6;

function nextState(state: number, rank: number): number {
  if (rank === 0) return state;
  if (state === 0) return rank;
  return state === rank ? (rank + 1) | MERGED : rank | (1 << ADVANCE_BIT);
}

const TRANSITIONS = new Uint8Array(64 * 32).map((_, index) => nextState(index >> 5, index & RANK));

/** Writes the ranks after the move into `after`. */
export function slidePacked({ direction, side, cells }: PackedCase, after: Uint8Array): void {
  const transitions = TRANSITIONS;
  const along = stepAlong(direction, side);
  const across = stepAcross(direction, side);
  for (let line = 0, wall = wallOf(direction, side); line < side; line++, wall += across) {
    let state = 0;
    for (let step = 0, from = wall, to = wall; step < side; step++, from += along) {
      const next = transitions[(state << 5) | cells[from]];
      to += along & -(next >> ADVANCE_BIT);
      after[from] = 0;
      after[to] = next & RANK;
      state = next & STATE;
    }
  }
}
