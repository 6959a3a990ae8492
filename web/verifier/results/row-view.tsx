import type { ComponentChild } from "preact";
import { cut, type Grid, makeBoard, reveal, slide } from "../../../worker/core/puzzle/index.ts";
import { type RowPlace, type RowStatus, rowAt } from "../check/result.ts";
import type { Checked } from "../check/use-check.ts";

/** A row with its texts and boards, made only when it is on screen. */
export interface RowView extends RowPlace {
  expectedText: string;
  expected?: Grid;
  actualText: string;
  /** Only if it has the expected board's shape. */
  actual?: Grid;
}

export const STATUS_LOOKS: Record<RowStatus, { mark: string; word: string; tone: string }> = {
  solved: { mark: "→", word: "solved", tone: "soft" },
  right: { mark: "✓", word: "right", tone: "good" },
  misformatted: { mark: "≈", word: "format", tone: "warn" },
  wrong: { mark: "✗", word: "wrong", tone: "bad" },
  malformed: { mark: "✗", word: "malformed", tone: "bad" },
  missing: { mark: "−", word: "missing", tone: "bad" },
  extra: { mark: "+", word: "extra line", tone: "warn" },
  "extra-board": { mark: "+", word: "extra board", tone: "bad" },
  unchecked: { mark: "?", word: "not checked", tone: "warn" },
};

const MAX_SHOWN_LENGTH = 12_000;

export function viewOf(checked: Checked, index: number): RowView {
  const { mode, work } = checked;
  const place = rowAt(checked, index);
  const { status, puzzle, sourceLine, outputLine, outputLineCount } = place;
  const printed = Array.from({ length: outputLineCount }, (_, at) =>
    cut(work.actual.line(outputLine + at).text, MAX_SHOWN_LENGTH),
  );
  const view: RowView = { ...place, expectedText: "", actualText: printed.join(" ↵ ") };

  if (sourceLine > 0 && mode === "key") {
    view.expectedText = cut(work.expected.line(sourceLine).text, MAX_SHOWN_LENGTH);
    view.expected = place.keyBoard;
  } else if (puzzle) {
    view.expected = slide(puzzle).grid;
    view.expectedText = makeBoard(view.expected);
  }
  view.actual = status === "right" || status === "misformatted" ? view.expected : place.wrongBoard;
  return view;
}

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
  const tiles = grid.flat();
  const others = against.flat();
  const side = grid.length;
  const skipped = tilesToSkip(tiles, others, side, fit);
  const parts: ComponentChild[] = skipped > 0 ? ["…"] : [];
  for (let at = skipped; at < Math.min(tiles.length, skipped + 100); at++) {
    if (at > 0) parts.push(at % side === 0 ? "|" : " ");
    parts.push(tiles[at] === others[at] ? String(tiles[at]) : <mark>{tiles[at]}</mark>);
  }
  return <>{parts}</>;
}
