import { type Case, CHALLENGE } from "./board.ts";
import {
  type Content,
  CR,
  chunksOf,
  Decoder,
  findLineEnd,
  fromUtf8,
  isLineEnd,
  joinBytes,
  LF,
  skipLineEnd,
  whyNotText,
} from "./bytes.ts";
import { type Issue, type IssueCode, isIssue, type Note } from "./issue.ts";
import { holdsNothing, parseCase, startsWithDirection, startsWithErrorCell } from "./notation.ts";
import { PackedCase, pack, scanCase, unpack } from "./packed.ts";
import type { SolvedLines } from "./solver.ts";
import { quote } from "./text.ts";

export const MAX_LINE_BYTES = 64 * 1024;
export const MAX_LISTED_ISSUES = 100;
const STREAK_FOR_KERNEL = 8;

/** What a whole file came to. It was read cleanly if `issues` is empty. */
export interface Reading {
  caseCount: number;
  badLineCount: number;
  /** The first 100. With no bad line, an issue is about the file as a whole. */
  issues: Issue[];
  notes: Note[];
}

export interface ReadOptions {
  strict?: boolean;
}

export interface CaseListener {
  /** `packed` is overwritten by the next case. */
  onCase(packed: PackedCase, line: number): void;
  onBadLine?(issue: Issue): void;
  /** A chance to deal with many canonical lines at once, in place of `onCase`. */
  takeSolved?(bytes: Uint8Array, start: number, end: number): SolvedLines | undefined;
}

export const lineTooLong = (line: number): Issue => ({
  code: "line-too-long",
  message: "the line is longer than the limit of 64 KiB",
  line,
  column: 1,
});

export const titleSkipped = (line: number, text: string): Note => ({
  code: "title-skipped",
  message: `Line ${line} was skipped as a title or header: ${quote(text)}.`,
});

/** Shared by all readers, since a listener may only borrow it. */
const packed = new PackedCase();

/** The one reader of case files. Push it chunks cut anywhere; it holds at most one line. */
export class CaseReader {
  readonly reading: Reading = { caseCount: 0, badLineCount: 0, issues: [], notes: [] };
  private readonly decoder = new Decoder();
  private readonly listener: CaseListener;
  private readonly strict: boolean;
  private line = 0;
  /** The start of a line whose end is yet to come, kept to just over the limit. */
  private unfinished: Uint8Array[] = [];
  private unfinishedLength = 0;
  private endedOnCr = false;

  constructor(listener: CaseListener, { strict = false }: ReadOptions = {}) {
    this.listener = listener;
    this.strict = strict;
  }

  push(chunk: Uint8Array): void {
    this.readChunk(this.decoder.decode(chunk));
  }

  end(): Reading {
    this.readChunk(this.decoder.end());
    if (this.unfinishedLength > 0) this.finishLine();
    const { reading } = this;
    if (reading.caseCount + reading.badLineCount === 0) {
      const notText = whyNotText(this.decoder.encoding);
      const message = notText ?? "there is no case here; a case looks like LEFT; 2; 2 2|0 4";
      reading.issues.push({ code: notText ? "not-text" : "no-cases", message, line: 1, column: 1 });
    }
    return reading;
  }

  readAll(content: Content): Reading {
    for (const chunk of chunksOf(content)) this.push(chunk);
    return this.end();
  }

  private readChunk(bytes: Uint8Array): void {
    if (bytes.length === 0 || this.decoder.encoding.advice) return;
    let start = this.endedOnCr && bytes[0] === LF ? 1 : 0;
    this.endedOnCr = bytes[bytes.length - 1] === CR;
    let end = bytes.length;
    while (end > start && !isLineEnd(bytes[end - 1])) end--;

    if (this.unfinishedLength > 0 && end > start) {
      const firstEnd = findLineEnd(bytes, start);
      this.hold(bytes.subarray(start, firstEnd));
      this.finishLine();
      start = skipLineEnd(bytes, firstEnd);
    }
    this.readLines(bytes, start, end);
    if (end < bytes.length) this.hold(bytes.subarray(end));
  }

  private hold(piece: Uint8Array): void {
    // A copy, because the caller may reuse its buffer.
    const kept = new Uint8Array(piece.subarray(0, MAX_LINE_BYTES + 1 - this.unfinishedLength));
    if (kept.length > 0) this.unfinished.push(kept);
    this.unfinishedLength += kept.length;
  }

  private finishLine(): void {
    const bytes = joinBytes([...this.unfinished, Uint8Array.of(LF)]);
    this.unfinished = [];
    this.unfinishedLength = 0;
    this.readLines(bytes, 0, bytes.length);
  }

  private readLines(bytes: Uint8Array, from: number, to: number): void {
    // Each call to the kernel starts with a copy, which pays only if the lines before it suggest that more good ones follow.
    let streak = STREAK_FOR_KERNEL;
    for (let start = from; start < to; ) {
      let end: number;
      if (this.line === 0 && this.strict && !this.decoder.isPlain) {
        this.line++;
        end = findLineEnd(bytes, start);
        this.refuse("not-canonical", `strict: the file must be plain UTF-8, not ${this.decoder.encoding.name}`);
      } else {
        end = streak >= STREAK_FOR_KERNEL ? this.readWithKernel(bytes, start, to) : -1;
        if (end < 0) end = this.readCanonicalLine(bytes, start);
        streak = end < 0 ? 0 : streak + 1;
        if (end < 0) {
          end = findLineEnd(bytes, start);
          if (end > start || this.strict) this.readLooseLine(bytes.subarray(start, end));
        }
      }
      start = skipLineEnd(bytes, end);
    }
  }

  private readWithKernel(bytes: Uint8Array, start: number, to: number): number {
    const solved = this.listener.takeSolved?.(bytes, start, to);
    if (!solved) return -1;
    this.line += solved.lineCount;
    this.reading.caseCount += solved.lineCount;
    return solved.end;
  }

  private readCanonicalLine(bytes: Uint8Array, start: number): number {
    this.line++;
    const end = scanCase(bytes, start, packed);
    if (end >= 0) this.accept();
    return end;
  }

  private readLooseLine(bytes: Uint8Array): void {
    const { line, strict, reading } = this;
    const text = fromUtf8(bytes.subarray(0, MAX_LINE_BYTES));
    if (bytes.length > MAX_LINE_BYTES) {
      const start = parseCase(text, { line });
      this.report(isIssue(start) && start.code === "several-cases" ? start : lineTooLong(line));
    } else if (holdsNothing(text)) {
      if (strict) this.refuse("not-canonical", "strict: every line must be a case, with no blank lines or comments");
    } else if (!strict && reading.caseCount + reading.badLineCount === 0 && isTitle(text)) {
      this.note(titleSkipped(line, text));
    } else {
      const parsed = parseCase(text, { line, strict });
      if (isIssue(parsed)) this.report(parsed);
      else this.acceptLoose(parsed);
    }
  }

  private acceptLoose(parsed: Case): void {
    const { minSide, maxSide, maxTile } = CHALLENGE;
    const { grid } = parsed;
    if (grid.length < minSide || grid.length > maxSide || grid.some((row) => Math.max(...row) > maxTile)) {
      const limits = `sides ${minSide} to ${maxSide} and tiles up to ${maxTile}`;
      const message = `Line ${this.line} is the first outside the challenge, which allows ${limits}.`;
      this.note({ code: "outside-challenge", message });
    }
    pack(parsed, packed);
    this.accept();
  }

  private accept(): void {
    this.reading.caseCount++;
    this.listener.onCase(packed, this.line);
  }

  private refuse(code: IssueCode, message: string): void {
    this.report({ code, message, line: this.line, column: 1 });
  }

  private report(issue: Issue): void {
    if (++this.reading.badLineCount <= MAX_LISTED_ISSUES) this.reading.issues.push(issue);
    this.listener.onBadLine?.(issue);
  }

  private note(note: Note): void {
    const { notes } = this.reading;
    if (!notes.some(({ code }) => code === note.code)) notes.push(note);
  }
}

const isTitle = (text: string) =>
  !text.includes("|") && !startsWithDirection(text) && !startsWithErrorCell(text) && !isDamagedCase(text);

/** Whether a size is followed by tiles, as in "LFET; 4; 2 0 0 2". */
function isDamagedCase(text: string): boolean {
  const [, ...rest] = text.split(/[;,\t][\s;,"]*/).map((field) => field.replaceAll('"', " ").trim());
  return rest.some((field, at, all) => /^\d+$/.test(field) && /^\d+\s+\d/.test(all[at + 1] ?? ""));
}

/** Reads a whole file into memory: its good cases, each with its line, and what was wrong with the rest. */
export function readCases(content: Content, options?: ReadOptions): Reading & { cases: (Case & { line: number })[] } {
  const cases: (Case & { line: number })[] = [];
  const reader = new CaseReader({ onCase: (packed, line) => cases.push({ ...unpack(packed), line }) }, options);
  return { ...reader.readAll(content), cases };
}
