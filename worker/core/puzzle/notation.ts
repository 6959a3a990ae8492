import { type Case, CHALLENGE, DIRECTIONS, type Grid, isTile, MAX_SIDE, MAX_TILE } from "./board.ts";
import { CTRL_Z } from "./bytes.ts";
import { type Issue, type IssueCode, isIssue } from "./issue.ts";
import { count, listOf, quote } from "./text.ts";

export const makeBoard = (grid: Grid): string => grid.map((row) => row.join(" ")).join("|");
export const makeCase = ({ direction, grid }: Case): string => `${direction}; ${grid.length}; ${makeBoard(grid)}`;
export const makeCases = (cases: Case[]): string => cases.map((one) => `${makeCase(one)}\n`).join("");

const SHAPE = "a case looks like LEFT; 2; 2 2|0 4";
const ANSWER_SHAPE = "an answer looks like 4 0|4 0";
const ANY_DIRECTION = DIRECTIONS.join("|");
const LEADING_DIRECTION = new RegExp(`^[\\s";,]*(${ANY_DIRECTION})(?![\\p{L}])`, "iu");
const LATER_CASE = new RegExp(`(${ANY_DIRECTION})["\\s]{0,4}[;,\\t]`, "i");

export const startsWithDirection = (text: string): boolean => LEADING_DIRECTION.test(text);

/** What a spreadsheet writes for a formula that failed, in any language: #N/A, #REF!, #NAME?, #¡VALOR!, #NV, Err:502. */
const ERROR_CELL =
  /^([\s;,"]*)(#[¡¿]?[\p{Lu}\d/_]+[!?]|#\p{Lu}+(?:[/_]\p{Lu}+)+|#NV|#YOK|#HIÁNYZIK|Err:\d{3})(?:[ "]*(?:[;,\t]|$)|[ \d]*\|)/u;

export const startsWithErrorCell = (text: string): boolean => ERROR_CELL.test(text);

/** A blank line, a spreadsheet's empty row, a DOS end-of-file mark, a comment or a Markdown fence. */
export const holdsNothing = (text: string): boolean =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z ends files from old Windows tools.
  /^[\s;,"\x1a]*(?:$|#|```|~~~)/.test(text) && !startsWithErrorCell(text);

/** A piece of a line, with its offset there. */
interface LinePiece {
  text: string;
  at: number;
}

type Refuse = (code: IssueCode, at: number, message: string) => Issue;

const refuserAt =
  (line: number): Refuse =>
  (code, at, message) => ({ code, message, line, column: at + 1 });

function refuseErrorCell(text: string, refuse: Refuse): Issue | undefined {
  const [, before, cell] = ERROR_CELL.exec(text) ?? [];
  return cell
    ? refuse("error-cell", before.length, `${quote(cell)} is a spreadsheet's error; mend that cell`)
    : undefined;
}

export interface ParseOptions {
  /** The line's number, for the issue. */
  line?: number;
  /** Refuse what is outside the challenge, or not canonical. */
  strict?: boolean;
}

/** Reads one line as a case, however loosely it is spelt. */
export function parseCase(text: string, { line = 1, strict = false }: ParseOptions = {}): Case | Issue {
  const refuse = refuserAt(line);
  const [first, size, board] = splitFields(text);

  const direction = DIRECTIONS.find((name) => name === first.text.toUpperCase());
  if (!direction) return refuseErrorCell(text, refuse) ?? explainDirection(first, text, refuse);
  const later = LATER_CASE.exec(board.text);
  if (later) return refuse("several-cases", board.at + later.index, "several cases are on one line; give each its own");

  if (!size.text && !board.text) return refuse("cut-off", size.at, "the line ends before its size and board");
  const side = parseSide(size, strict, refuse);
  if (typeof side !== "number") return side;
  if (!board.text) return refuse("cut-off", board.at, "the line ends before its board");

  const grid = parseGrid(board, (word, at) => checkTile(word, at, strict, refuse));
  if (isIssue(grid)) return grid;
  const parsed = { direction, grid };
  return checkShape(grid, side, size, board, refuse) ?? (strict ? checkSpelling(text, parsed, refuse) : parsed);
}

/** The line without a comment, and without the quotes and last empty columns that spreadsheets add. Offsets stay. */
function stripExtras(line: string): string {
  const text = line.replace(/#.*/s, "").replaceAll('"', " ");
  let end = text.length;
  while (end > 0 && (/[\s;,|]/.test(text[end - 1]) || text.charCodeAt(end - 1) === CTRL_Z)) end--;
  return text.slice(0, end);
}

/** Reads one line of a key as a board, as loosely as a case. Any whole number may be a tile. */
export function parseAnswer(text: string, line: number): Grid | Issue {
  const refuse = refuserAt(line);
  const errorCell = refuseErrorCell(text, refuse);
  if (errorCell) return errorCell;
  const body = stripExtras(text);
  const at = body.search(/[^\s;,]|$/);
  const board = { text: body.slice(at), at };
  const grid = parseGrid(board, (word, at) => {
    if (/^\d{1,12}$/.test(word)) return undefined;
    return word === ";" || word === ","
      ? refuse("extra-field", at, `unexpected "${word}": a key has one column, and ${ANSWER_SHAPE}`)
      : refuse("bad-tile", at, `${quote(word)} is no tile; ${ANSWER_SHAPE}`);
  });
  if (isIssue(grid)) return grid;
  // The side is the length that most rows have.
  const side = grid.map((row) => row.length).sort((a, b) => a - b)[grid.length >> 1];
  return checkShape(grid, side, board, board, refuse) ?? grid;
}

/** Direction, size and the rest. Empty columns between them do not count. */
function splitFields(line: string): [LinePiece, LinePiece, LinePiece] {
  const body = stripExtras(line);
  let at = 0;
  const take = (pattern: RegExp): LinePiece => {
    const rest = body.slice(at);
    const taken = { text: pattern.exec(rest)?.[0] ?? "", at };
    at += taken.text.length;
    return { ...taken, text: taken.text.trimEnd() };
  };
  const field = (): LinePiece => {
    const span = take(/^[^;,\t]*/);
    take(/^[\s;,]*/);
    return span;
  };
  take(/^[\s;,]*/);
  return [field(), field(), take(/^.*/s)];
}

function explainDirection({ text, at }: LinePiece, line: string, refuse: Refuse): Issue {
  if (!startsWithDirection(text) && line.split(/[;,\t]/).some(startsWithDirection)) {
    return refuse("unknown-direction", at, "the direction must be the first field, then the size, then the board");
  }
  if (/^\d[\d\s]*\|[\d\s|]*$/.test(text)) {
    return refuse("answer-not-case", at, `this looks like an answer: it has no direction or size; ${SHAPE}`);
  }
  const leading = LEADING_DIRECTION.exec(text);
  if (leading) {
    const found = quote(text.slice(leading[0].length).trim());
    return refuse(
      "missing-separator",
      at + leading[0].length,
      `a ";" must follow the direction, not ${found}; ${SHAPE}`,
    );
  }
  return refuse("unknown-direction", at, `unknown direction ${quote(text)}; use ${listOf(DIRECTIONS, "or")}`);
}

function parseSide({ text, at }: LinePiece, strict: boolean, refuse: Refuse): number | Issue {
  if (/^\d+\s.*\|/.test(text)) return refuse("bad-size", at, `the size, or the ";" after it, is missing; ${SHAPE}`);
  const side = /^\d+$/.test(text) ? Number(text) : 0;
  if (side < 1 || side > MAX_SIDE) {
    return refuse("bad-size", at, `the size must be a whole number from 1 to ${MAX_SIDE}, not ${quote(text)}`);
  }
  const { minSide, maxSide } = CHALLENGE;
  if (strict && (side < minSide || side > maxSide)) {
    return refuse("outside-challenge", at, `strict: the challenge allows sides ${minSide} to ${maxSide}, not ${side}`);
  }
  return side;
}

function parseGrid(board: LinePiece, checkWord: (word: string, at: number) => Issue | undefined): Grid | Issue {
  const grid: Grid = [[]];
  for (const { 0: word, index } of board.text.matchAll(/[|;,]|[^\s|;,]+/g)) {
    if (word === "|") {
      grid.push([]);
      continue;
    }
    const issue = checkWord(word, board.at + index);
    if (issue) return issue;
    grid[grid.length - 1].push(Number(word));
  }
  return grid;
}

function checkTile(word: string, at: number, strict: boolean, refuse: Refuse): Issue | undefined {
  if (word === ";" || word === ",") {
    return refuse("extra-field", at, `unexpected "${word}": a case has three fields, and spaces separate its tiles`);
  }
  if (!/^(0|[1-9]\d*)$/.test(word)) {
    return refuse("bad-tile", at, `${quote(word)} is no tile; write 0 for a blank, or 2, 4, 8 and so on`);
  }
  const tile = Number(word);
  if (tile > MAX_TILE) return refuse("bad-tile", at, `${quote(word)} is above the largest tile, 2^30 = ${MAX_TILE}`);
  if (tile === 1) return refuse("bad-tile", at, "1 is no tile; a tile is 0 or a power of two from 2");
  if (!isTile(tile)) return refuse("bad-tile", at, `${tile} is no power of two; a tile is 0, 2, 4, 8 and so on`);
  const { maxTile } = CHALLENGE;
  if (!strict || tile <= maxTile) return undefined;
  return refuse("outside-challenge", at, `strict: the challenge allows tiles up to ${maxTile}, not ${tile}`);
}

function checkShape(grid: Grid, side: number, size: LinePiece, board: LinePiece, refuse: Refuse): Issue | undefined {
  const rows = grid.length;
  if (rows !== side && grid.every((row) => row.length === rows)) {
    return refuse("size-mismatch", size.at, `the size says ${side} and the board is ${rows} by ${rows}`);
  }
  const bad = grid.findIndex((row) => row.length !== side);
  if (bad < 0 && rows === side) return undefined;
  const rowStart = (row: number) => board.at + board.text.split("|", row).reduce((at, text) => at + text.length + 1, 0);
  if (bad >= 0) {
    return refuse("row-length", rowStart(bad), `row ${bad + 1} has ${count(grid[bad].length, "tile")}, not ${side}`);
  }
  const at = rows > side ? rowStart(side) : board.at + board.text.length;
  return refuse("row-count", at, `the board has ${count(rows, "row")}, not ${side}`);
}

function checkSpelling(text: string, parsed: Case, refuse: Refuse): Case | Issue {
  const canonical = makeCase(parsed);
  if (text === canonical) return parsed;
  let at = 0;
  while (text[at] === canonical[at]) at++;
  const wanted = at < canonical.length ? quote(canonical[at]) : "the end of the line";
  return refuse("not-canonical", at, `strict: the canonical spelling has ${wanted} here, not ${quote(text[at])}`);
}
