// Whether an output is about these cases at all. It may be of another seed, or show a game's own boards.
// Even a very wrong answer is more like its own case than like the next one. A stranger's board is not.
import { sameLine, sumOf } from "../puzzle/index.ts";
import type { Comparison } from "../verify/index.ts";
import type { Sample, SeenBoard } from "./seen.ts";

/** With fewer boards, chance decides too much. */
const MIN_BOARDS = 5;
/** How far above chance the likeness must be, where 0 is chance and 1 is every answer right. */
const MIN_ABOVE_CHANCE = 0.3;
/** This much likeness is enough by itself. Where the cases are all alike, chance is as high. */
const PLAIN_LIKENESS = 0.75;
/** A game adds a 2 or a 4 after the move. */
const NEW_TILE = 4;

/** From 0 to 1: the share of the answer's tiles that this case has in the same line, before or after the move. */
function likeness({ printed, rows = printed }: SeenBoard, { before, lines }: SeenBoard): number {
  // A turned board keeps its sum, and a board of exponents keeps its blanks.
  const surplus = sumOf(rows.flat()) - sumOf(before.flat());
  const hasSameBlanks = lines.every(({ right }, at) =>
    sameLine(right.map(Math.sign), printed[at]?.map(Math.sign) ?? []),
  );
  if ((surplus >= 0 && surplus <= NEW_TILE) || hasSameBlanks) return 1;
  const known = lines.flatMap(({ before, right }, at) =>
    (printed[at] ?? []).filter(Boolean).map((tile) => Number(before.includes(tile) || right.includes(tile))),
  );
  return sumOf(known) / Math.max(1, known.length);
}

/** Losing every tile, or printing what is no number, is a fault of its own. */
const hasOwnFault = ({ printed, rows = printed }: SeenBoard) =>
  !rows.flat().some(Boolean) || rows.flat().includes(Number.NaN);

export function isUnrelated({ failed }: Sample, comparison: Comparison): boolean {
  const { passed, wrongCases, malformedCases } = comparison;
  const failedCount = wrongCases.length + malformedCases.length;
  const boards = passed + failedCount;
  if (boards < MIN_BOARDS || comparison.isTranscript) return false;

  const bySide = failed.toSorted((a, b) => a.lines.length - b.lines.length);
  const mean = (measure: (board: SeenBoard, at: number) => number) => sumOf(bySide.map(measure)) / bySide.length;
  const own = mean((board) => (hasOwnFault(board) ? 1 : likeness(board, board)));
  if (own >= PLAIN_LIKENESS) return false;
  const chance = mean((board, at) => likeness(board, bySide[(at + 1) % bySide.length]));
  const aboveChance = own > chance ? (own - chance) / (1 - chance) : 0;
  return passed + failedCount * aboveChance < MIN_ABOVE_CHANCE * boards;
}
