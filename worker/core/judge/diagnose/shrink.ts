import { blankLine, type Case, CHALLENGE, type Lines, range } from "../../puzzle/board.ts";
import { caseOf, questionOf } from "./attempt.ts";

/** Smaller is a shorter side, then fewer tiles, then lower ones, then nearer the first line's wall. */
export function sizeOf(lines: Lines): number {
  let size = lines.length * 2 ** 46;
  lines.forEach((line, index) => {
    line.forEach((tile, step) => {
      if (tile !== 0) size += 2 ** 35 + 128 * Math.min(tile, 2 ** 16) + index + step;
    });
  });
  return size;
}

export const bySize = (a: Case, b: Case): number => sizeOf(questionOf(a).before) - sizeOf(questionOf(b).before);

const alone = (line: number[], index: number): Lines =>
  range(line.length).map((at) => (at === index ? line : blankLine(line.length)));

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
    for (const step of range(side)) yield lines.with(index, lines[index].with(step, 0));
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
  const { direction, before } = questionOf(one);
  const size = sizeOf(before);
  const sized = Array.from(reductions(before), (lines) => ({ lines, size: sizeOf(lines) })).filter(
    (other) => other.size < size,
  );
  const distinct = new Map(sized.sort((a, b) => a.size - b.size).map(({ lines }) => [lines.join("|"), lines]));
  return Array.from(distinct.values(), (lines) => caseOf({ direction, before: lines }));
}

export function shrink(one: Case, stillFails: (smaller: Case) => boolean): Case {
  const smaller = smallerThan(one).find(stillFails);
  return smaller ? shrink(smaller, stillFails) : one;
}
