import { type Game, type Grid, makeTarget, numeral, wrap } from "../../worker/core/puzzle/index.ts";

/** Of the 256 colours, for a blank, then 2, 4, 8 and so on. Higher tiles keep the last. */
const BACKGROUNDS = [250, 255, 230, 223, 216, 209, 203, 229, 228, 227, 221, 220, 153, 117, 147];
const LINES_AROUND_BOARD = 6;
const HELP = "Arrows or W A S D move, U undoes, Q quits.";

export interface Screen {
  columns: number;
  rows: number;
  hasColour: boolean;
}

const digitsIn = (grid: Grid) => String(Math.max(...grid.flat())).length;

function paint(tile: number, text: string): string {
  const background = BACKGROUNDS[Math.min(Math.log2(tile || 1), BACKGROUNDS.length - 1)];
  return `\x1b[1;38;5;${tile ? 16 : 244};48;5;${background}m${text}\x1b[0m`;
}

/** Every tile is as wide as the widest needs, and as roomy as the screen allows. */
export function drawBoard(grid: Grid, { columns, rows, hasColour }: Screen): string[] {
  const side = grid.length;
  const digits = digitsIn(grid);
  const width = Math.max(digits, Math.min(Math.max(digits + 2, 7), Math.floor((columns - 1) / side) - 1));
  const room = rows - LINES_AROUND_BOARD;
  const isTall = hasColour && room >= 3 * side;
  const hasGaps = room >= (isTall ? 4 : 2) * side - 1;
  const lineOf = (tiles: number[], label: (tile: number) => string) =>
    tiles
      .map((tile) => {
        const text = label(tile)
          .padStart((width + label(tile).length + 1) >> 1)
          .padEnd(width);
        return ` ${hasColour ? paint(tile, text) : text}`;
      })
      .join("");
  return grid.flatMap((tiles, row) => {
    const padding = isTall ? [lineOf(tiles, () => "")] : [];
    return [...(row > 0 && hasGaps ? [""] : []), ...padding, lineOf(tiles, (tile) => String(tile || ".")), ...padding];
  });
}

export const drawHeading = ({ score, moveCount, setup }: Game): string =>
  ` Score ${numeral(score)}   Moves ${numeral(moveCount)}   Target ${makeTarget(setup.target)}`;

export function drawGame(game: Game, message: string, screen: Screen): string[] {
  const board = drawBoard(game.grid, screen);
  const widest = 1 + game.grid.length * (1 + digitsIn(game.grid));
  if (board.length + 2 > screen.rows || widest > screen.columns) return ["Too small a window.", "Enlarge it, or Q."];
  // An empty message keeps its line, so that the help does not jump.
  const words = [message, HELP].flatMap((text) => (text ? wrap(text, Math.max(1, screen.columns - 2)) : ""));
  const gap = board.length + 5 <= screen.rows ? [""] : [];
  return [drawHeading(game), ...gap, ...board, ...gap, ...words.map((line) => ` ${line}`)];
}
