// The smallest line that was seen to fail, beside the most similar one that was seen to work.
import { isBackward, isVertical, sameLine, sumOf } from "../puzzle/index.ts";
import type { SmallestLine } from "../report/index.ts";
import { compareLines, type Line, tileCount } from "./line.ts";
import { isWrong, type SeenLine } from "./seen.ts";

/** A blank line goes wrong only through its neighbours, and a misshapen one may be misread, so they teach the least. */
const isPoorExample = ({ before, stage }: SeenLine) => Number(stage === "shape") + 2 * Number(tileCount(before) === 0);

/** The better example of two wrong lines. */
export const smallerLine = (a: SeenLine | undefined, b: SeenLine): SeenLine =>
  a && (isPoorExample(a) - isPoorExample(b) || compareLines(a.before, b.before)) <= 0 ? a : b;

/** Counts the cells that differ. A tile that has moved differs in two, and so does a line that is one cell longer. */
function distance(a: Line, b: Line): number {
  let cells = 2 * Math.abs(a.length - b.length);
  for (let at = Math.min(a.length, b.length) - 1; at >= 0; at--) if (a[at] !== b[at]) cells++;
  // The same tiles in other places show the fault best, so they count as nearer than any other tiles.
  return sumOf(a) === sumOf(b) && tileCount(a) === tileCount(b) ? cells / a.length : cells;
}

function nearestRightTo({ before, board }: SeenLine, seen: SeenLine[]): Line | undefined {
  let nearest: Line | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const line of seen) {
    if (isWrong(line) || line.board.direction !== board.direction || tileCount(line.before) === 0) continue;
    // A line that has nothing to move works in almost any program, so it shows less.
    const away = distance(before, line.before) + (sameLine(line.before, line.right) ? 1 : 0);
    const isNearer = away < least || (away === least && nearest && compareLines(line.before, nearest) < 0);
    if (isNearer && !sameLine(before, line.before)) [nearest, least] = [line.before, away];
  }
  return nearest;
}

/** Then the line's own tiles are not the whole cause, and a student who tries it alone may see it work. */
const worksElsewhere = ({ before, board }: SeenLine, seen: SeenLine[]) =>
  seen.some((line) => !isWrong(line) && line.board.direction === board.direction && sameLine(line.before, before));

/** More cells than this are cut from a line that runs on. */
const MAX_SHOWN_CELLS = 40;

export function describeLine(wrong: SeenLine, seen: SeenLine[]): SmallestLine {
  const { direction } = wrong.board;
  const inBoardOrder = (line: Line) => (isBackward(direction) ? line.toReversed() : line);
  const [tiles, expected] = [wrong.before, wrong.right].map(inBoardOrder);
  const actual = inBoardOrder(wrong.printed)
    .slice(0, MAX_SHOWN_CELLS)
    .map((cell) => (Number.isFinite(cell) ? cell : null));
  const nearest = nearestRightTo(wrong, seen);
  const nearestRight = nearest && inBoardOrder(nearest);

  const subject = isVertical(direction) ? `${direction}, with columns written from the top` : direction;
  const contrast = nearestRight ? `${nearestRight.join(" ")} works, but ` : "";
  const printed = actual.map((cell) => cell ?? "?").join(" ") || "nothing";
  const noun = isVertical(direction) ? "column" : "row";
  const caveat = worksElsewhere(wrong, seen)
    ? ` The same ${noun} works elsewhere, so its place or the other ${noun}s matter.`
    : "";
  const message = `${subject}: ${contrast}${tiles.join(" ")} gives ${printed}. It should give ${expected.join(" ")}.${caveat}`;
  return { direction, tiles, expected, actual, nearestRight, message };
}
