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

/** As much of a line as a row can show, starting near its first invisible character if that would be out of sight. */
export function excerpt(text: string): string {
  const invisible = reveal(text).indexOf("‹");
  const start = invisible > 32 ? invisible - 20 : 0;
  return `${start > 0 ? "…" : ""}${text.slice(start, start + 300)}${text.length > start + 300 ? "…" : ""}`;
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
