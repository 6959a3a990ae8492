// The fast path: cases as bytes, with no allocation. Property tests hold it equal to parseCase and slide.
import { type Case, CHALLENGE, DIRECTIONS, MAX_SIDE, range, toRows } from "./board.ts";
import { BAR, CR, LF, SPACE, toUtf8, ZERO } from "./bytes.ts";

/** A case in a buffer that the next case reuses. A cell holds its tile's rank: 0 for a blank, else log2. */
export class PackedCase {
  /** An index into DIRECTIONS. */
  direction = 0;
  side = 0;
  readonly cells: Uint8Array = new Uint8Array(MAX_SIDE * MAX_SIDE);
}

const MAX_CHALLENGE_RANK = Math.log2(CHALLENGE.maxTile);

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

// How to walk a board's lines by cell number. For UP on side 4, the first line starts at cell 0, its next cell is 4
// further on, and the next line starts 1 further on. In a direction, bit 1 means backward and bit 2 vertical.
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
      // Adds `along` if the bit is set, and 0 if not.
      to += along & -(next >> ADVANCE_BIT);
      after[from] = 0;
      after[to] = next & RANK;
      state = next & STATE;
    }
  }
}

// Canonical lines, read and written as bytes. Nine tiles in ten are one digit, so the reader bets on that.

const NO_TILE = 0xff;
const RANKS = new Uint8Array(CHALLENGE.maxTile + 1).fill(NO_TILE);
for (let rank = 0; rank <= MAX_CHALLENGE_RANK; rank++) RANKS[tileOf(rank)] = rank;
const DIGIT_RANKS = new Uint8Array(256).fill(NO_TILE);
DIGIT_RANKS.set(RANKS.subarray(0, 10), ZERO);

/** By rank, up to the sum of the two largest tiles. */
const DIGITS = range(32).map((rank) => toUtf8(String(tileOf(rank))));
const DIRECTION_WORDS = DIRECTIONS.map((direction) => toUtf8(`${direction}; `));
const DIRECTION_BY_INITIAL = new Int8Array(256).fill(-1);
for (const [index, word] of DIRECTION_WORDS.entries()) DIRECTION_BY_INITIAL[word[0]] = index;
const SEMICOLON = 0x3b;

/** By side: the byte that follows each cell. */
const SEPARATORS = range(MAX_SIDE + 1).map((side) => {
  const separators = new Uint8Array(side * side).fill(SPACE);
  for (let row = 1; row <= side; row++) separators[row * side - 1] = row < side ? BAR : LF;
  return separators;
});

/**
 * Reads the line at `start` if it is a canonical case within the challenge, checking every byte.
 * Returns where the line ends, or -1 to leave it to the ordinary reader.
 */
export function scanCase(bytes: Uint8Array, start: number, into: PackedCase): number {
  const direction = DIRECTION_BY_INITIAL[bytes[start]];
  if (direction < 0) return -1;
  const word = DIRECTION_WORDS[direction];
  let at = start;
  for (let letter = 0; letter < word.length; letter++) if (bytes[at++] !== word[letter]) return -1;

  let side = bytes[at++] - ZERO;
  if (side === 1 && bytes[at++] === ZERO) side = 10;
  else if (!(side >= CHALLENGE.minSide && side <= 9)) return -1;
  if (bytes[at++] !== SEMICOLON || bytes[at++] !== SPACE) return -1;

  into.direction = direction;
  into.side = side;
  return scanCells(bytes, at, SEPARATORS[side], into.cells);
}

function scanCells(bytes: Uint8Array, start: number, separators: Uint8Array, cells: Uint8Array): number {
  const digitRanks = DIGIT_RANKS;
  const cellCount = separators.length;
  let at = start;
  for (let cell = 0; cell < cellCount; cell++) {
    const separator = separators[cell];
    let rank = digitRanks[bytes[at]];
    if (bytes[at + 1] === separator) {
      at += 2;
    } else {
      let tile = 0;
      const first = at;
      while (bytes[at] >= ZERO && bytes[at] <= ZERO + 9 && at - first < 4) tile = tile * 10 + bytes[at++] - ZERO;
      if (tile > CHALLENGE.maxTile || at === first || (bytes[first] === ZERO && at - first > 1)) return -1;
      if (bytes[at] !== separator && !(separator === LF && bytes[at] === CR)) return -1;
      rank = RANKS[tile];
      at++;
    }
    if (rank === NO_TILE) return -1;
    cells[cell] = rank;
  }
  return at - 1;
}

/** By rank: the first four digits, a byte each, and how many digits there are. */
const FIRST_DIGITS = Int32Array.from(DIGITS, ([a, b = 0, c = 0, d = 0]) => a | (b << 8) | (c << 16) | (d << 24));
const DIGIT_COUNTS = Uint8Array.from(DIGITS, ({ length }) => length);

/** Writes a board and its newline at `start`, and returns where they end. The two bytes after that may be spoilt. */
export function printCells(cells: Uint8Array, side: number, bytes: Uint8Array, start: number): number {
  const separators = SEPARATORS[side];
  const cellCount = separators.length;
  let at = start;
  for (let cell = 0; cell < cellCount; cell++) {
    const rank = cells[cell];
    // Four digits are always written, since that costs less than a branch on a random tile.
    const digits = FIRST_DIGITS[rank];
    bytes[at] = digits;
    bytes[at + 1] = digits >> 8;
    bytes[at + 2] = digits >> 16;
    bytes[at + 3] = digits >> 24;
    const digitCount = DIGIT_COUNTS[rank];
    if (digitCount > 4) bytes.set(DIGITS[rank], at);
    at += digitCount;
    bytes[at++] = separators[cell];
  }
  return at;
}

/** Writes a case and its newline at `start`, and returns where they end. */
export function printCase({ direction, side, cells }: PackedCase, bytes: Uint8Array, start: number): number {
  const word = DIRECTION_WORDS[direction];
  let at = start;
  for (let letter = 0; letter < word.length; letter++) bytes[at++] = word[letter];
  if (side >= 10) bytes[at++] = ZERO + Math.floor(side / 10);
  bytes[at++] = ZERO + (side % 10);
  bytes[at++] = SEMICOLON;
  bytes[at++] = SPACE;
  return printCells(cells, side, bytes, at);
}
