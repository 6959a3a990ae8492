import {
  type Case,
  CaseReader,
  type Content,
  fromUtf8,
  type Issue,
  type Lines,
  numeral,
  PackedCase,
  pack,
  printCase,
  type Reading,
  type RuleId,
  ruleOf,
  type SolvedLines,
  type SolveOptions,
  slicesOf,
  stepAcross,
  stepAlong,
  unpack,
  wallOf,
} from "../puzzle/index.ts";

const PAGE_BITS = 16;
const PAGE_BYTES = 2 ** PAGE_BITS;
const HEADER_BYTES = 2;
/** Room for one line, of the largest side and tiles. */
const LINE_BYTES = 12 * 1024;
const piece = new Uint8Array(PAGE_BYTES + LINE_BYTES);
const scratch = new PackedCase();

/** A file's cases at a byte a cell, which is how a 32 MiB file is judged inside a Worker's memory. */
export class CaseList {
  readonly sides = new Set<number>();
  private readonly pages: Uint8Array[] = [];
  private filled = PAGE_BYTES;
  private readonly places = new NumberList();
  private canonical: string | undefined;

  static of(cases: Case[]): CaseList {
    const list = new CaseList();
    for (const one of cases) {
      pack(one, scratch);
      list.add(scratch);
    }
    return list;
  }

  get count(): number {
    return this.places.length;
  }

  /** The cases as a program is given them. Ask only once the list is complete. */
  get text(): string {
    this.canonical ??= Array.from(this.printed(printCase), ({ bytes }) => fromUtf8(bytes)).join("");
    return this.canonical;
  }

  /** The same as UTF-8, in pieces. */
  textPieces(): Uint8Array<ArrayBuffer>[] {
    return Array.from(this.printed(printCase), ({ bytes }) => bytes.slice());
  }

  /** A line for each case, about `pieceBytes` at a time. The next piece overwrites the bytes. */
  *printed(print: (one: PackedCase, bytes: Uint8Array, start: number) => number, pieceBytes = PAGE_BYTES) {
    for (let index = 0; index < this.count; ) {
      const first = index;
      let filled = 0;
      while (index < this.count && filled < pieceBytes) filled = print(this.packedAt(index++), piece, filled);
      yield { bytes: piece.subarray(0, filled), lineCount: index - first };
    }
  }

  pick(indices: number[]): CaseList {
    const list = new CaseList();
    for (const index of indices) list.add(this.packedAt(index));
    return list;
  }

  add({ direction, side, cells }: PackedCase): void {
    const page = this.pageWithRoom(HEADER_BYTES + side * side);
    page[this.filled] = direction;
    page[this.filled + 1] = side;
    page.set(cells.subarray(0, side * side), this.filled + HEADER_BYTES);
    this.register(page);
  }

  /** A case from its lines of ranks, each starting at the wall. */
  addLines(direction: number, lines: Lines): void {
    const side = lines.length;
    const page = this.pageWithRoom(HEADER_BYTES + side * side);
    page[this.filled] = direction;
    page[this.filled + 1] = side;
    const along = stepAlong(direction, side);
    let wall = this.filled + HEADER_BYTES + wallOf(direction, side);
    for (const line of lines) {
      for (let step = 0; step < side; step++) page[wall + step * along] = line[step];
      wall += stepAcross(direction, side);
    }
    this.register(page);
  }

  /** Holds the place of a line that could not be read, as a board with no cells. */
  addUnreadable(): void {
    this.add({ direction: 0, side: 0, cells: scratch.cells });
  }

  addSolved({ packed, lineCount }: SolvedLines): void {
    const page = this.pageWithRoom(packed.length);
    page.set(packed, this.filled);
    for (let line = 0; line < lineCount; line++) this.register(page);
  }

  /** @deprecated Use `addSolved`. */
  addRun(solved: SolvedLines): void {
    this.addSolved(solved);
  }

  /** A view of the stored bytes, not a copy. */
  packedAt(index: number): PackedCase {
    const place = this.places.at(index);
    const page = this.pages[place >>> PAGE_BITS];
    const at = place & (PAGE_BYTES - 1);
    const side = page[at + 1];
    return { direction: page[at], side, cells: page.subarray(at + HEADER_BYTES, at + HEADER_BYTES + side * side) };
  }

  isReadable(index: number): boolean {
    const place = this.places.at(index);
    return this.pages[place >>> PAGE_BITS][(place & (PAGE_BYTES - 1)) + 1] > 0;
  }

  at(index: number): Case {
    return unpack(this.packedAt(index));
  }

  ruleAt(index: number): RuleId {
    // Read in place: a view for each case of a large file is slow.
    const place = this.places.at(index);
    const cells = this.pages[place >>> PAGE_BITS];
    const at = place & (PAGE_BYTES - 1);
    return ruleOf({ direction: cells[at], side: cells[at + 1], cells }, at + HEADER_BYTES);
  }

  private pageWithRoom(length: number): Uint8Array {
    if (this.filled + length > PAGE_BYTES) {
      this.pages.push(new Uint8Array(PAGE_BYTES));
      this.filled = 0;
    }
    return this.pages[this.pages.length - 1];
  }

  private register(page: Uint8Array): void {
    const side = page[this.filled + 1];
    this.places.push((this.pages.length - 1) * PAGE_BYTES + this.filled);
    this.sides.add(side);
    this.filled += HEADER_BYTES + side * side;
  }
}

export interface JudgeOptions extends SolveOptions {
  /** More cases than this are refused. */
  maxCases?: number;
}

interface ListOptions extends JudgeOptions {
  /** Sees the answers that the kernel makes on the way, and `undefined` for a case that it did not take. */
  onAnswers?(solved: SolvedLines | undefined): void;
  /** Sees the number of each line that the kernel did not take, and its issue if it is bad. */
  onLine?(line: number, issue?: Issue): void;
}

export function readCaseList(content: Content, options: ListOptions = {}): { cases: CaseList; reading: Reading } {
  const { kernel, onAnswers, onLine, maxCases = Number.POSITIVE_INFINITY } = options;
  const cases = new CaseList();
  const reader = new CaseReader(
    {
      onCase(packed, line) {
        onLine?.(line);
        cases.add(packed);
        onAnswers?.(undefined);
      },
      onBadLine(issue) {
        onLine?.(issue.line, issue);
        cases.addUnreadable();
        onAnswers?.(undefined);
      },
      takeSolved(bytes, start, end) {
        const solved = kernel?.(bytes, start, end);
        if (solved) {
          cases.addSolved(solved);
          onAnswers?.(solved);
        }
        return solved;
      },
    },
    options,
  );
  for (const slice of slicesOf(content)) {
    reader.push(slice);
    if (cases.count > maxCases) break;
  }
  const reading = reader.end();
  if (cases.count > maxCases && reading.badLineCount <= 1) reading.issues = [tooManyCases(maxCases)];
  return { cases, reading };
}

/** Why there is no report: the cases or the key cannot be used. */
export interface Refusal extends Pick<Reading, "issues" | "badLineCount"> {
  field: "input" | "expected";
}

export const isRefusal = (result: object): result is Refusal => "field" in result;

export const refusalOf = ({ issues, badLineCount }: Reading): Refusal | undefined =>
  issues.length > 0 ? { field: "input", issues, badLineCount } : undefined;

export const tooManyCases = (limit: number): Issue => ({
  code: "too-many-cases",
  message: `at most ${numeral(limit)} cases are judged at once`,
  line: 1,
  column: 1,
});

/** A growing list of 32-bit numbers, at half an array's size and with nothing for the collector to trace. */
export class NumberList {
  length = 0;
  private numbers = new Uint32Array(16);

  push(number: number): void {
    if (this.length === this.numbers.length) {
      const grown = new Uint32Array(2 * this.length);
      grown.set(this.numbers);
      this.numbers = grown;
    }
    this.numbers[this.length++] = number;
  }

  at(index: number): number {
    return this.numbers[index];
  }
}
