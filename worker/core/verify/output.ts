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
} from "../puzzle/index.ts";
import { BoardReader } from "./board-reader.ts";
import { NO_SLIPS, parseRows, parseText, type Slip, stripInvisibles } from "./formatting.ts";
import { hashBoard, hashText, PROSE, type PrintedValue } from "./line-value.ts";
import type { FoundBoard } from "./scan.ts";

/** Where a line starts, and its number. */
export interface Place {
  offset: number;
  line: number;
}

interface Span {
  offset: number;
  end: number;
}

/** A line of output, or the lines of one board. */
export interface Candidate extends Place, Span {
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

  textOf({ offset, end }: Span): string {
    return fromUtf8(this.bytes.subarray(offset, end));
  }

  /** The line, cut to a length. Only that much is decoded, since one line may be the whole file. */
  excerptOf({ offset, end }: Span, length: number): string {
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
