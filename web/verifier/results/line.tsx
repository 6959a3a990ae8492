import type { ComponentChild } from "preact";
import { type Grid, reveal } from "../../../worker/core/puzzle/index.ts";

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
export function excerpt(text: string, fit: number): string {
  const invisible = reveal(text).indexOf("‹");
  const start = invisible > fit - 8 ? Math.max(0, invisible - Math.floor(fit / 2)) : 0;
  return `${start > 0 ? "…" : ""}${text.slice(start, start + 300)}${text.length > start + 300 ? "…" : ""}`;
}

/** How many tiles to leave out, so that the first difference is within `fit` characters on both lines. */
function tilesToSkip(tiles: number[], others: number[], side: number, fit: number): number {
  const first = tiles.findIndex((tile, at) => tile !== others[at]);
  const fitsFrom = (start: number) =>
    [tiles, others].every((line) => line.slice(start, first + 1).join(" ").length <= fit - 3);
  return [0, first - (first % side), first - 1].find((start) => start >= 0 && fitsFrom(start)) ?? Math.max(0, first);
}

/** A board on one line, with the tiles that differ marked. */
export function BoardLine({ grid, against, fit }: { grid: Grid; against: Grid; fit: number }) {
  const [tiles, others, side] = [grid.flat(), against.flat(), grid.length];
  const skipped = tilesToSkip(tiles, others, side, fit);
  const parts: ComponentChild[] = skipped > 0 ? ["…"] : [];
  for (let at = skipped; at < Math.min(tiles.length, skipped + 100); at++) {
    if (at > 0) parts.push(at % side === 0 ? "|" : " ");
    parts.push(tiles[at] === others[at] ? String(tiles[at]) : <mark>{tiles[at]}</mark>);
  }
  return <>{parts}</>;
}
