// Smaller cases, to run a program on.
import { blankLine, type Case, CHALLENGE, DIRECTIONS, type Direction, type Lines, range } from "../puzzle/index.ts";
import { boardWith, compareLines, type Line } from "./line.ts";
import { turn, unturn } from "./seen.ts";

const TILE_SIZE = 2 ** 35;

/** Smaller is a shorter side, then fewer tiles, then lower ones, then nearer the first line's wall. */
export function sizeOf(lines: Lines): number {
  let size = lines.length * 2 ** 46;
  lines.forEach((line, index) => {
    line.forEach((tile, step) => {
      if (tile !== 0) size += TILE_SIZE + 128 * Math.min(tile, 2 ** 16) + index + step;
    });
  });
  return size;
}

/** A blank board teaches nothing, so it counts as two tiles. */
const sizeOfCase = (one: Case) => {
  const { before } = turn(one);
  return sizeOf(before) + (before.some((line) => line.some(Boolean)) ? 0 : 2 * TILE_SIZE);
};

/** Of two that are alike, a move LEFT is the easier to read. */
export const bySize = (a: Case, b: Case): number =>
  sizeOfCase(a) - sizeOfCase(b) || DIRECTIONS.indexOf(a.direction) - DIRECTIONS.indexOf(b.direction);

const alone = (line: Line, index: number): Lines => boardWith([line], line.length, index);

function* reductions(lines: Lines): Generator<Lines> {
  const side = lines.length;
  const least = Math.min(side, CHALLENGE.minSide);
  const used = range(side).filter((index) => lines[index].some(Boolean));
  for (const index of used) {
    const line = lines[index];
    yield alone(line, index);
    yield lines.with(index, blankLine(side));
    // Stretches of the line on the smallest board, with its blanks and without.
    for (const tiles of [line, line.filter(Boolean)]) {
      for (let start = 0; start + least <= Math.max(least, tiles.length); start++) {
        yield alone([...tiles.slice(start), ...blankLine(least)].slice(0, least), 0);
      }
    }
  }
  if (side > least) {
    for (const kept of [lines.slice(1), lines.slice(0, -1)]) {
      for (const step of range(side)) yield kept.map((line) => line.toSpliced(step, 1));
    }
  }
  if (used.length > 3) return;
  const smallest = Math.min(...lines.flat().filter(Boolean));
  for (const divisor of [smallest / 2, 2]) {
    if (smallest > 2) yield lines.map((line) => line.map((tile) => tile / divisor));
  }
  for (const index of used) {
    for (const step of range(side)) {
      yield lines.with(index, lines[index].with(step, 0));
      // The tiles behind this cell, one step nearer the wall.
      yield lines.with(index, [...lines[index].toSpliced(step, 1), 0]);
    }
    for (const tile of new Set(lines[index].filter((value) => value > 2))) {
      for (const lower of [2, 4, tile / 2])
        yield lines.with(
          index,
          lines[index].map((value) => (value === tile ? lower : value)),
        );
    }
  }
}

/** Cases a step smaller than this one and still within the challenge, the smallest first. */
export function smallerThan(one: Case): Case[] {
  const { direction, before } = turn(one);
  const size = sizeOf(before);
  const sized = Array.from(reductions(before), (lines) => ({ lines, size: sizeOf(lines) })).filter(
    (other) => other.size < size,
  );
  const distinct = new Map(sized.sort((a, b) => a.size - b.size).map(({ lines }) => [lines.join("|"), lines]));
  return Array.from(distinct.values(), (lines) => unturn({ direction, before: lines }));
}

const SMALL_TILES = [0, 2, 4, 8];

/** Every line of the smallest side that has a 2 and otherwise only these tiles, the smallest first, four to a board. */
export function boardsOfSmallLines(direction: Direction): Case[] {
  const side = CHALLENGE.minSide;
  const lines = range(SMALL_TILES.length ** side)
    .map((code) =>
      range(side).map((cell) => SMALL_TILES[Math.floor(code / SMALL_TILES.length ** cell) % SMALL_TILES.length]),
    )
    .filter((line) => line.includes(2))
    .sort(compareLines);
  return range(Math.ceil(lines.length / side)).map((board) =>
    unturn({ direction, before: boardWith(lines.slice(board * side), side) }),
  );
}
