// The right answers: computed from the cases, or read from a key that a person gave.
import {
  BAR,
  cut,
  findLineEnd,
  fromUtf8,
  holdsNothing,
  type Issue,
  isIssue,
  LF,
  lineTooLong,
  MAX_LINE_BYTES,
  MAX_LISTED_ISSUES,
  MAX_SIDE,
  MAX_TEXT_LENGTH,
  makeBoard,
  type Note,
  PackedCase,
  parseAnswer,
  printCase,
  printCells,
  range,
  skipLineEnd,
  slidePacked,
  startsWithDirection,
  startsWithErrorCell,
  titleSkipped,
  toUtf8,
  unpackTiles,
} from "../puzzle/index.ts";
import { type CaseList, isRefusal, NumberList, type Refusal, tooManyCases } from "./case-list.ts";
import { isSpacing, type Slip, scanBoard } from "./formatting.ts";
import { hashBoard, hashOf, isHashed, isSame, type RightValue, UNKNOWN } from "./line-value.ts";
import { type Candidate, type Expectation, MAX_KEPT_LINES, Output, START } from "./output.ts";

/** The right answer to one case. */
export interface RightAnswer {
  index: number;
  value: RightValue;
  /** The line of a pasted key. */
  line?: number;
  /** How the key itself is spelt, so that the same spelling in the output is no slip. */
  slips?: Slip[];
}

/** The right answers, computed or pasted. */
export interface Key extends Expectation {
  targetAt(index: number): RightAnswer;
  /** Both are cut to fit a report. */
  inputAt(index: number): string;
  expectedAt(index: number): string;
  /** Whether this is some case's board before the move. */
  isEcho(line: Candidate): boolean;
}

const after = new PackedCase().cells;
/** Room for the longest case. */
const printed = new Uint8Array(16 * MAX_SIDE * MAX_SIDE);
const printedLine = (end: number) => cut(fromUtf8(printed.subarray(0, end)).trimEnd(), MAX_TEXT_LENGTH);

export function computedKey(cases: CaseList): Key {
  let echoes: Int32Array | undefined;
  const hashBefore = (index: number) => {
    const { cells, side } = cases.packedAt(index);
    return hashOf(hashBoard(side, unpackTiles(cells, side)));
  };
  /** Leaves the answer in `after`, and returns its side. */
  const slideAt = (index: number) => {
    const packed = cases.packedAt(index);
    slidePacked(packed, after);
    return packed.side;
  };
  const solveAt = (index: number): RightAnswer => {
    const side = slideAt(index);
    return { index, value: cases.isReadable(index) ? hashBoard(side, unpackTiles(after, side)) : UNKNOWN };
  };
  const kept = new Array<RightAnswer | undefined>(cases.count <= MAX_KEPT_LINES ? cases.count : 0);
  return {
    count: cases.count,
    sides: cases.sides,
    isText: false,
    targetAt(index) {
      if (index >= kept.length) return solveAt(index);
      kept[index] ??= solveAt(index);
      return kept[index];
    },
    inputAt: (index) => printedLine(printCase(cases.packedAt(index), printed, 0)),
    expectedAt: (index) => printedLine(printCells(after, slideAt(index), printed, 0)),
    isEcho({ value }) {
      echoes ??= new Int32Array(cases.count).map((_, index) => hashBefore(index)).sort();
      return includesSorted(echoes, hashOf(value));
    },
  };
}

function includesSorted(sorted: Int32Array, wanted: number): boolean {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === wanted;
}

const ANY_SIDE = new Set(range(MAX_SIDE + 1));
const NO_ANSWER: Issue = {
  code: "no-cases",
  message: "there is no expected answer to compare with",
  line: 1,
  column: 1,
};

type PastedKey = Key & { notes: Note[] };

const linesIn = (bytes: Uint8Array, isText: boolean) =>
  new Output(bytes, { count: bytes.length, sides: ANY_SIDE, isText });
const refusal = (issues: Issue[], badLineCount = 0): Refusal => ({ field: "expected", issues, badLineCount });

/** Reads boards, as loosely as cases are read, or else any text. `actual` is the output that they will be held against. */
export function readKey(
  bytes: Uint8Array,
  actual: Uint8Array = new Uint8Array(),
  maxCount = Infinity,
): PastedKey | Refusal {
  const asGiven = keyOf(bytes, maxCount);
  // Two files that say the same are the same, whatever they hold.
  if (isRefusal(asGiven) || !asGiven.isText || haveSameText(bytes, actual)) return asGiven;
  const cleaned = cleanKey(bytes);
  if (!cleaned) return asGiven;
  if (cleaned.badLineCount > 0) return refusal(cleaned.issues, cleaned.badLineCount);
  const key = keyOf(cleaned.bytes, maxCount);
  return isRefusal(key) ? key : { ...key, notes: cleaned.notes };
}

/** Every line that is not blank is an answer. Unless all of them are plain boards, they are compared as text. */
function keyOf(bytes: Uint8Array, maxCount: number): PastedKey | Refusal {
  const asBoards = linesIn(bytes, false);
  const offsets = new NumberList();
  const lines = new NumberList();
  const sides = new Set<number>();
  let isText = false;
  for (let line = asBoards.findText(START); line; line = asBoards.findText(line.next)) {
    if (line.end - line.offset > MAX_LINE_BYTES) return refusal([lineTooLong(line.line)], 1);
    if (offsets.length === maxCount) return refusal([tooManyCases(maxCount)]);
    offsets.push(line.offset);
    lines.push(line.line);
    if (isText) continue;
    const { offset, value, slips } = asBoards.find(line) ?? line;
    if (offset === line.offset && value.kind === "board" && slips.every(isSpacing)) sides.add(value.side);
    else isText = true;
  }
  if (offsets.length === 0) return refusal([NO_ANSWER]);

  const key = linesIn(bytes, isText);
  const lineAt = (index: number) => key.find({ offset: offsets.at(index), line: 1 }) as Candidate;
  return {
    count: offsets.length,
    sides,
    isText,
    notes: [],
    targetAt(index) {
      const { value, slips } = lineAt(index);
      if (!isHashed(value)) throw new Error("Each line of a key was checked, and is a board or text.");
      return { index, line: lines.at(index), slips, value };
    },
    inputAt: () => "",
    expectedAt: (index) => key.excerptOf(lineAt(index), MAX_TEXT_LENGTH),
    isEcho: ({ isCase }) => isCase,
  };
}

function haveSameText(keyBytes: Uint8Array, actualBytes: Uint8Array): boolean {
  const key = linesIn(keyBytes, true);
  const actual = linesIn(actualBytes, true);
  let wanted = key.find(START);
  let printed = actual.find(START);
  while (wanted && printed && isSame(wanted.value, printed.value)) {
    wanted = key.find(wanted.next);
    printed = actual.find(printed.next);
  }
  return !wanted && !printed;
}

const AROUND_A_CELL = new Set(toUtf8('",; \t'));

/** The usual line, read without decoding it: a plain board, perhaps in quotes and between empty columns. */
function plainBoardIn(line: Uint8Array): Uint8Array | undefined {
  const isInCell = (byte: number) => !AROUND_A_CELL.has(byte);
  const cell = line.subarray(line.findIndex(isInCell), line.findLastIndex(isInCell) + 1);
  return (scanBoard(cell, 0)?.side ?? 0) > 1 ? cell : undefined;
}

interface CleanKey {
  /** The boards in plain spelling, each still on its line. A bad line becomes "|", to hold its place, and any other is left empty. */
  bytes: Uint8Array;
  issues: Issue[];
  /** The text of each line that has an issue, by its number. */
  badLines: Map<number, string>;
  badLineCount: number;
  notes: Note[];
}

/** Such as "12,4 0|0 0" or "4 0|0 0;checked". A case does not count, so that two files of cases can be compared. */
const isBoardBesideOtherColumns = (text: string): boolean =>
  !startsWithDirection(text) &&
  text.split(/[;,\t]/, 8).some((field) => field.includes("|") && !isIssue(parseAnswer(field, 1)));

/** Takes away what a spreadsheet or a person adds around boards. Undefined if the key is mostly something else. */
export function cleanKey(bytes: Uint8Array): CleanKey | undefined {
  const clean: CleanKey = {
    bytes: new Uint8Array(bytes.length + 1),
    issues: [],
    badLines: new Map(),
    badLineCount: 0,
    notes: [],
  };
  const seen = { answers: 0, withBars: 0, titles: 0, prose: 0 };

  const cleanLine = (given: Uint8Array, line: number): Uint8Array | undefined => {
    const plain = plainBoardIn(given);
    if (plain) {
      seen.answers++;
      seen.withBars++;
      return plain;
    }
    const text = fromUtf8(given.subarray(0, MAX_LINE_BYTES));
    if (holdsNothing(text)) return undefined;
    const parsed = given.length > MAX_LINE_BYTES ? lineTooLong(line) : parseAnswer(text, line);
    if (!isIssue(parsed)) {
      seen.answers++;
      seen.withBars += Number(parsed.length > 1);
      return toUtf8(makeBoard(parsed));
    }
    const isAboveAnswers = seen.answers + clean.badLineCount === 0;
    const isMeantAsBoard = startsWithErrorCell(text) || isBoardBesideOtherColumns(text);
    if (isAboveAnswers && !isMeantAsBoard && !text.includes("|") && /\p{L}/u.test(text)) {
      if (seen.titles++ === 0) clean.notes.push(titleSkipped(line, text));
      return undefined;
    }
    seen.withBars += Number(isMeantAsBoard);
    if (isMeantAsBoard || (/^[\s";,]*\d/.test(text) && text.includes("|"))) seen.answers++;
    else seen.prose++;
    if (++clean.badLineCount <= MAX_LISTED_ISSUES) {
      clean.issues.push(parsed);
      clean.badLines.set(line, cut(text, MAX_TEXT_LENGTH));
    }
    return Uint8Array.of(BAR);
  };

  let length = 0;
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = findLineEnd(bytes, start);
    const kept = end > start ? cleanLine(bytes.subarray(start, end), line) : undefined;
    if (kept) clean.bytes.set(kept, length);
    length += kept?.length ?? 0;
    clean.bytes[length++] = LF;
    start = skipLineEnd(bytes, end);
  }
  const isOfBoards = seen.withBars > 0 && (seen.prose === 0 || seen.answers > seen.prose + seen.titles);
  return isOfBoards ? { ...clean, bytes: clean.bytes.subarray(0, length) } : undefined;
}
