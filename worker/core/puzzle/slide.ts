import { blankGrid, type Case, type Cell, DIRECTIONS, type Grid, turnToLeft } from "./board.ts";

export interface Journey {
  /** The tile's value before the move. */
  tile: number;
  from: Cell;
  to: Cell;
  /** True for both tiles of a pair. */
  merged: boolean;
}

export interface Move {
  grid: Grid;
  moved: boolean;
  /** The sum of the tiles made by merging. */
  points: number;
  journeys: Journey[];
}

/** Tiles travel as far as they can. Equal tiles that meet become their sum: nearest the wall first, and once a move. */
export function slide({ direction, grid }: Case): Move {
  if (!DIRECTIONS.includes(direction) || grid.some((row) => row.length !== grid.length)) {
    throw new TypeError(`slide takes one of ${DIRECTIONS.join(", ")}, and a square grid`);
  }
  const after = blankGrid(grid.length);
  const journeys: Journey[] = [];
  const cells = grid.map((tiles, row) => tiles.map((_, column): Cell => ({ row, column })));
  const tileAt = ({ row, column }: Cell) => grid[row][column];

  for (const line of turnToLeft(cells, direction)) {
    const waiting = line.filter(tileAt);
    for (const to of line) {
      if (waiting.length === 0) break;
      const merged = waiting.length > 1 && tileAt(waiting[0]) === tileAt(waiting[1]);
      for (const from of waiting.splice(0, merged ? 2 : 1)) {
        after[to.row][to.column] += tileAt(from);
        journeys.push({ tile: tileAt(from), from, to, merged });
      }
    }
  }

  const moved = journeys.some(({ from, to }) => from !== to);
  const points = journeys.reduce((sum, { tile, merged }) => (merged ? sum + tile : sum), 0);
  return { grid: after, moved, points, journeys };
}
