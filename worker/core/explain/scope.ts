// Where a program goes wrong: in which directions, on which sides, and in which lines of the board.
import { blankLine, DIRECTIONS, type Direction, listOf, sumOf } from "../puzzle/index.ts";
import { stageOf } from "./line.ts";
import { isWrong, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

const EDGES = {
  first: ({ index }: SeenLine) => index === 0,
  last: ({ index, before }: SeenLine) => index === before.length - 1,
};
type Edge = keyof typeof EDGES;
const EDGE_NAMES: Edge[] = ["first", "last"];

/** The lines of one failing direction. Programs often have other code for each direction, so each is judged apart. */
export interface Group {
  direction: Direction;
  wrong: SeenLine[];
  /** Only those on the sides that fail, and on the edge if all the failures keep to one. */
  right: SeenLine[];
}

export const sidesOf = (lines: SeenLine[]): number[] =>
  [...new Set(lines.map(({ before }) => before.length))].sort((a, b) => a - b);

export const directionsOf = (lines: SeenLine[]): Direction[] =>
  DIRECTIONS.filter((direction) => lines.some(({ board }) => board.direction === direction));

export const sidesInWords = (sides: number[]): string => `${sides.length > 1 ? "sides" : "side"} ${listOf(sides)}`;

/** The board's first or last line, if these lines all lie there and are too many for that to be chance. */
export const edgeOf = (lines: SeenLine[]): Edge | undefined =>
  lines.length >= THRESHOLDS.linesForAPattern ? EDGE_NAMES.find((name) => lines.every(EDGES[name])) : undefined;

/** If a fault never shows in the board's first line, or never in its last, it may be about the place, and not the tiles. */
export const reachesBothEdges = (lines: SeenLine[]): boolean => Object.values(EDGES).every((isOn) => lines.some(isOn));

/** Whether the board's first or last line never fails, although the others fail so often that it should have. */
export function sparesAnEdge(failing: SeenLine[], seen: SeenLine[]): boolean {
  return Object.values(EDGES).some((isOnEdge) => {
    const onEdge = seen.filter(isOnEdge).length;
    const failureRate = failing.length / (seen.length - onEdge);
    return !failing.some(isOnEdge) && (1 - failureRate) ** onEdge < THRESHOLDS.luck;
  });
}

/**
 * A line of a misshapen answer, as far as it can tell about the logic. If it has lost no tile, it is taken with its
 * blanks put back at the far end. Otherwise it may belong anywhere, and is left out.
 */
export function repaired(line: SeenLine): SeenLine | undefined {
  if (!line.board.isMisshapen) return line;
  const { before, right } = line;
  const tiles = line.printed.filter(Boolean);
  if (tiles.length > before.length || sumOf(tiles) !== sumOf(before)) return undefined;
  const printed = tiles.concat(blankLine(before.length - tiles.length));
  return { ...line, printed, stage: stageOf(before, right, printed) };
}

export function groupsOf(lines: SeenLine[]): Group[] {
  const failing = lines.filter(isWrong);
  const sides = sidesOf(failing);
  const edge = edgeOf(failing);
  const groups = DIRECTIONS.map((direction): Group => ({ direction, wrong: [], right: [] }));
  for (const line of lines) {
    const { wrong, right } = groups[DIRECTIONS.indexOf(line.board.direction)];
    if (isWrong(line)) wrong.push(line);
    else if (sides.includes(line.before.length) && (!edge || EDGES[edge](line))) right.push(line);
  }
  return groups.filter(({ wrong }) => wrong.length > 0);
}

/** `flatMap` is several times slower. */
export const wrongIn = (groups: Group[]): SeenLine[] => ([] as SeenLine[]).concat(...groups.map(({ wrong }) => wrong));
export const rightIn = (groups: Group[]): SeenLine[] => ([] as SeenLine[]).concat(...groups.map(({ right }) => right));
