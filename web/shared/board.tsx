import "./board.css";
import { type Cell, type Grid, isTile, type Journey } from "../../worker/core/puzzle/index.ts";

interface BoardProps {
  label: string;
  grid: Grid;
  /** Cells that differ from this board are marked. */
  against?: Grid;
  /** How the tiles came here. They play once; give the board a new `key` to play them again. */
  journeys?: Journey[];
}

interface TileProps {
  tile: number;
  at: Cell;
  from?: Cell;
  look?: string;
}

export const colourOf = (tile: number): number | "other" => (isTile(tile) && tile <= 2048 ? tile : "other");

function Tile({ tile, at, from = at, look = "" }: TileProps) {
  const style = {
    "--row": at.row,
    "--column": at.column,
    "--down": from.row - at.row,
    "--across": from.column - at.column,
    "--length": String(tile).length,
  };
  return (
    <div class={`tile ${look}`} data-tile={colourOf(tile)} style={style}>
      {tile || ""}
    </div>
  );
}

export const gridInWords = (grid: Grid): string =>
  grid.map((tiles, row) => `Row ${row + 1}: ${tiles.map((tile) => tile || "blank").join(", ")}.`).join(" ");

export function Board({ label, grid, against, journeys }: BoardProps) {
  const cells = grid.flatMap((tiles, row) => tiles.map((tile, column) => ({ tile, at: { row, column } })));
  const differs = ({ tile, at }: TileProps) => against !== undefined && against[at.row][at.column] !== tile;
  const journeyTo = ({ row, column }: Cell) => journeys?.find(({ to }) => to.row === row && to.column === column);
  const drawn: TileProps[] = [
    ...cells.map((cell) => ({ tile: 0, at: cell.at, look: cell.tile === 0 && differs(cell) ? "differs" : "" })),
    ...(journeys ?? [])
      .filter(({ merged }) => merged)
      .map(({ tile, from, to }) => ({ tile, from, at: to, look: "absorbed" })),
    ...cells
      .filter(({ tile }) => tile !== 0)
      .map((cell) => {
        const journey = journeyTo(cell.at);
        const motion = journey && !journey.merged ? "sliding" : "arriving";
        return { ...cell, from: journey?.from, look: journeys ? motion : differs(cell) ? "differs" : "" };
      }),
  ];
  return (
    <div class="board" role="img" aria-label={`${label}. ${gridInWords(grid)}`} style={{ "--side": grid.length }}>
      {drawn.map((props, index) => (
        <Tile key={index} {...props} />
      ))}
    </div>
  );
}
