// How a case becomes calls of a student's function, and how their outcomes become a board. We do the turning.
import { type Case, DIRECTIONS, isVertical, range, toRows, turnBack, turnToLeft } from "../../puzzle/index.ts";
import { isLeftName, kindOfParameter, siblingNames } from "./names.ts";
import type { Argument, CallOutcome, CallRequest, Constant, FileSurvey, FunctionFacts, GivenCell } from "./protocol.ts";

type DirectionWords = (string | number | Constant)[];

/** What some functions have in place of 0, by the text that a harness makes of it. */
export const BLANKS: Record<string, GivenCell> = { None: null, null: null, "''": "", '""': "", "' '": " ", '" "': " " };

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
  | { shape: "board-and-direction"; directions: DirectionWords; isDirectionFirst: boolean }
);

export function requestFor(calling: Calling, { direction, grid }: Case): CallRequest {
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

const BOARD = "BOARD";

/** A call with BOARD in place of its tiles. */
function templateOf(name: string, args: Argument[], { asNumpy }: Calling): string {
  const tiles = asNumpy ? `np.array(${BOARD})` : BOARD;
  return `${name}(${args.map((one) => (Array.isArray(one) ? tiles : spell(one))).join(", ")})`;
}

/** By direction. A function of one line has only one. */
export function templatesOf(calling: Calling): string[] {
  const requests = DIRECTIONS.map((direction) => requestFor(calling, { direction, grid: [[0]] }));
  const templates = requests.map(({ name, calls }) => templateOf(name, calls[0], calling));
  return calling.shape === "line" ? templates.slice(0, 1) : templates;
}

/** As the student could type it. */
export function callInWords(name: string, args: Argument[], calling: Calling): string {
  const tiles = spell(args.find(Array.isArray) ?? [], calling.blank);
  return name + templateOf("", args, calling).replace(new RegExp(`\\b${BOARD}\\b`), tiles);
}

export const namesCalledBy = (calling: Calling): string[] =>
  calling.shape === "four-functions" ? calling.names : [calling.name];

export const isNothing = (returned: unknown): returned is string => returned === "None" || returned === "undefined";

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
export function placesIn({ shape, isFlat }: Calling, outcome: CallOutcome): Map<string, unknown[]> {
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

export function resultIn(calling: Calling, outcome: CallOutcome): unknown[] {
  const places = placesIn(calling, outcome);
  return places.get(calling.resultAt ?? "") ?? [...places.values()][0];
}

/** One word, which cannot be taken for a separator. */
export const cellText = (cell: unknown) =>
  isPart(cell) ? (Array.isArray(cell) ? "list" : "object") : String(cell).replace(/[\s|]+/g, "_");

/** Stands in a column for a cell that its line lacks. */
export const MISSING = "missing";

/** Lines of the wrong length are kept so, for the diagnosis to see. */
function turnLinesBack(lines: unknown[][], { direction }: Case): unknown[][] {
  if (!isVertical(direction)) return turnBack(lines, direction);
  const length = Math.max(...lines.map((line) => line.length));
  const columns = lines.map((line) => range(length).map((at) => line[at] ?? MISSING));
  if (direction === "DOWN") for (const column of columns) column.reverse();
  return range(length).map((row) => columns.map((column) => column[row]));
}

function rowsOf(calling: Calling, one: Case, outcomes: CallOutcome[]): unknown[][] {
  const results = outcomes.map((outcome) => resultIn(calling, outcome));
  if (calling.shape === "line") return turnLinesBack(results, one);
  const [board] = results;
  const side = one.grid.length;
  if (!calling.isFlat) return board.map((row) => (Array.isArray(row) ? row : [row]));
  return range(Math.ceil(board.length / side)).map((row) => board.slice(row * side, (row + 1) * side));
}

/** What a program would have printed. Undefined unless every call for the case has returned. */
export function answerOf(calling: Calling, one: Case, outcomes: CallOutcome[]): string | undefined {
  const calls = calling.shape === "line" ? one.grid.length : 1;
  if (outcomes.length !== calls || outcomes.some(({ error }) => error !== undefined)) return undefined;
  const { blank } = calling;
  // Where the blank is something else, a 0 is a wrong cell.
  const textOf = blank ? (cell: unknown) => (cell === blank ? "0" : cellText(cell || "zero")) : cellText;
  const rows = rowsOf(calling, one, outcomes);
  return rows.map((row) => row.map(textOf).join(" ")).join("|") || "empty";
}

const LOWER = DIRECTIONS.map((word) => word.toLowerCase());
const CAPITALISED = DIRECTIONS.map((word) => word[0] + word.slice(1).toLowerCase());
const WORDS = [LOWER, [...DIRECTIONS], CAPITALISED];
/** These too have only one meaning. They are tried if the file has all four. */
const KEYS = [CAPITALISED.map((word) => `Arrow${word}`), [..."lrud"], [..."LRUD"], [..."adws"], [..."ADWS"]];

export const countQuoted = (words: DirectionWords, source: string): number =>
  words.filter((word) => [..."\"'`"].some((quote) => source.includes(`${quote}${word}${quote}`))).length;

const MAX_CONSTANT_SETS = 3;

/** The file's own names for the directions, such as LEFT or Direction.Left, where it has all four. */
function constantsIn({ constants }: FileSurvey): DirectionWords[] {
  const known = new Set(constants.map((path) => path.join(".")));
  return [...known]
    .filter(isLeftName)
    .map(siblingNames)
    .filter((four) => four.every((name) => known.has(name)))
    .slice(0, MAX_CONSTANT_SETS)
    .map((four) => four.map((name) => ({ path: name.split(".") })));
}

/** The words and constants that may stand for the directions in this file. */
export function spellingsIn(survey: FileSurvey, source: string): DirectionWords[] {
  const keys = KEYS.filter((words) => countQuoted(words, source) === words.length);
  return [...WORDS, ...constantsIn(survey), ...keys];
}

/** The siblings as the file spells them. One that is missing keeps the name that it should have. */
function siblingsIn({ functions }: FileSurvey, leftName: string): string[] {
  const plain = (name: string) => name.toLowerCase().replaceAll("_", "").replace("top", "up").replace("bottom", "down");
  const has = (wanted: string) =>
    functions.find(({ name }) => name === wanted) ?? functions.find(({ name }) => plain(name) === plain(wanted));
  return siblingNames(leftName).map((wanted) => has(wanted)?.name ?? wanted);
}

const takes = ({ required, parameters }: FunctionFacts, count: number) =>
  required <= count && count <= parameters.length;

/** It has the board, and can be asked for each direction. */
export const isOfWholeMove = (calling: Calling): boolean =>
  calling.shape === "four-functions" ? calling.names.length > 1 : calling.shape !== "line";

/** The likelier ones first. */
export function callingsOf(facts: FunctionFacts, survey: FileSurvey, spellings: DirectionWords[]): Calling[] {
  const { name, parameters } = facts;
  const callings: Calling[] = [];
  if (takes(facts, 2)) {
    const seemsDirectionFirst =
      kindOfParameter(parameters[0]) === "direction" || kindOfParameter(parameters[1]) === "board";
    for (const isDirectionFirst of [seemsDirectionFirst, !seemsDirectionFirst])
      for (const directions of spellings)
        callings.push({ name, shape: "board-and-direction", directions, isDirectionFirst });
  }
  if (takes(facts, 1)) {
    callings.push({ name, shape: "four-functions", names: isLeftName(name) ? siblingsIn(survey, name) : [name] });
    callings.push({ name, shape: "line" });
  }
  return [
    ...callings,
    ...(survey.hasNumpy ? callings.map((one) => ({ ...one, asNumpy: true })) : []),
    ...callings.filter(isOfWholeMove).map((one) => ({ ...one, isFlat: true })),
  ];
}

const MAX_OWN_WORDS = 8;

/** With numbers as directions, and with the function's own words. These only show that it has none of our shapes. */
export function foreignCallingsOf({ words }: FunctionFacts, likeliest?: Calling): Calling[] {
  if (likeliest?.shape !== "board-and-direction") return [];
  const own = [...new Set(words)].slice(0, MAX_OWN_WORDS);
  const fours = toRows(range(own.length), DIRECTIONS.length).map((four) =>
    DIRECTIONS.map((_, at) => own[four[at] ?? 0]),
  );
  return [range(DIRECTIONS.length), ...fours].map((directions) => ({ ...likeliest, directions }));
}
