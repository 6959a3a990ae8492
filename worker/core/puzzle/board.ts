export const DIRECTIONS = ["LEFT", "RIGHT", "UP", "DOWN"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Rows from the top; 0 is a blank. */
export type Grid = number[][];

export interface Case {
  direction: Direction;
  grid: Grid;
}

export interface Cell {
  row: number;
  column: number;
}

/** What the original challenge allows in a case. */
export const CHALLENGE = { minSide: 4, maxSide: 10, maxTile: 1024 } as const;
export const MAX_SIDE = 32;
export const MAX_TILE = 2 ** 30;

/** Rows or columns, each starting at the wall that its tiles move to. */
export type Lines = number[][];

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const CHALLENGE_SIDES = range(CHALLENGE.maxSide + 1).slice(CHALLENGE.minSide);

export const isTile = (value: number): boolean =>
  value === 0 || (value >= 2 && 2 ** Math.round(Math.log2(value)) === value);

export const blankLine = (length: number): number[] => new Array<number>(length).fill(0);
export const blankGrid = (side: number): Grid => blankLine(side).map(() => blankLine(side));

export function toRows(tiles: number[], side: number): Grid {
  const rows: Grid = [];
  for (let at = 0; at < tiles.length; at += side) rows.push(tiles.slice(at, at + side));
  return rows;
}

export const transpose = <T>(grid: T[][]): T[][] => grid.map((_, column) => grid.map((row) => row[column]));
export const mirror = <T>(grid: T[][]): T[][] => grid.map((row) => row.toReversed());

export const sumOf = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

export function sameLine(a: number[], b: number[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

export const sameGrid = (a: Grid, b: Grid): boolean =>
  a.length === b.length && a.every((row, index) => sameLine(row, b[index]));

export const isVertical = (direction: Direction): boolean => direction === "UP" || direction === "DOWN";
export const isBackward = (direction: Direction): boolean => direction === "RIGHT" || direction === "DOWN";

/** Turns the board so that the move is LEFT. Each row of the result is a line, starting at the wall. */
export function turnToLeft<T>(grid: T[][], direction: Direction): T[][] {
  const lines = isVertical(direction) ? transpose(grid) : grid;
  return isBackward(direction) ? mirror(lines) : lines;
}

export function turnBack<T>(lines: T[][], direction: Direction): T[][] {
  const forward = isBackward(direction) ? mirror(lines) : lines;
  return isVertical(direction) ? transpose(forward) : forward;
}

/** Map.groupBy, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
