// Finds a board at the start of a line, in any spelling, also when it goes on over the next lines.
import { findLineEnd, fromUtf8, MAX_LINE_BYTES, skipLineEnd, toUtf8 } from "../puzzle/index.ts";
import { type LooseBoard, readingsOf, type Slip } from "./formatting.ts";
import { type FoundBoard, isDigit, scanBoard } from "./scan.ts";

const [OPENING, CLOSING] = toUtf8("[]");
const MAX_NESTED_BYTES = 16 * 1024;
const BLANK_MARKS = new Set(toUtf8("._-*·"));

export class BoardReader {
  private readonly bytes: Uint8Array;
  /** A bare list of numbers is a board only if some case has that side. */
  private readonly sides: Set<number>;
  /** By side, the last run of rows that was too short for a board. Trying again from each of them would be slow. */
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

    const [at, bit] = [start >> 3, 1 << (start & 7)];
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
    // With no "|", a line of marks is more likely a ruler.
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

/** A line's numbers if they are one row, whether spaces or bars divide them. */
const rowIn = ({ rows }: LooseBoard): number[] =>
  rows.length === 1 || rows.every((row) => row.length === 1) ? joined(rows) : [];

/** Several times as fast as `flat`. */
function joined(rows: number[][]): number[] {
  const tiles: number[] = [];
  for (const row of rows) for (const tile of row) tiles.push(tile);
  return tiles;
}
