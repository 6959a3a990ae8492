// Notes on the wrong answers that no mistake explains. The stages say the same better, so these are only for JSON.
import { count, DIRECTIONS, isTile, listOf, type Note, sameLine } from "../puzzle/index.ts";
import type { Sample } from "./answers.ts";
import { hasGap, type Line, tileCount } from "./line.ts";
import { directionsOf, sidesInWords, sidesOf } from "./scope.ts";
import { isWrong, type SeenBoard, type SeenLine } from "./seen.ts";

const sorted = (line: Line) => line.toSorted((a, b) => a - b);
const inSomeLine =
  (holds: (line: SeenLine) => boolean) =>
  ({ lines }: SeenBoard) =>
    lines.some((line) => isWrong(line) && holds(line));

const FACTS: { code: string; says: string; holds(board: SeenBoard): boolean }[] = [
  {
    code: "tiles-lost",
    says: "tiles are lost: the sum went down, and no move changes it",
    holds: (board) => board.surplus < 0,
  },
  {
    code: "tiles-invented",
    says: "tiles are invented: the sum went up, and no move changes it",
    holds: (board) => board.surplus > 0,
  },
  {
    code: "not-a-tile",
    says: "there is a number that is no tile",
    holds: inSomeLine(({ stage, printed }) => stage !== "packing" && stage !== "pairing" && !printed.every(isTile)),
  },
  {
    code: "tiles-change-line",
    says: "tiles leave their row or column",
    holds: (board) => board.lines.some(({ stage }) => stage === "sum") && board.surplus === 0,
  },
  {
    code: "order-changed",
    says: "a line has the right tiles in another order",
    holds: inSomeLine(
      ({ stage, printed, right }) => stage !== "sum" && stage !== "packing" && sameLine(sorted(printed), sorted(right)),
    ),
  },
  {
    code: "pair-left",
    says: "two equal tiles that should merge are left side by side",
    holds: inSomeLine(
      ({ stage, printed, right }) =>
        stage !== "sum" &&
        tileCount(printed) > tileCount(right) &&
        printed.some((tile, at) => tile !== 0 && tile === printed[at + 1]),
    ),
  },
  {
    code: "gaps-left",
    says: "a blank is left between a tile and the wall",
    holds: inSomeLine(({ printed }) => hasGap(printed)),
  },
];

/** Feedback leaves these notes out. */
export const isLooseFact = ({ code }: Note): boolean =>
  code === "unexplained" || FACTS.some((fact) => fact.code === code);

export function looseFacts(unexplained: SeenBoard[], { failed, passed, isComplete }: Sample): Note[] {
  if (unexplained.length === 0) return [];
  const notes = FACTS.flatMap(({ code, says, holds }) => {
    const times = unexplained.filter(holds).length;
    const where = times < unexplained.length ? `${times} of them` : times > 1 ? "all of them" : "it";
    return times > 0 ? { code, message: `In ${where}, ${says}.` } : [];
  });

  const [some, all] = [unexplained, failed.concat(passed)].map((boards) => boards.map(({ lines }) => lines[0]));
  const [directions, sides] = [directionsOf(some), sidesOf(some)];
  const where = [
    directions.length === DIRECTIONS.length
      ? "for every direction"
      : `${directions.length < directionsOf(all).length ? "only " : ""}for ${listOf(directions)}`,
    `${sides.length < sidesOf(all).length ? "only " : ""}on ${sidesInWords(sides)}`,
  ];
  const these = `${count(unexplained.length, "wrong answer")}${isComplete ? "" : " in a sample"}`;
  const message = `No known mistake explains ${these}. ${unexplained.length > 1 ? "They come" : "It comes"} ${where.join(", and ")}.`;
  return [{ code: "unexplained", message }, ...notes];
}
