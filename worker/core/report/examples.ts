// A failure as a student sees it: as tiles, and for a function as a call that can be pasted.
import { boardWith, compareLines, unturn } from "../explain/index.ts";
import type { SeenMove } from "../grade/index.ts";
import {
  type Case,
  count,
  cut,
  type Direction,
  type Grid,
  isBackward,
  isIssue,
  isVertical,
  makeCase,
  parseCase,
  reveal,
  sumOf,
} from "../puzzle/index.ts";
import { keyInWords } from "./messages/index.ts";
import type { Example, Failure, GradedFunction, Report, SmallestLine } from "./types.ts";
import { caseInWords } from "./words.ts";

/** A larger board is too much to compare by eye, so only its first wrong lines are shown. */
const MAX_DRAWN_SIDE = 5;
const MAX_DRAWN_LINES = 2;
/** More cells than this are cut from a line that runs on. */
const MAX_CELLS = 12;

/** A number, or the word that stood in its place. */
export type AnswerCell = number | string;

/** A row from the left, or a column from the top. */
export interface WrongLine {
  /** Such as "Row 3". */
  name: string;
  before?: number[];
  expected: number[];
  /** It may have another length. */
  actual: AnswerCell[];
}

export type Picture =
  | { kind: "lines"; lines: WrongLine[] }
  | { kind: "boards"; puzzle?: Case; expected: Grid; actual: Grid }
  /** For an answer that is no board of the right size. */
  | { kind: "texts"; expected: string; actual: string };

export interface ShownExample {
  title?: string;
  /** If it is one of the report's cases. */
  caseNumber?: number;
  /** For a function: `merge([2, 2, 2, 0])`, and "returned [4, 0, 2, 0]; it should return [4, 2, 0, 0]". */
  call?: { code: string; outcome: string };
  picture?: Picture;
  remark?: string;
  /** For a program: the case to give it. */
  input?: string;
}

type AnsweredCase = Omit<Example, "observed"> & { observed?: boolean };

/** The board in a report's answer, if it is a whole one. */
export function gridIn(text: string): Grid | undefined {
  const grid = text.split("|").map((row) => row.split(" ").map(Number));
  return /^[\d |.-]+$/.test(text) && grid.every((row) => row.length === grid.length) ? grid : undefined;
}

function caseIn(input: string): Case | undefined {
  const parsed = parseCase(input);
  return isIssue(parsed) ? undefined : parsed;
}

const cellOf = (word: string): AnswerCell => (Number.isNaN(Number(word)) ? reveal(cut(word, 20)) : Number(word));
const rowsIn = (answer: string) => answer.split("|").map((row) => (row.match(/[^ ]+/g) ?? []).map(cellOf));
const capped = (cells: AnswerCell[]) => (cells.length > MAX_CELLS ? [...cells.slice(0, MAX_CELLS - 1), "…"] : cells);

/** The columns after a move up or down, or else the rows. A function's short column is filled up with "missing". */
function linesOf<Cell>(rows: Cell[][], side: number, direction: Direction = "LEFT"): Cell[][] {
  if (!isVertical(direction)) return rows;
  return Array.from({ length: side }, (_, at) =>
    rows.map((row) => row[at]).filter((cell) => cell !== undefined && cell !== "missing"),
  );
}

export function wrongLinesOf(puzzle: Case | undefined, right: Grid, printed: AnswerCell[][]): WrongLine[] {
  const { length: side } = right;
  const before = puzzle && linesOf(puzzle.grid, side, puzzle.direction);
  const actual = linesOf(printed, side, puzzle?.direction);
  return linesOf(right, side, puzzle?.direction)
    .map((expected, at) => ({
      name: `${puzzle && isVertical(puzzle.direction) ? "Column" : "Row"} ${at + 1}`,
      before: before?.[at],
      expected,
      actual: capped(actual[at] ?? []),
    }))
    .filter((line) => `${line.expected}` !== `${line.actual}`);
}

/** A blank line teaches the least. */
const smallestOf = (lines: WrongLine[]): WrongLine | undefined =>
  lines.toSorted(
    ({ before: a = [] }, { before: b = [] }) => Number(!sumOf(a)) - Number(!sumOf(b)) || compareLines(a, b),
  )[0];

const moveOfLine = (direction: Direction) =>
  isVertical(direction) ? `A column, from the top, moved ${direction}` : `A row, moved ${direction}`;

/** A lost row or cell is hard to see in a long line of numbers. */
function sizeInWords(actual: string, side: number): string | undefined {
  if (!/^[\d |]+$/.test(actual) || !actual.includes("|")) return undefined;
  const lengths = rowsIn(actual).map(({ length }) => length);
  if (lengths.length !== side) return `It has ${lengths.length} rows, and should have ${side}.`;
  const row = lengths.findIndex((length) => length !== side);
  return row < 0 ? undefined : `Row ${row + 1} has ${count(lengths[row], "number")}, and should have ${side}.`;
}

/** The whole answer: as boards, as the first wrong lines of a large board, or as it was printed. */
function showBoard({ input, expected, actual }: AnsweredCase): ShownExample {
  const right = gridIn(expected);
  const printed = gridIn(actual);
  if (!right || right.length !== printed?.length)
    return { input, picture: { kind: "texts", expected, actual }, remark: right && sizeInWords(actual, right.length) };
  const puzzle = caseIn(input);
  if (right.length <= MAX_DRAWN_SIDE)
    return { input, picture: { kind: "boards", puzzle, expected: right, actual: printed } };

  const move = puzzle ? `, moved ${puzzle.direction}` : "";
  const lines = wrongLinesOf(puzzle, right, printed).map((line) => ({ ...line, name: line.name + move }));
  const more = lines.length - MAX_DRAWN_LINES;
  const remark = more > 0 ? `And ${count(more, "more wrong line")}.` : undefined;
  return { input, picture: { kind: "lines", lines: lines.slice(0, MAX_DRAWN_LINES) }, remark };
}

const listInCode = ({ blank }: GradedFunction, cells: AnswerCell[]) =>
  `[${cells.map((cell) => (cell === 0 ? (blank ?? 0) : cell)).join(", ")}]`;

function tilesInCode(graded: GradedFunction, rows: AnswerCell[][]): string {
  if (graded.shape === "line" || graded.isFlat) return listInCode(graded, rows.flat());
  return `[${rows.map((row) => listInCode(graded, row)).join(", ")}]`;
}

/** A function of one line gets its line as the only row, with the direction LEFT. */
function callOf(graded: GradedFunction, direction: Direction, rows: Grid): string {
  // A report of an earlier release does not say how the function was called.
  const unknown = `${graded.name}(BOARD${graded.shape === "line" ? "" : `, "${direction}"`})`;
  const call = graded.calls?.[direction] ?? unknown;
  const at = call.lastIndexOf("BOARD");
  return call.slice(0, at) + tilesInCode(graded, rows) + call.slice(at + "BOARD".length);
}

function outcomeOf(graded: GradedFunction, expected: Grid, actual: AnswerCell[][], observed = true): string {
  const verb = graded.inPlace ? "leave" : "return";
  const did = observed ? (graded.inPlace ? "left" : "returned") : `would ${verb}`;
  return `${did} ${tilesInCode(graded, actual)}; it should ${verb} ${tilesInCode(graded, expected)}`;
}

/** A function of one line knows no direction: it gets each line from the wall that the tiles move to. */
function asItWasCalled({ before = [], expected, actual }: WrongLine, direction: Direction) {
  const turned = <Cell>(line: Cell[]) => (isBackward(direction) ? line.toReversed() : line);
  return { name: "", before: turned(before), expected: turned(expected), actual: turned(actual) };
}

function showCall(graded: GradedFunction, example: AnsweredCase, puzzle: Case, dependsOnBoard: boolean): ShownExample {
  const { direction, grid } = puzzle;
  const right = gridIn(example.expected) ?? [];
  const printed = rowsIn(example.actual);
  const wrongLines = wrongLinesOf(puzzle, right, printed);
  const wrong = smallestOf(wrongLines);
  if (graded.shape !== "line" || !wrong) {
    const outcome = outcomeOf(graded, right, printed.slice(0, MAX_CELLS).map(capped), example.observed);
    return { call: { code: callOf(graded, direction, grid), outcome } };
  }

  const line = asItWasCalled(dependsOnBoard ? wrongLines[0] : wrong, direction);
  const outcome = outcomeOf(graded, [line.expected], [line.actual], example.observed);
  // The lines of a board are given one by one. If they affect each other, the calls before this one are the cause.
  const lines = linesOf(grid, grid.length, direction).map((one) => (isBackward(direction) ? one.toReversed() : one));
  const place = wrongLinesOf(puzzle, right, [])
    .map(({ name }) => name)
    .indexOf(wrongLines[0].name);
  const calls = [...(dependsOnBoard ? lines.slice(0, place) : []), line.before];
  const code = calls.map((one) => callOf(graded, "LEFT", [one])).join("; ");
  return { call: { code, outcome }, picture: { kind: "lines", lines: [line] } };
}

/** The smallest wrong line of a board, or the whole board if the fault is not within one line. */
function showTiles(example: AnsweredCase, puzzle: Case, dependsOnBoard: boolean): ShownExample {
  const right = gridIn(example.expected) ?? [];
  const printed = rowsIn(example.actual);
  const isRagged = printed.some((row) => row.length !== right.length);
  const hasLines = printed.length === right.length && !(isRagged && isVertical(puzzle.direction));
  const line = hasLines ? smallestOf(wrongLinesOf(puzzle, right, printed)) : undefined;
  const totalOf = (cells: AnswerCell[]) => sumOf(cells.map(Number));
  const leavesItsLine =
    line && totalOf(line.actual) !== totalOf(line.expected) && totalOf(printed.flat()) === totalOf(right.flat());
  if (!line || dependsOnBoard || leavesItsLine) return showBoard(example);
  return { input: example.input, picture: { kind: "lines", lines: [{ ...line, name: moveOfLine(puzzle.direction) }] } };
}

/** `dependsOnBoard` if the wrong line works in another place, or beside other lines. */
export function showExample(example: AnsweredCase, graded?: GradedFunction, dependsOnBoard = false): ShownExample {
  const puzzle = caseIn(example.input);
  if (!puzzle || !example.actual) return showUnanswered(example, graded);
  if (!graded) {
    const remark = example.observed === false ? "This is what the mistake gives. The case was not run." : undefined;
    return { remark, ...showTiles(example, puzzle, dependsOnBoard) };
  }
  const { call, picture = showTiles(example, puzzle, dependsOnBoard).picture } = showCall(
    graded,
    example,
    puzzle,
    dependsOnBoard,
  );
  return { call, picture: picture?.kind === "texts" ? undefined : picture };
}

/** A case with no answer, or whose answer may not be told. */
function showUnanswered(example: AnsweredCase, graded?: GradedFunction): ShownExample {
  const puzzle = caseIn(example.input);
  const right = gridIn(example.expected);
  if (!graded || !puzzle || !right) return showBoard(example);
  const lines = wrongLinesOf(puzzle, right, []).filter(({ before }) => before?.some(Boolean));
  const line = graded.shape === "line" && lines.length > 0 ? asItWasCalled(lines[0], puzzle.direction) : undefined;
  const code = line ? callOf(graded, "LEFT", [line.before]) : callOf(graded, puzzle.direction, puzzle.grid);
  return { call: { code, outcome: `should give ${tilesInCode(graded, line ? [line.expected] : right)}` } };
}

/** For an output that was pasted: no smaller case was run, so the line is put on a blank board to try. */
export function showLine({ direction, tiles, expected, actual }: SmallestLine): ShownExample {
  const fromWall = isBackward(direction) ? tiles.toReversed() : tiles;
  const input = makeCase(unturn({ direction, before: boardWith([fromWall], tiles.length) }));
  const line = {
    name: moveOfLine(direction),
    before: tiles,
    expected,
    actual: capped(actual.map((one) => one ?? "?")),
  };
  return { input, picture: { kind: "lines", lines: [line] } };
}

export const showMove = ({ key, direction, before, after, expected }: SeenMove): ShownExample => ({
  title: `The wrong move: ${keyInWords(key)}, which should move ${direction}`,
  picture: { kind: "boards", puzzle: { direction, grid: before }, expected, actual: after },
  remark: "Your board also has its new tile, if one came.",
});

export function showFailure(failure: Failure, report: Report): ShownExample {
  if (report.function) return { call: showExample(failure, report.function).call };
  const place = failure.line ? `, on line ${failure.line} of the output` : "";
  const title = `${caseInWords(failure.case, report)}: ${failure.status}${place}`;
  return { title, caseNumber: failure.case, ...showBoard(failure) };
}

export const sideOf = ({ expected }: Failure): number => expected.split("|").length;

/** An answer teaches more than a missing one. */
export const smallestFirst = (failures: Failure[]): Failure[] =>
  failures.toSorted(
    (a, b) => Number(!a.actual) - Number(!b.actual) || sideOf(a) - sideOf(b) || a.input.length - b.input.length,
  );
