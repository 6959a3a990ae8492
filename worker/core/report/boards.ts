import type { Grid } from "../puzzle/index.ts";

export type Paint = (style: "bold" | "red" | "green" | "dim", text: string) => string;

const CODES = { bold: 1, dim: 2, red: 31, green: 32 };
export const inColour: Paint = (style, text) => `\x1b[${CODES[style]}m${text}\x1b[0m`;
export const plainly: Paint = (_, text) => text;

const MAX_WIDTH = 100;
const GUTTER = "   ";

/** The board in a report's case or answer, if it is a whole one. */
export function gridIn(text: string): Grid | undefined {
  const board = text.slice(text.lastIndexOf(";") + 1).trim();
  const grid = board.split("|").map((row) => row.split(" ").map(Number));
  return /^[\d |.-]+$/.test(board) && grid.every((row) => row.length === grid.length) ? grid : undefined;
}

export interface Panel {
  title: string;
  grid: Grid;
  /** Cells that differ from this board are put in brackets, which needs no colour. */
  against?: Grid;
}

/** Rows of equal width, with their cells in columns. */
function drawRows(grid: Grid, against: Grid | undefined, paint: Paint): { width: number; rows: string[] } {
  const widths = grid[0].map((_, column) => Math.max(...grid.map((row) => String(row[column]).length)));
  const cell = (tile: number, row: number, column: number) => {
    const text = String(tile || ".");
    const padding = " ".repeat(widths[column] - text.length);
    const isWrong = against !== undefined && against[row][column] !== tile;
    return padding + (isWrong ? paint("red", `[${text}]`) : against ? ` ${text} ` : ` ${text}`);
  };
  return {
    width: widths.reduce((sum, width) => sum + width + (against ? 2 : 1), 0),
    rows: grid.map((tiles, row) => tiles.map((tile, column) => cell(tile, row, column)).join("")),
  };
}

function draw({ title, grid, against }: Panel, paint: Paint): { width: number; lines: string[] } {
  const board = drawRows(grid, against, paint);
  const width = Math.max(board.width, title.length + 1);
  const rows = board.rows.map((row) => row + " ".repeat(width - board.width));
  return { width, lines: [paint("dim", ` ${title}`.padEnd(width)), ...rows] };
}

export interface WrongLine {
  /** Such as "Row 3". */
  name: string;
  before?: number[];
  expected: number[];
  actual: number[];
}

/** One row or column before the move, as expected and as printed, one below the other. */
export function drawLine({ name, before, expected, actual }: WrongLine, paint: Paint): string[] {
  const right = before ? [before, expected] : [expected];
  const titles = ["before", "expected", "actual"].slice(before ? 0 : 1);
  return drawRows([...right, actual], [...right, expected], paint).rows.map((row, at) =>
    `${(at === 0 ? name : "").padEnd(10)}${paint("dim", titles[at].padEnd(9))}${row}`.trimEnd(),
  );
}

/** Boards of one size side by side, wrapping when they do not fit. */
export function drawBoards(panels: Panel[], paint: Paint): string[] {
  const drawn = panels.map((panel) => draw(panel, paint));
  const width = drawn.reduce((sum, board) => sum + board.width + GUTTER.length, 0);
  if (width > MAX_WIDTH && panels.length > 1)
    return [...drawBoards(panels.slice(0, 1), paint), ...drawBoards(panels.slice(1), paint)];
  return drawn[0].lines.map((_, at) =>
    drawn
      .map(({ lines }) => lines[at])
      .join(GUTTER)
      .trimEnd(),
  );
}
