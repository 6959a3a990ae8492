// Notes on the wrong answers that no mistake explains. The stages say the same better, so these are only for JSON.

import { DIRECTIONS, isTile, listOf, type Note, sameLine } from "../puzzle/index.ts";
import { type NoteCode, outputNote } from "../report/messages/index.ts";
import type { Sample } from "./answers.ts";
import { hasGap, type Line, tileCount } from "./line.ts";
import { directionsOf, sidesInWords, sidesOf } from "./scope.ts";
import { isWrong, type SeenBoard, type SeenLine } from "./seen.ts";

const sorted = (line: Line) => line.toSorted((a, b) => a - b);
const inSomeLine =
  (holds: (line: SeenLine) => boolean) =>
  ({ lines }: SeenBoard) =>
    lines.some((line) => isWrong(line) && holds(line));

const FACTS = [
  {
    code: "tiles-lost",
    holds: (board) => board.surplus < 0,
  },
  {
    code: "tiles-invented",
    holds: (board) => board.surplus > 0,
  },
  {
    code: "not-a-tile",
    holds: inSomeLine(({ stage, printed }) => stage !== "packing" && stage !== "pairing" && !printed.every(isTile)),
  },
  {
    code: "tiles-change-line",
    holds: (board) => board.lines.some(({ stage }) => stage === "sum") && board.surplus === 0,
  },
  {
    code: "order-changed",
    holds: inSomeLine(
      ({ stage, printed, right }) => stage !== "sum" && stage !== "packing" && sameLine(sorted(printed), sorted(right)),
    ),
  },
  {
    code: "pair-left",
    holds: inSomeLine(
      ({ stage, printed, right }) =>
        stage !== "sum" &&
        tileCount(printed) > tileCount(right) &&
        printed.some((tile, at) => tile !== 0 && tile === printed[at + 1]),
    ),
  },
  {
    code: "gaps-left",
    holds: inSomeLine(({ printed }) => hasGap(printed)),
  },
] as const satisfies { code: NoteCode; holds(board: SeenBoard): boolean }[];

export function looseFacts(unexplained: SeenBoard[], { failed, passed, isComplete }: Sample): Note[] {
  if (unexplained.length === 0) return [];
  const notes = FACTS.flatMap(({ code, holds }) => {
    const times = unexplained.filter(holds).length;
    return times > 0 ? outputNote(code, { times, of: unexplained.length }) : [];
  });

  const [some, all] = [unexplained, failed.concat(passed)].map((boards) => boards.map(({ lines }) => lines[0]));
  const [directions, sides] = [directionsOf(some), sidesOf(some)];
  const where = [
    directions.length === DIRECTIONS.length
      ? "for every direction"
      : `${directions.length < directionsOf(all).length ? "only " : ""}for ${listOf(directions)}`,
    `${sides.length < sidesOf(all).length ? "only " : ""}on ${sidesInWords(sides)}`,
  ];
  const values = { answers: unexplained.length, isSample: !isComplete, where: where.join(", and ") };
  return [outputNote("unexplained", values), ...notes];
}
