import {
  BAR,
  cut,
  findLineEnd,
  fromUtf8,
  isLineEnd,
  lengthAsText,
  MAX_LINE_BYTES,
  SPACE,
  skipLineEnd,
  toUtf8,
} from "../puzzle/index.ts";
import {
  type FoundBoard,
  isDigit,
  type LooseBoard,
  NO_SLIPS,
  parseRows,
  parseText,
  readingsOf,
  type Slip,
  scanBoard,
  stripInvisibles,
} from "./formatting.ts";
import { hashBoard, hashText, PROSE, type PrintedValue } from "./line-value.ts";

/** Where a line starts, and its number. */
export interface Place {
  offset: number;
  line: number;
}

interface LineSpan {
  offset: number;
  end: number;
}

/** A line of output, or the lines of one board. */
export interface Candidate extends Place, LineSpan {
  value: PrintedValue;
  slips: Slip[];
  /** It is spelt as a case, with a direction and a size. */
  isCase: boolean;
  /** The text before a board. */
  label?: string;
  next: Place;
}

/** What the key tells about how to read the output. */
export interface Expectation {
  count: number;
  sides: Set<number>;
  /** The key is not made of boards, so lines are compared as text. */
  isText: boolean;
}

export const START: Place = { offset: 0, line: 1 };
/** A comparison goes through its lines several times. Those of a small file are kept, and so are read only once. */
export const MAX_KEPT_LINES = 1000;
const MAX_KEPT_BYTES = 256 * 1024;
const MAX_CHARACTER_BYTES = 4;

/** A program's output, read on demand from any place, so that a large one needs no memory for each line. */
export class Output {
  readonly bytes: Uint8Array;
  /** Reading stops here, which bounds the work that a flood of lines can cause. */
  readonly maxLines: number;
  private readonly boards: BoardReader | undefined;
  private readonly ignored: ((line: Candidate) => boolean)[] = [];
  private readonly keptByOffset = new Map<number, Candidate>();

  constructor(bytes: Uint8Array, { count, sides, isText }: Expectation) {
    this.bytes = bytes;
    this.boards = isText ? undefined : new BoardReader(bytes, sides);
    this.maxLines = 1_000_000 + 10 * count;
  }

  /** From now on, `find` passes over such lines as it does over prose. */
  ignore(isIgnored: (line: Candidate) => boolean): void {
    this.ignored.push(isIgnored);
  }

  /** The first line from this place on that could be an answer: any but prose. */
  find(from: Place): Candidate | undefined {
    const { bytes } = this;
    for (let { offset, line } = from; offset < bytes.length && line <= this.maxLines; ) {
      const found = isLineEnd(bytes[offset]) ? undefined : this.lineAt(offset, line);
      if (found && !this.isIgnored(found)) return found;
      offset = found ? found.next.offset : skipLineEnd(bytes, findLineEnd(bytes, offset));
      line = found ? found.next.line : line + 1;
    }
    return undefined;
  }

  /** Reads again the answer that starts at this offset. */
  valueAt(offset: number): PrintedValue {
    return (this.keptByOffset.get(offset) ?? this.readAt(offset, 1))?.value ?? PROSE;
  }

  /** The first line that is not blank, from this place and before `limit`. It is taken as prose. */
  findText(from: Place, limit = this.bytes.length): Candidate | undefined {
    const { bytes } = this;
    for (let { offset, line } = from; offset < limit && line <= this.maxLines; line++) {
      const end = findLineEnd(bytes, offset);
      if (!this.isBlank(offset, end)) return this.candidate(offset, line, end, PROSE, NO_SLIPS);
      offset = skipLineEnd(bytes, end);
    }
    return undefined;
  }

  /** Whether more than this many lines that are not empty follow a place. */
  hasMoreLinesThan(count: number, from: Place): boolean {
    const { bytes } = this;
    let lines = 0;
    for (let { offset } = from; offset < bytes.length && lines <= count; offset = findLineEnd(bytes, offset) + 1) {
      if (!isLineEnd(bytes[offset])) lines++;
    }
    return lines > count;
  }

  /** Whether, going on from a place, anything is printed beyond the last line that is read. */
  overflows(from: Place): boolean {
    const { bytes } = this;
    let { offset, line } = from;
    for (; offset < bytes.length && line <= this.maxLines; line++)
      offset = skipLineEnd(bytes, findLineEnd(bytes, offset));
    return bytes.subarray(offset).some((byte) => byte > SPACE);
  }

  textOf({ offset, end }: LineSpan): string {
    return fromUtf8(this.bytes.subarray(offset, end));
  }

  /** The line, cut to a length. Only that much is decoded, since one line may be the whole file. */
  excerptOf({ offset, end }: LineSpan, length: number): string {
    const headEnd = Math.min(end, offset + MAX_CHARACTER_BYTES * length);
    const head = this.textOf({ offset, end: headEnd });
    return cut(head, length, head.length + lengthAsText(this.bytes.subarray(headEnd, end)));
  }

  private isIgnored(line: Candidate): boolean {
    return this.ignored.length > 0 && this.ignored.some((isIgnored) => isIgnored(line));
  }

  private lineAt(offset: number, line: number): Candidate | undefined {
    const kept = this.keptByOffset.get(offset);
    if (kept?.line === line) return kept;
    const found = this.readAt(offset, line);
    const hasRoom = this.bytes.length <= MAX_KEPT_BYTES && this.keptByOffset.size < MAX_KEPT_LINES;
    if (found && hasRoom) this.keptByOffset.set(offset, found);
    return found;
  }

  private isBlank(offset: number, end: number): boolean {
    const first = this.bytes[offset];
    if (end === offset || (first > SPACE && first < 0x7f)) return end === offset;
    if (end - offset > MAX_LINE_BYTES) return this.bytes.subarray(offset, end).every((byte) => byte <= SPACE);
    return stripInvisibles(this.textOf({ offset, end })).text.trim() === "";
  }

  private readAt(offset: number, line: number): Candidate | undefined {
    if (!this.boards) return this.readAsText(offset, line);
    const board = this.boards.read(offset);
    if (board) return this.candidate(offset, line, board.end, hashBoard(board.side, board.tiles), board.slips, board);
    const end = findLineEnd(this.bytes, offset);
    for (let at = offset; at < end; at++) if (this.bytes[at] === BAR) return this.misshapen(offset, line, end);
    return undefined;
  }

  private readAsText(offset: number, line: number): Candidate | undefined {
    const end = findLineEnd(this.bytes, offset);
    if (end - offset > MAX_LINE_BYTES) return this.misshapen(offset, line, end);
    const { text, slips } = parseText(this.textOf({ offset, end }));
    const value = hashText(text, () => parseText(this.textOf({ offset, end })).text);
    return text ? this.candidate(offset, line, end, value, slips) : undefined;
  }

  private misshapen(offset: number, line: number, end: number): Candidate {
    const readRows = () => parseRows(this.textOf({ offset, end: Math.min(end, offset + MAX_LINE_BYTES) }));
    return this.candidate(offset, line, end, { kind: "misshapen", readRows }, NO_SLIPS);
  }

  private candidate(
    offset: number,
    line: number,
    end: number,
    value: PrintedValue,
    slips: Slip[],
    { lineCount = 1, isCase = false, label }: Partial<FoundBoard> = {},
  ): Candidate {
    const next = { offset: skipLineEnd(this.bytes, end), line: line + lineCount };
    return { offset, line, end, value, slips, isCase, label, next };
  }
}

const [OPENING, CLOSING] = toUtf8("[]");
const MAX_NESTED_BYTES = 16 * 1024;
const BLANK_MARKS = new Set(toUtf8("._-*·"));

/** Finds a board at the start of a line, in any spelling, also when it goes on over the next lines. */
class BoardReader {
  private readonly bytes: Uint8Array;
  /** "2 0 0 0" is a 2 by 2 board, or a row of a 4 by 4 one, only if some case has that side. */
  private readonly sides: Set<number>;
  /** By side, the last run of too few rows, such as 9 rows of 10 tiles. No board starts at its second row either. */
  private readonly shortRuns = new Map<number, { start: number; end: number }>();
  /** A bit for each offset: no board starts there. So a line of prose is parsed once, however often it is passed. */
  private noBoards: Uint8Array | undefined;

  constructor(bytes: Uint8Array, sides: Set<number>) {
    this.bytes = bytes;
    this.sides = sides;
  }

  read(start: number): FoundBoard | undefined {
    const { bytes } = this;
    const plain = scanBoard(bytes, start);
    if (plain && (plain.side > 1 || this.sides.has(1))) return plain;

    const at = start >> 3;
    const bit = 1 << (start & 7);
    this.noBoards ??= new Uint8Array((bytes.length >> 3) + 1);
    if (this.noBoards[at] & bit) return undefined;
    const loose = this.readLoose(start);
    if (!loose) this.noBoards[at] |= bit;
    return loose;
  }

  private readLoose(start: number): FoundBoard | undefined {
    const { bytes } = this;
    const end = findLineEnd(bytes, start);
    if (end === start + 1 && bytes[start] === OPENING) return this.readNested(start);
    for (const loose of this.readingsAt(start, end)) {
      const board = this.readOneLine(loose, end) ?? this.readRows(loose, start, end);
      if (!board) continue;
      board.isCase = loose.isCase;
      board.label = loose.label;
      return board;
    }
    return undefined;
  }

  private readingsAt(start: number, end: number): LooseBoard[] {
    if (end - start > MAX_LINE_BYTES) return [];
    const { bytes } = this;
    let at = start;
    while (at < end && !isDigit(bytes[at]) && !BLANK_MARKS.has(bytes[at])) at++;
    return at < end ? readingsOf(fromUtf8(bytes.subarray(start, end))) : [];
  }

  private readOneLine({ rows, slips }: LooseBoard, end: number): FoundBoard | undefined {
    const { sides } = this;
    if (rows.length > 1) {
      const isSquare = rows.every((row) => row.length === rows.length);
      return isSquare ? { side: rows.length, tiles: joined(rows), slips, end } : undefined;
    }
    // "- - - -" is more likely a ruler than a blank board.
    if (slips.includes("blank-marks")) return undefined;
    const [tiles] = rows;
    const side = Math.sqrt(tiles.length);
    if (side === 1) return sides.has(1) && !slips.includes("label") ? { side, tiles, slips, end } : undefined;
    const isWholeBoard = sides.has(side) && !sides.has(tiles.length);
    return isWholeBoard ? { side, tiles, slips: [...slips, "no-bars"], end } : undefined;
  }

  /** A board printed one row a line. Only its first row may have a label. */
  private readRows(first: LooseBoard, start: number, firstEnd: number): FoundBoard | undefined {
    const { bytes } = this;
    const tiles = rowIn(first);
    const side = tiles.length;
    if (side < 2 || !this.sides.has(side)) return undefined;
    const shortRun = this.shortRuns.get(side);
    if (shortRun && start >= shortRun.start && start < shortRun.end) return undefined;

    const slips = new Set<Slip>([...first.slips, "row-per-line"]);
    const isRow = (loose: LooseBoard) => !loose.slips.includes("label") && rowIn(loose).length === side;
    let end = firstEnd;
    for (let row = 1; row < side; row++) {
      const rowStart = skipLineEnd(bytes, end);
      end = findLineEnd(bytes, rowStart);
      const loose = this.readingsAt(rowStart, end).find(isRow);
      if (!loose) {
        this.shortRuns.set(side, { start, end: rowStart });
        return undefined;
      }
      if (loose.slips.includes("blank-marks")) slips.add("blank-marks");
      tiles.push(...rowIn(loose));
    }
    return { side, tiles, slips: [...slips], end, lineCount: side };
  }

  /** An array of rows that a pretty-printer has spread over lines, as Node's console.log does. */
  private readNested(start: number): FoundBoard | undefined {
    const { bytes } = this;
    const limit = Math.min(bytes.length, start + MAX_NESTED_BYTES);
    let end = start + 1;
    for (let depth = 1; depth > 0; end++) {
      depth += bytes[end] === OPENING ? 1 : bytes[end] === CLOSING ? -1 : 0;
      if (end >= limit || depth > 2) return undefined;
    }
    const text = fromUtf8(bytes.subarray(start, end));
    if (end !== findLineEnd(bytes, end) || /[^\d\s,'"[\]]/.test(text)) return undefined;
    const rows = text
      .split("]")
      .slice(0, -2)
      .map((row) => (row.match(/\d+/g) ?? []).map(Number));
    if (rows.length === 0 || rows.some((row) => row.length !== rows.length)) return undefined;
    const slips: Slip[] = ["brackets", "commas", "row-per-line"];
    return { side: rows.length, tiles: joined(rows), slips, end, lineCount: text.split(/\r\n?|\n/).length };
  }
}

/** The numbers of "2 0 4" or of "2|0|4". Empty for "2 0|4 4", which is more than one row. */
const rowIn = ({ rows }: LooseBoard): number[] =>
  rows.length === 1 || rows.every((row) => row.length === 1) ? joined(rows) : [];

/** Several times as fast as `flat`. */
function joined(rows: number[][]): number[] {
  const tiles: number[] = [];
  for (const row of rows) for (const tile of row) tiles.push(tile);
  return tiles;
}
