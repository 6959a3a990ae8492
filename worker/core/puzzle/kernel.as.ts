// AssemblyScript, compiled to WebAssembly SIMD by the build. It solves a run of canonical lines within the
// challenge, checks every byte, and stops at the first line that is anything else. No branch depends on a tile.

export const WINDOW: i32 = 16384;
/** Loads and stores are wider than what they carry. */
const SLACK = 1024;
export const INPUT = memory.data(WINDOW + SLACK, 16);
/** An answer is never longer than its case. */
export const OUTPUT = memory.data(WINDOW + SLACK, 16);
/** The cases as they were read, for the judge: direction, side, then a rank (0 for a blank, else log2) for each cell. */
export const PACKED = memory.data(WINDOW + SLACK, 16);

/** What the last `solve` did: the lines solved, the length of PACKED, and where the last line ends in the input. */
export let lineCount: i32 = 0;
export let packedLength: i32 = 0;
export let lastLineEnd: i32 = 0;

const MIN_SIDE = 4;
const MAX_SIDE = 10;
const MAX_RANK = 10;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const ZERO = 0x30;
const BAR = 0x7c;
/** In place of a digit's value, and of a rank. */
const NO_DIGIT: i8 = 10;
const NO_TILE = 15;
/** Added to the rank of a tile that no space follows. */
const ENDS_ROW: i8 = 16;

/** A byte for each number on the line: its rank, perhaps with ENDS_ROW, or 0xff if it is no tile. */
const TILES = memory.data(WINDOW + SLACK, 16);
/** The board's ranks, a row or a column in each vector. */
const ROWS = memory.data(16 * MAX_SIDE, 16);
const COLUMNS = memory.data(16 * MAX_SIDE, 16);

/** By direction and side: text such as "LEFT; 4; ", with its length in the last byte. */
const HEADERS = memory.data(16 * 4 * 16, 16);
/** By side: the shuffle that keeps that many lanes, and the one that reverses them. */
const FORWARD = memory.data(16 * 16, 16);
const BACKWARD = memory.data(16 * 16, 16);
/** By side: ENDS_ROW in the last lane. */
const ROW_ENDS = memory.data(16 * 16, 16);
/** By two ranks: text such as "16 2 ", with its length in the last byte. */
const PAIRS = memory.data(16 * 256, 16);
/** By a mask of lanes: the shuffle that gathers those lanes at the front. */
const GATHERS = memory.data(16 * 1024, 16);
/** By a mask of the lanes that equal the next: 1 in each lane that doubles, and 0xff in each that it absorbs. */
const MERGES = memory.data(16 * 1024, 16);

/** A tile's last digit, plus this for the digit before it, is a different number for each tile: 16 gives 6 - 1. */
const HASH_STEPS = memory.data<i8>([0, -1, -1, 4, 0, 3, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0], 16);
const RANKS_BY_HASH = memory.data(16, 16);
/** By distance from a tile's end, and rank. For 16 they are 6, 1, NO_DIGIT, and then a negative number for "anything". */
const DIGITS = memory.data(16 * 5, 16);

/** Solves the first `length` bytes of INPUT, and returns the length of OUTPUT. */
export function solve(length: i32): i32 {
  v128.store(INPUT + length, i8x16.splat(0));
  let start = INPUT;
  let output = OUTPUT;
  lineCount = 0;
  packedLength = 0;
  while (true) {
    const initial = load<u8>(start);
    const direction = i32(initial === 0x52) + 2 * i32(initial === 0x55) + 3 * i32(initial === 0x44); // R, U, D
    // A hexadecimal digit for each direction, from the right: LEFT has 4 letters, RIGHT 5, UP 2 and DOWN 4.
    const letters = (0x4254 >> (4 * direction)) & 15;
    const digit = i32(load<u8>(start + letters + 2)) - ZERO;
    const side = digit === 1 ? 10 : digit;
    const header = HEADERS + 16 * (16 * direction + side);
    if (side < MIN_SIDE || side > MAX_SIDE || !startsWith(start, header)) break;

    const end = readTiles(start + load<u8>(header, 15), side * side);
    if (end === 0 || !readRows(side, PACKED + packedLength + 2)) break;
    store<u16>(PACKED + packedLength, direction | (side << 8));
    slideBoard(direction, side);
    output = writeRows(output, side);

    lineCount++;
    packedLength += 2 + side * side;
    lastLineEnd = i32(end - INPUT);
    start = end + 1 + usize(load<u16>(end) === (CR | (LF << 8)));
  }
  return i32(output - OUTPUT);
}

function startsWith(start: usize, header: usize): bool {
  const equal = i8x16.bitmask(i8x16.eq(v128.load(start), v128.load(header)));
  return ctz(~equal) >= i32(load<u8>(header, 15));
}

/** Fills TILES, from 16 bytes at a time. Returns where the line ends, or 0 unless it holds just that many numbers. */
function readTiles(start: usize, count: i32): usize {
  let tiles = TILES;
  let earlier = i8x16.splat(NO_DIGIT);
  for (let at = start; ; at += 16) {
    const bytes = v128.load(at);
    const digits = i8x16.min_u(i8x16.sub(bytes, i8x16.splat(i8(ZERO))), i8x16.splat(NO_DIGIT));
    const spaces = i8x16.eq(bytes, i8x16.splat(i8(SPACE)));
    const ends = i8x16.bitmask(i8x16.eq(digits, i8x16.splat(NO_DIGIT)));
    const others = ends & ~i8x16.bitmask(v128.or(spaces, i8x16.eq(bytes, i8x16.splat(i8(BAR)))));
    // Only the lanes up to the first other byte belong to this line.
    const kept = ends & (others ^ (others - 1));
    const ranks = v128.or(ranksBefore(earlier, digits), v128.andnot(i8x16.splat(ENDS_ROW), spaces));
    tiles = keepLanes(keepLanes(tiles, ranks, kept & 255), v128.shuffle<u64>(ranks, ranks, 1, 1), kept >> 8);
    earlier = digits;
    if (others === 0) continue;
    const end = at + ctz(others);
    return tiles === TILES + count && (load<u8>(end) === LF || load<u8>(end) === CR) ? end : 0;
  }
}

/** In each lane, the rank of the tile that ends just before it, or 0xff if none does. */
function ranksBefore(earlier: v128, digits: v128): v128 {
  const back1 = i8x16.shuffle(earlier, digits, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
  const back2 = i8x16.shuffle(earlier, digits, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29);
  const back3 = i8x16.shuffle(earlier, digits, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28);
  const back4 = i8x16.shuffle(earlier, digits, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27);
  const back5 = i8x16.shuffle(earlier, digits, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26);
  const ranks = lookUp(RANKS_BY_HASH, i8x16.add(back1, lookUp(HASH_STEPS, back2)));
  // The hash only says which tile it can be. A digit that differs from that tile's leaves a positive number.
  let differences = v128.xor(back1, lookUp(DIGITS, ranks));
  differences = i8x16.max_s(differences, v128.xor(back2, lookUp(DIGITS + 16, ranks)));
  differences = i8x16.max_s(differences, v128.xor(back3, lookUp(DIGITS + 32, ranks)));
  differences = i8x16.max_s(differences, v128.xor(back4, lookUp(DIGITS + 48, ranks)));
  differences = i8x16.max_s(differences, v128.xor(back5, lookUp(DIGITS + 64, ranks)));
  return v128.or(ranks, i8x16.gt_s(differences, i8x16.splat(0)));
}

function lookUp(table: usize, indices: v128): v128 {
  return i8x16.swizzle(v128.load(table), indices);
}

function keepLanes(to: usize, lanes: v128, mask: i32): usize {
  v128.store(to, i8x16.swizzle(lanes, v128.load(16 * mask, GATHERS)));
  return to + popcnt(mask);
}

/** Cuts TILES into ROWS. Returns whether all are tiles, and each row ends where it should. */
function readRows(side: i32, packed: usize): bool {
  const rowEnd = v128.load(ROW_ENDS + 16 * side);
  const lanes = v128.load(FORWARD + 16 * side);
  let highest = i8x16.splat(0);
  for (let row = 0; row < side; row++) {
    const ranks = i8x16.swizzle(v128.xor(v128.load(row * side, TILES), rowEnd), lanes);
    highest = i8x16.max_u(highest, ranks);
    v128.store(16 * row, ranks, ROWS);
    v128.store(packed + row * side, ranks);
  }
  return i8x16.all_true(i8x16.lt_u(highest, i8x16.splat(ENDS_ROW)));
}

function slideBoard(direction: i32, side: i32): void {
  const isVertical = direction > 1;
  const lines = isVertical ? COLUMNS : ROWS;
  const turn = v128.load((direction & 1 ? BACKWARD : FORWARD) + 16 * side);
  if (isVertical) transpose(ROWS, COLUMNS, side);
  for (let line = lines; line < lines + 16 * side; line += 16) {
    v128.store(line, i8x16.swizzle(slideLine(i8x16.swizzle(v128.load(line), turn)), turn));
  }
  if (isVertical) transpose(COLUMNS, ROWS, side);
}

/** The lanes past the side are left with old ranks. */
function transpose(from: usize, to: usize, side: i32): void {
  for (let line = 0; line < side; line++) {
    const first = from + line;
    let lanes = v128.load32_zero(first);
    lanes = v128.load8_lane(first, lanes, 1, 16);
    lanes = v128.load8_lane(first, lanes, 2, 32);
    lanes = v128.load8_lane(first, lanes, 3, 48);
    lanes = v128.load8_lane(first, lanes, 4, 64);
    lanes = v128.load8_lane(first, lanes, 5, 80);
    lanes = v128.load8_lane(first, lanes, 6, 96);
    lanes = v128.load8_lane(first, lanes, 7, 112);
    lanes = v128.load8_lane(first, lanes, 8, 128);
    v128.store(to + 16 * line, v128.load8_lane(first, lanes, 9, 144));
  }
}

function slideLine(line: v128): v128 {
  const tiles = closeGaps(line);
  const next = i8x16.shuffle(tiles, tiles, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
  const pairs = i8x16.bitmask(v128.and(i8x16.eq(tiles, next), i8x16.gt_s(tiles, i8x16.splat(0))));
  const merges = v128.load(16 * pairs, MERGES);
  const absorbed = i8x16.lt_s(merges, i8x16.splat(0));
  return closeGaps(v128.andnot(i8x16.add(tiles, merges), absorbed));
}

function closeGaps(line: v128): v128 {
  return i8x16.swizzle(line, v128.load(16 * i8x16.bitmask(i8x16.gt_s(line, i8x16.splat(0))), GATHERS));
}

function writeRows(start: usize, side: i32): usize {
  const padding = v128.and(i8x16.lt_s(v128.load(FORWARD + 16 * side), i8x16.splat(0)), i8x16.splat(i8(NO_TILE)));
  let output = start;
  for (let row = ROWS; row < ROWS + 16 * side; row += 16) {
    const ranks = v128.or(v128.load(row), padding);
    const offsets = v128.and(v128.or(i16x8.shl(ranks, 4), ranks), i16x8.splat(0x0ff0));
    output = writePair(output, i16x8.extract_lane_u(offsets, 0));
    output = writePair(output, i16x8.extract_lane_u(offsets, 1));
    output = writePair(output, i16x8.extract_lane_u(offsets, 2));
    output = writePair(output, i16x8.extract_lane_u(offsets, 3));
    output = writePair(output, i16x8.extract_lane_u(offsets, 4));
    store<u8>(output - 1, BAR);
  }
  store<u8>(output - 1, LF);
  return output;
}

function writePair(output: usize, offset: usize): usize {
  v128.store(output, v128.load(offset, PAIRS));
  return output + load<u8>(offset, PAIRS + 15);
}

// The tables are filled once, when the module starts.

function writeNumber(start: usize, number: i32): usize {
  const at = number > 9 ? writeNumber(start, number / 10) : start;
  store<u8>(at, ZERO + (number % 10));
  return at + 1;
}

function writeText(start: usize, text: string): usize {
  for (let at = 0; at < text.length; at++) store<u8>(start + at, text.charCodeAt(at));
  return start + text.length;
}

function tileOf(rank: i32): i32 {
  return rank === 0 ? 0 : 1 << rank;
}

function writeTile(start: usize, rank: i32): usize {
  return rank > MAX_RANK + 1 ? start : writeText(writeNumber(start, tileOf(rank)), " ");
}

function fillPair(index: i32): void {
  const pair = PAIRS + 16 * index;
  store<u8>(pair, u8(writeTile(writeTile(pair, index & 15), index >> 4) - pair), 15);
}

function fillRank(rank: i32): void {
  let at = DIGITS + rank;
  for (let rest = tileOf(rank); rest > 0 || at < DIGITS + 16; rest /= 10, at += 16) store<u8>(at, rest % 10);
  store<u8>(at, NO_DIGIT);
  for (at += 16; at < DIGITS + 16 * 5; at += 16) store<i8>(at, -128);
  store<u8>(RANKS_BY_HASH + load<u8>(DIGITS + rank) + load<i8>(HASH_STEPS + load<u8>(DIGITS + 16 + rank)), rank);
}

function fillHeader(direction: i32, name: string, side: i32): void {
  const header = HEADERS + 16 * (16 * direction + side);
  const end = writeText(writeNumber(writeText(writeText(header, name), "; "), side), "; ");
  store<u8>(header, u8(end - header), 15);
}

function fillSide(side: i32): void {
  fillHeader(0, "LEFT", side);
  fillHeader(1, "RIGHT", side);
  fillHeader(2, "UP", side);
  fillHeader(3, "DOWN", side);
  store<u8>(ROW_ENDS + 16 * side + side - 1, ENDS_ROW);
  for (let lane = 0; lane < 16; lane++) {
    store<i8>(FORWARD + 16 * side + lane, lane < side ? lane : -1);
    store<i8>(BACKWARD + 16 * side + lane, side - 1 - lane);
  }
}

function fillMask(mask: i32): void {
  let gather = GATHERS + 16 * mask;
  v128.store(gather, i8x16.splat(-1));
  for (let lane = 0; lane < MAX_SIDE; lane++) if (mask & (1 << lane)) store<u8>(gather++, lane);
  for (let lane = 0; lane < MAX_SIDE; lane++) if (mask & (1 << lane)) store<u16>(MERGES + 16 * mask + lane++, 0xff01);
}

for (let index = 0; index < 256; index++) fillPair(index);
for (let rank = 0; rank <= MAX_RANK; rank++) fillRank(rank);
for (let side = MIN_SIDE; side <= MAX_SIDE; side++) fillSide(side);
for (let mask = 0; mask < 1024; mask++) fillMask(mask);
