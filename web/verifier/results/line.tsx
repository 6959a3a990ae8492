import type { ComponentChild } from "preact";
import type { Grid } from "../../../worker/core/puzzle/board.ts";
import { reveal } from "../../../worker/core/puzzle/text.ts";

/** Somebody's text, with each invisible character as a small label. */
export function Revealed({ text }: { text: string }) {
  const parts = reveal(text).split(/‹([^‹›]*)›/);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 ? (
          <span key={index} class="invisible">
            {part}
          </span>
        ) : (
          part
        ),
      )}
    </>
  );
}

/** A board on one line, with the tiles that differ marked. A long one starts at the first row that differs. */
export function BoardLine({ grid, against }: { grid: Grid; against: Grid }) {
  const firstDiffering = grid.findIndex((tiles, row) => tiles.some((tile, column) => tile !== against[row][column]));
  const skipped = firstDiffering * grid.length > 12 ? firstDiffering : 0;
  const parts: ComponentChild[] = skipped > 0 ? ["…|"] : [];
  for (let row = skipped; row < Math.min(grid.length, skipped + 100 / grid.length); row++) {
    grid[row].forEach((tile, column) => {
      parts.push(tile === against[row][column] ? String(tile) : <mark>{tile}</mark>);
      parts.push(column < grid.length - 1 ? " " : row < grid.length - 1 ? "|" : "");
    });
  }
  return <>{parts}</>;
}
