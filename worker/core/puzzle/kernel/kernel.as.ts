// AssemblyScript, compiled to WebAssembly SIMD by the build. It solves a run of canonical lines within the
// challenge, checks every byte, and stops at the first line that is anything else. No branch depends on a tile.

export const WINDOW: i32 = 16384;
/** Loads and stores are wider than what they carry. */
const SLACK = 1024;
export const INPUT = memory.data(WINDOW + SLACK, 16);
/** An answer is never longer than its case. */
export const OUTPUT = memory.data(WINDOW + SLACK, 16);
/** The cases as they were read, for the judge: direction, side, then a rank for each cell. */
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

/** u16 offsets of the input's bytes that are not digits. Each tile starts just after one. */
const MARKS = memory.data(2 * (WINDOW + SLACK), 16);
/** The board's ranks (0 for a blank, else log2), a line in each vector, turned so that the move is LEFT. */
const LINES = memory.data(16 * MAX_SIDE, 16);

/** By direction and side: text such as "LEFT; 4; ", with its length in the last byte. */
const HEADERS = memory.data(16 * 4 * 16, 16);
/** By direction, side and cell: the cell's place in LINES, and the offset in TOKENS for the separator after it. */
const LAYOUTS = memory.data(256 * 4 * 16, 16);
/** By separator and rank: u64 text such as "16|", with its length in the top byte. */
const TOKENS = memory.data(8 * 16 * 3, 16);
/** By a tile's first two bytes: the only rank that it can be. */
const RANKS = memory.data(65536, 16);
/** By a mask of lanes: the shuffle that gathers those lanes at the front. */
const GATHERS = memory.data(16 * 1024, 16);
/** By a mask of the lanes that equal the next: 1 in each lane that doubles, and 0xff in each that it absorbs. */
const MERGES = memory.data(16 * 1024, 16);

/** Solves the first `length` bytes of INPUT, and returns the length of OUTPUT. */
export function solve(length: i32): i32 {
  const marksEnd = findMarks(length);
  let marks = MARKS;
  let start = INPUT;
  let output = OUTPUT;
  lineCount = 0;
  packedLength = 0;
  while (marks < marksEnd) {
    const initial = load<u8>(start);
    const direction = i32(initial === 0x52) + 2 * i32(initial === 0x55) + 3 * i32(initial === 0x44); // R, U, D
    const letters = (0x4254 >> (4 * direction)) & 15;
    const digit = i32(load<u8>(start + letters + 2)) - ZERO;
    const side = digit === 1 ? 10 : digit;
    if (side < MIN_SIDE || side > MAX_SIDE || !hasHeader(start, 16 * direction + side)) break;

    // The header's marks are its letters and twice "; ". Its last one comes just before the first tile.
    marks += 2 * (letters + 3);
    const lastMark = marks + 2 * side * side;
    if (lastMark >= marksEnd) break;
    const end = INPUT + load<u16>(lastMark);
    const isCrlf = load<u16>(end) === (CR | (LF << 8));
    if (load<u8>(end) === CR) store<u8>(end, LF);

    const layout = LAYOUTS + 256 * (16 * direction + side);
    store<u16>(PACKED + packedLength, direction | (side << 8));
    if (!readBoard(marks, layout, side * side, PACKED + packedLength + 2)) break;
    for (let line = 0; line < side; line++) slideLine(LINES + 16 * line, side);
    output = writeBoard(output, layout, side * side);

    lineCount++;
    packedLength += 2 + side * side;
    lastLineEnd = i32(end - INPUT);
    start = end + 1 + usize(isCrlf);
    marks = lastMark + 2 + 2 * usize(isCrlf);
  }
  return i32(output - OUTPUT);
}

function findMarks(length: i32): usize {
  v128.store(INPUT + length, i8x16.splat(i8(ZERO)));
  let marks = MARKS;
  for (let at = 0; at < length; at += 16) {
    const digits = i8x16.sub(v128.load(INPUT + at), i8x16.splat(i8(ZERO)));
    const mask = i8x16.bitmask(i8x16.gt_u(digits, i8x16.splat(9)));
    marks = listLanes(listLanes(marks, mask & 255, at), mask >> 8, at + 8);
  }
  return marks;
}

function listLanes(marks: usize, mask: i32, first: i32): usize {
  v128.store(marks, i16x8.add(v128.load8x8_u(GATHERS + 16 * mask), i16x8.splat(i16(first))));
  return marks + 2 * popcnt(mask);
}

function hasHeader(start: usize, index: i32): bool {
  const header = HEADERS + 16 * index;
  const equal = i8x16.bitmask(i8x16.eq(v128.load(start), v128.load(header)));
  return ctz(~equal) >= i32(load<u8>(header, 15));
}

function readBoard(marks: usize, layout: usize, cellCount: i32, packed: usize): bool {
  let wrongBits: u64 = 0;
  for (let at: usize = 0; at < usize(2 * cellCount); at += 2) {
    const text = load<u64>(load<u16>(marks + at), INPUT + 1);
    const rank = u32(load<u8>(usize(text & 0xffff), RANKS));
    const token = load<u64>(8 * (rank + load<u8>(layout + at, 1)), TOKENS);
    wrongBits |= (text ^ token) << (64 - 8 * (token >> 56));
    store<u8>(load<u8>(layout + at), rank, LINES);
    store<u8>(packed + (at >> 1), rank);
  }
  return wrongBits === 0;
}

function slideLine(address: usize, side: i32): void {
  const tiles = closeGaps(v128.load(address), side);
  const next = i8x16.swizzle(tiles, i8x16(1, 2, 3, 4, 5, 6, 7, 8, 9, -1, -1, -1, -1, -1, -1, -1));
  const pairs = i8x16.bitmask(v128.and(i8x16.eq(tiles, next), i8x16.gt_s(tiles, i8x16.splat(0))));
  const merges = v128.load(MERGES + 16 * pairs);
  const absorbed = i8x16.lt_s(merges, i8x16.splat(0));
  v128.store(address, closeGaps(v128.andnot(i8x16.add(tiles, merges), absorbed), side));
}

function closeGaps(line: v128, side: i32): v128 {
  const filled = i8x16.bitmask(i8x16.gt_s(line, i8x16.splat(0))) & ((1 << side) - 1);
  return i8x16.swizzle(line, v128.load(GATHERS + 16 * filled));
}

function writeBoard(start: usize, layout: usize, cellCount: i32): usize {
  let output = start;
  for (let at = layout; at < layout + 2 * cellCount; at += 2) {
    const token = load<u64>(8 * (u32(load<u8>(load<u8>(at), LINES)) + load<u8>(at, 1)), TOKENS);
    store<u64>(output, token);
    output += usize(token >> 56);
  }
  return output;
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

function fillTokens(kind: i32, separator: i32): void {
  for (let rank = 0; rank <= MAX_RANK + 1; rank++) {
    const token = TOKENS + 8 * (16 * kind + rank);
    const end = writeNumber(token, rank === 0 ? 0 : 1 << rank);
    store<u8>(end, separator);
    store<u8>(token, u8(end + 1 - token), 7);
    if (rank <= MAX_RANK) store<u8>(RANKS + load<u16>(token), rank);
  }
}

function fillDirection(direction: i32, name: string, isVertical: bool, isBackward: bool): void {
  for (let side = MIN_SIDE; side <= MAX_SIDE; side++) {
    const header = HEADERS + 16 * (16 * direction + side);
    const end = writeText(writeNumber(writeText(writeText(header, name), "; "), side), "; ");
    store<u8>(header, u8(end - header), 15);
    for (let cell = 0; cell < side * side; cell++) {
      const row = cell / side;
      const column = cell % side;
      const step = isVertical ? row : column;
      const entry = LAYOUTS + 256 * (16 * direction + side) + 2 * cell;
      store<u8>(entry, 16 * (isVertical ? column : row) + (isBackward ? side - 1 - step : step));
      store<u8>(entry, column < side - 1 ? 0 : row < side - 1 ? 16 : 32, 1);
    }
  }
}

function fillMask(mask: i32): void {
  let gather = GATHERS + 16 * mask;
  v128.store(gather, i8x16.splat(-1));
  for (let lane = 0; lane < MAX_SIDE; lane++) if (mask & (1 << lane)) store<u8>(gather++, lane);
  for (let lane = 0; lane < MAX_SIDE; lane++) if (mask & (1 << lane)) store<u16>(MERGES + 16 * mask + lane++, 0xff01);
}

fillTokens(0, SPACE);
fillTokens(1, BAR);
fillTokens(2, LF);
fillDirection(0, "LEFT", false, false);
fillDirection(1, "RIGHT", false, true);
fillDirection(2, "UP", true, false);
fillDirection(3, "DOWN", true, true);
for (let mask = 0; mask < 1024; mask++) fillMask(mask);
