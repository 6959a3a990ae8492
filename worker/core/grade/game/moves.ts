// What can be said of one move, from the boards before and after it. The second also holds a new tile.
import {
  blankGrid,
  DIRECTIONS,
  type Direction,
  type Grid,
  mirror,
  sameGrid,
  sameLine,
  slide,
  sumOf,
  transpose,
  turnBack,
  turnToLeft,
} from "../../puzzle/index.ts";
import type { SeenMove } from "./player.ts";

const NEW_TILES = [2, 4, 8];
/** Some games add two or three on purpose. */
const MAX_NEW_TILES = 3;

export const slid = (grid: Grid, direction: Direction): Grid => slide({ direction, grid }).grid;
export const blanksIn = (grid: Grid): number => grid.flat().filter((tile) => tile === 0).length;
export const gainOf = (before: Grid, after: Grid): number => sumOf(after.flat()) - sumOf(before.flat());

/** How many new tiles make `after` out of `grid`; undefined if it differs in another way. */
export function tilesAdded(grid: Grid, after: Grid): number | undefined {
  if (grid.length !== after.length) return undefined;
  let added = 0;
  for (const [row, tiles] of grid.entries())
    for (const [column, tile] of tiles.entries()) {
      const seen = after[row][column];
      if (seen === tile) continue;
      if (tile !== 0 || !NEW_TILES.includes(seen)) return undefined;
      added++;
    }
  return added <= MAX_NEW_TILES ? added : undefined;
}

/** Whether a tile has left its cell or changed. A new tile alone is no movement. */
export const hasMovement = (before: Grid, after: Grid): boolean =>
  before.some((tiles, row) => tiles.some((tile, column) => tile > 0 && after[row]?.[column] !== tile));

/** The directions in which a right slide moves tiles and gives `after`. */
export const directionsBetween = (before: Grid, after: Grid): Direction[] =>
  hasMovement(before, after) ? DIRECTIONS.filter((one) => tilesAdded(slid(before, one), after) !== undefined) : [];

const flip = (grid: Grid) => grid.toReversed();
const FLIPS = [(grid: Grid) => grid, mirror, flip, (grid: Grid) => mirror(flip(grid))];
/** The eight ways to turn or mirror a board. The first leaves it as it is. */
export const SYMMETRIES: ((grid: Grid) => Grid)[] = [
  ...FLIPS,
  ...FLIPS.map((one) => (grid: Grid) => one(transpose(grid))),
];

/** Whether `line` slides left into `result` once it has up to `more` new tiles. */
function slidesInto(line: number[], result: number[], more: number): boolean {
  if (sumOf(line) >= sumOf(result)) return sameLine(slid(blankGrid(line.length).with(0, line), "LEFT")[0], result);
  const fitsWith = (tile: number, at: number) => slidesInto(line.with(at, tile), result, more - 1);
  return more > 0 && line.some((tile, at) => tile === 0 && (fitsWith(2, at) || fitsWith(4, at)));
}

/** A wrong move may be a right slide with an odd new tile: on top of another, before the slide, or a 16. */
export function hasOddNewTile({ before, after, expected, direction }: SeenMove): boolean {
  const slidTiles = expected.flat();
  const others = after.flat().filter((tile, at) => tile !== slidTiles[at]);
  const results = turnToLeft(after, direction);
  const keepsSlide = !hasMovement(expected, after);
  return (
    (keepsSlide && (others.length === 1 || others.every((tile) => NEW_TILES.includes(tile)))) ||
    (others.length === 1 && (others[0] === 2 || others[0] === 4)) ||
    (gainOf(before, after) <= 4 * MAX_NEW_TILES &&
      turnToLeft(before, direction).every((line, at) => slidesInto(line, results[at], MAX_NEW_TILES)))
  );
}

/** What the game's slide gave, without the new tile. Which tile is new is sometimes a guess: `4 2 2 0` from `2 2 2 0`. */
export function withoutNewTile({ before, after, expected, direction }: SeenMove): { grid: Grid; isGuess: boolean } {
  const wholes = [before, ...DIRECTIONS.map((one) => slid(before, one)), ...SYMMETRIES.map((turn) => turn(expected))];
  const fitting = wholes.filter((grid) => (tilesAdded(grid, after) ?? MAX_NEW_TILES) <= 1);
  const whole = tilesAdded(expected, after) === undefined ? fitting[0] : expected;
  if (whole) return { grid: whole, isGuess: fitting.some((grid) => !sameGrid(grid, whole)) };

  const rightLines = turnToLeft(expected, direction);
  const lines = turnToLeft(after, direction);
  const added = lines.map((line, at) => tilesAdded([rightLines[at]], [line]));
  const isFound = added.some(Boolean);
  let isGuess = false;
  const cleaned = lines.map((line, at) => {
    if (added[at] !== undefined) return rightLines[at];
    const gain = sumOf(line) - sumOf(rightLines[at]);
    if (isFound || gain === 0) return line;
    const places = NEW_TILES.includes(gain) ? line.flatMap((tile, step) => (tile === gain ? step : [])) : [];
    isGuess ||= places.length !== 1;
    return places.length > 0 ? line.with(places[places.length - 1], 0) : line;
  });
  return { grid: turnBack(cleaned, direction), isGuess };
}
