// How a case becomes calls of a student's function, and how their outcomes become a board. We do the turning.
import { type Case, DIRECTIONS, isVertical, range, turnBack, turnToLeft } from "../../puzzle/index.ts";
import type { Argument, Cell, Constant, Outcome, Request } from "./protocol.ts";

export type Spelling = (string | number | Constant)[];

/** What some functions have in place of 0, by the text that a harness makes of it. */
export const BLANKS: Record<string, Cell> = { None: null, null: null, "''": "", '""': "", "' '": " ", '" "': " " };

/** One way to call a function. The lists are in the order of DIRECTIONS. */
export type Calling = {
  name: string;
  asNumpy?: boolean;
  /** The board is one list, row after row. */
  isFlat?: boolean;
  /** A key of BLANKS. */
  blank?: string;
  /** A key of `placesIn`. It is the same for every case, so that a function never gets two tries. */
  resultAt?: string;
} & (
  | { shape: "line" }
  | { shape: "four-functions"; names: string[] }
  | { shape: "board-and-direction"; directions: Spelling; isDirectionFirst: boolean }
);

export function requestFor(calling: Calling, { direction, grid }: Case): Request {
  const { name, asNumpy, blank } = calling;
  const withBlanks = (rows: number[][]) => (blank ? rows.map((row) => row.map((tile) => tile || BLANKS[blank])) : rows);
  const index = DIRECTIONS.indexOf(direction);
  if (calling.shape === "line")
    return { name, asNumpy, calls: withBlanks(turnToLeft(grid, direction)).map((line) => [line]) };
  const board = calling.isFlat ? withBlanks(grid).flat() : withBlanks(grid);
  if (calling.shape === "four-functions") return { name: calling.names[index], asNumpy, calls: [[board]] };
  const word = calling.directions[index];
  return { name, asNumpy, calls: [calling.isDirectionFirst ? [word, board] : [board, word]] };
}

export function spell(value: Argument, blank = ""): string {
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, blank)).join(", ")}]`;
  return value === null ? blank : typeof value === "object" ? value.path.join(".") : JSON.stringify(value);
}

/** As the student could type it. */
export const callInWords = (name: string, args: Argument[], blank?: string): string =>
  `${name}(${args.map((one) => spell(one, blank)).join(", ")})`;

const isPart = (value: unknown) => typeof value === "object" && value !== null;
const membersOf = (value: unknown): unknown[] => (isPart(value) ? Object.values(value) : []);

/** A truth value marks a tuple such as `(moved, points)`. */
const isLine = (value: unknown): value is unknown[] =>
  Array.isArray(value) && !value.some((cell) => isPart(cell) || typeof cell === "boolean");

const hasRows = (value: unknown): value is unknown[] => Array.isArray(value) && value.some(Array.isArray);
/** A row that holds rows marks a tuple such as `(board, points)`. */
const isTable = (value: unknown): value is unknown[] => hasRows(value) && !value.some(hasRows);

export const ARGUMENT = "argument";

/** What may be the result, the likeliest first: what was returned, alone or in a tuple or a record, and the argument. */
export function placesIn({ shape, isFlat }: Calling, outcome: Outcome): Map<string, unknown[]> {
  const { returned, argument, isTuple } = outcome;
  const left = membersOf(argument ?? returned);
  // A short tuple of numbers is something like `(points, merges)`.
  const isCounts = isTuple && isLine(returned) && returned.length !== left.length;
  const places = new Map<string, unknown[]>();
  const isResult = shape === "line" || isFlat ? isLine : isTable;
  if (isResult(returned) && !isCounts) places.set("returned", returned);
  for (const [key, member] of Object.entries(isPart(returned) ? returned : {}))
    if (isResult(member)) places.set(`.${key}`, member);
  return places.set(ARGUMENT, left);
}

function resultIn(calling: Calling, outcome: Outcome): unknown[] {
  const places = placesIn(calling, outcome);
  return places.get(calling.resultAt ?? "") ?? [...places.values()][0];
}

/** One word, which cannot be taken for a separator. */
export const cellText = (cell: unknown) =>
  isPart(cell) ? (Array.isArray(cell) ? "list" : "object") : String(cell).replace(/[\s|]+/g, "_");

/** Lines of the wrong length are kept so, for the diagnosis to see. In a column, a missing cell needs a word. */
function turnLinesBack(lines: unknown[][], { direction }: Case): unknown[][] {
  if (!isVertical(direction)) return turnBack(lines, direction);
  const length = Math.max(...lines.map((line) => line.length));
  const columns = lines.map((line) => range(length).map((at) => line[at] ?? "missing"));
  if (direction === "DOWN") for (const column of columns) column.reverse();
  return range(length).map((row) => columns.map((column) => column[row]));
}

function rowsOf(calling: Calling, one: Case, outcomes: Outcome[]): unknown[][] {
  const results = outcomes.map((outcome) => resultIn(calling, outcome));
  if (calling.shape === "line") return turnLinesBack(results, one);
  const [[board], side] = [results, one.grid.length];
  if (!calling.isFlat) return board.map((row) => (Array.isArray(row) ? row : [row]));
  return range(Math.ceil(board.length / side)).map((row) => board.slice(row * side, (row + 1) * side));
}

/** What a program would have printed. */
export function answerOf(calling: Calling, one: Case, outcomes: Outcome[]): string {
  const { blank } = calling;
  // Where the blank is something else, a 0 is a wrong cell.
  const textOf = blank ? (cell: unknown) => (cell === blank ? "0" : cellText(cell || "zero")) : cellText;
  const rows = rowsOf(calling, one, outcomes);
  return rows.map((row) => row.map(textOf).join(" ")).join("|") || "empty";
}
