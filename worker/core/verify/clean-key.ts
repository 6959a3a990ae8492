import {
  findLineEnd,
  fromUtf8,
  holdsNothing,
  type Issue,
  isIssue,
  LF,
  lineTooLong,
  MAX_LINE_BYTES,
  MAX_LISTED_ISSUES,
  makeBoard,
  type Note,
  parseAnswer,
  skipLineEnd,
  startsWithDirection,
  titleSkipped,
  toUtf8,
} from "../puzzle/index.ts";
import { scanBoard } from "./scan.ts";

const AROUND_A_CELL = new Set(toUtf8('",; \t'));

/** The usual line, read without decoding it: a plain board, perhaps in quotes and between empty columns. */
function plainBoardIn(line: Uint8Array): Uint8Array | undefined {
  const isInCell = (byte: number) => !AROUND_A_CELL.has(byte);
  const cell = line.subarray(line.findIndex(isInCell), line.findLastIndex(isInCell) + 1);
  return (scanBoard(cell, 0)?.side ?? 0) > 1 ? cell : undefined;
}

interface CleanKey {
  /** The boards in plain spelling, each still on its line. A bad line stays as it is, and any other is left empty. */
  bytes: Uint8Array;
  issues: Issue[];
  badLineCount: number;
  notes: Note[];
}

/** As in a spreadsheet's row with a number or a remark. A case is not such a line: two case files can be compared. */
const isBoardBesideOtherColumns = (text: string): boolean =>
  !startsWithDirection(text) &&
  text.split(/[;,\t]/, 8).some((field) => field.includes("|") && !isIssue(parseAnswer(field, 1)));

/** Takes away what a spreadsheet or a person adds around boards. Undefined if the key is mostly something else. */
export function cleanKey(bytes: Uint8Array): CleanKey | undefined {
  const clean: CleanKey = { bytes: new Uint8Array(bytes.length + 1), issues: [], badLineCount: 0, notes: [] };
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
    if (seen.answers + clean.badLineCount === 0 && !text.includes("|") && /\p{L}/u.test(text)) {
      if (seen.titles++ === 0) clean.notes.push(titleSkipped(line, text));
      return undefined;
    }
    const hasSpareColumn = isBoardBesideOtherColumns(text);
    seen.withBars += Number(hasSpareColumn);
    if (hasSpareColumn || (/^[\s";,]*\d/.test(text) && text.includes("|"))) seen.answers++;
    else seen.prose++;
    if (++clean.badLineCount <= MAX_LISTED_ISSUES) clean.issues.push(parsed);
    return given;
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
