import {
  type Cell,
  cut,
  MAX_EXTRA_LENGTH,
  MAX_LISTED,
  MAX_LISTED_CELLS,
  MAX_TEXT_LENGTH,
  type Note,
} from "../puzzle/index.ts";
import type { Failure, Report } from "../report/index.ts";
import type { Verdict } from "../report/messages/index.ts";
import { isRight, Pairer } from "./align.ts";
import { NumberList } from "./case-list.ts";
import { isPresentationError, type Slip } from "./formatting.ts";
import type { Key, RightAnswer } from "./key.ts";
import { type HashedBoard, isSameShape, textOfBoard } from "./line-value.ts";
import { notesOn, type OutputFindings } from "./notes.ts";
import { type Candidate, Output, type Place, START } from "./output.ts";
import type { Pairing } from "./path.ts";
import type { RightPrefix } from "./right-prefix.ts";

/** One line of the comparison: a case and what stands in its place, or a line that belongs to no case. */
export type ComparedRow =
  | {
      status: "right" | "wrong" | "malformed";
      target: RightAnswer;
      candidate: Candidate;
      /** The line's slips, but not those that the key's line has too. */
      slips: Slip[];
    }
  | { status: "missing"; target: RightAnswer; candidate?: undefined }
  | { status: "unchecked"; target: RightAnswer; candidate?: Candidate }
  | { status: "extra" | "extra-board"; target?: undefined; candidate: Candidate };

/** Walks the comparison in the output's order, text lines included. Returns the place where it stopped. */
function walkRows(
  pairings: Iterable<Pairing>,
  key: Key,
  output: Output,
  from: Place,
  visit: (row: ComparedRow) => void,
): Place {
  let place = from;
  const visitTextBefore = (limit: number) => {
    for (let text = output.findText(place, limit); text; text = output.findText(place, limit)) {
      visit({ status: "extra", candidate: text });
      place = text.next;
    }
  };
  const visitLine = (candidate: Candidate, target?: RightAnswer) => {
    visitTextBefore(candidate.offset);
    place = candidate.next;
    visit(target ? answerRow(target, candidate) : extraRow(candidate, key));
  };
  // A case that could not be read takes one line of output, even one such as "ValueError".
  const visitUnreadable = (target: RightAnswer) => {
    const text = output.findText(place);
    if (text && output.valueAt(text.offset).kind === "prose") visitLine(text, target);
    else visit({ status: "unchecked", target });
  };

  for (const { target, candidate } of pairings) {
    if (candidate) visitLine(candidate, target);
    else if (target?.value.kind === "unknown") visitUnreadable(target);
    else if (target) visit({ status: "missing", target });
  }
  visitTextBefore(output.bytes.length);
  return place;
}

const extraRow = (candidate: Candidate, key: Key): ComparedRow => ({
  status: candidate.value.kind === "board" && !key.isEcho(candidate) ? "extra-board" : "extra",
  candidate,
});

function answerRow(target: RightAnswer, candidate: Candidate): ComparedRow {
  if (target.value.kind === "unknown") return { status: "unchecked", target, candidate };
  const slips = target.slips ? candidate.slips.filter((slip) => !target.slips?.includes(slip)) : candidate.slips;
  if (isRight(target, candidate)) return { status: "right", target, candidate, slips };
  return { status: isSameShape(target.value, candidate.value) ? "wrong" : "malformed", target, candidate, slips };
}

/** Whether the row has the right tiles, and yet makes the verdict presentation-error. */
export const isMisformatted = (row: ComparedRow, strict: boolean): boolean =>
  row.status === "right" && row.slips.some((slip) => isPresentationError(slip, strict));

const MAX_NAMED_CASES = 5;

export interface CompareOptions {
  strict?: boolean;
  /** Line N is known to answer case N, so nothing is realigned. */
  isLineForLine?: boolean;
  /** We wrote it down from a function's results. So it is line for line, and about these cases however odd it looks. */
  isTranscript?: boolean;
  /** Sees every row that is not in the right prefix. */
  onRow?(row: ComparedRow, output: Output): void;
}

/** An output held against a key: what passed, what failed, and what was only badly formatted. */
export class Comparison {
  readonly key: Key;
  readonly output: Output;
  readonly isTranscript: boolean;
  passed: number;
  readonly failures: Failure[] = [];
  readonly extraLines: Report["extraLines"] = [];
  /** By case: 1 if it passed. */
  readonly isPassed: Uint8Array;
  /** The cases that got a wrong board of the right shape, and where each board is. */
  readonly wrongCases = new NumberList();
  readonly wrongOffsets = new NumberList();
  /** The same for the answers of the wrong shape. */
  readonly malformedCases = new NumberList();
  readonly malformedOffsets = new NumberList();
  readonly counts = { missing: 0, malformed: 0, extra: 0, "extra-board": 0, unchecked: 0 };
  private readonly strict: boolean;
  private readonly slips: OutputFindings["slips"] = new Map();
  private readonly findings: OutputFindings;
  private readonly firstMissing: number[] = [];
  private lastFailed: RightAnswer | undefined;
  private lateAnswers = 0;

  constructor(key: Key, prefix: RightPrefix, options: CompareOptions = {}) {
    const { strict = false, isTranscript = false, isLineForLine = isTranscript, onRow } = options;
    const output = new Output(prefix.bytes, key);
    this.key = key;
    this.strict = strict;
    this.output = output;
    this.isTranscript = isTranscript;

    const afterPrefix = { offset: prefix.offset, line: prefix.count + 1 };
    // Right boards such as "4 0 |2 0 |" could be debug lines, if there are more lines than cases.
    const isInDoubt = prefix.slips.length > 0 && output.hasMoreLinesThan(key.count - prefix.count, afterPrefix);
    const start = isInDoubt ? START : afterPrefix;
    this.passed = start.line - 1;
    this.isPassed = new Uint8Array(key.count).fill(1, 0, this.passed);
    if (this.passed > 0) for (const slip of prefix.slips) this.slips.set(slip, { lines: this.passed, first: 1 });

    const pairer = new Pairer(key, output, start);
    const end = walkRows(isLineForLine ? pairer.lineForLine() : pairer.realigned(), key, output, start, (row) => {
      this.tally(row);
      onRow?.(row, output);
    });
    const { counts, slips, lateAnswers, firstMissing } = this;
    const { isReordered, hasDebugBoards } = pairer;
    this.findings = {
      counts,
      slips,
      lateAnswers,
      firstMissing,
      isReordered,
      hasDebugBoards,
      isFlooded: output.overflows(end),
    };
  }

  get isReordered(): boolean {
    return this.findings.isReordered;
  }

  get verdict(): Verdict {
    if (this.findings.isFlooded) return "output-limit";
    if (this.passed < this.key.count || this.counts["extra-board"] > 0) return "wrong-answer";
    const hasSlip = [...this.slips.keys()].some((slip) => isPresentationError(slip, this.strict));
    return hasSlip || this.counts.extra > 0 ? "presentation-error" : "accepted";
  }

  get notes(): Note[] {
    return notesOn(this.findings, this.key.count, this.output.maxLines, this.strict);
  }

  private tally(row: ComparedRow): void {
    if (row.status === "right") {
      this.passed++;
      this.isPassed[row.target.index] = 1;
    } else if (row.status === "wrong") {
      this.wrongCases.push(row.target.index);
      this.wrongOffsets.push(row.candidate.offset);
    } else this.counts[row.status]++;
    if (row.status === "missing" && this.firstMissing.length < MAX_NAMED_CASES)
      this.firstMissing.push(row.target.index + 1);
    if (row.status === "malformed") {
      this.malformedCases.push(row.target.index);
      this.malformedOffsets.push(row.candidate.offset);
    }

    if (row.target) this.lastFailed = row.status === "right" ? undefined : row.target;
    else if (this.lastFailed && isRight(this.lastFailed, row.candidate)) this.lateAnswers++;
    if (row.status === "unchecked") return;
    if (!row.target) {
      if (this.extraLines.length === MAX_LISTED) return;
      this.extraLines.push({
        line: row.candidate.line,
        text: this.output.excerptOf(row.candidate, MAX_EXTRA_LENGTH),
      });
      return;
    }
    if (row.status !== "missing") this.tallySlips(row.slips, row.candidate.line);
    if (row.status !== "right" && this.failures.length < MAX_LISTED) this.failures.push(this.describe(row, row.status));
  }

  private tallySlips(slips: Slip[], line: number): void {
    for (const slip of slips) {
      const seen = this.slips.get(slip) ?? { lines: 0, first: line };
      seen.lines++;
      this.slips.set(slip, seen);
    }
  }

  private describe({ target, candidate }: ComparedRow & { target: object }, status: Failure["status"]): Failure {
    const { index, value: right } = target;
    const board = status === "wrong" && candidate?.value.kind === "board" ? candidate.value : undefined;
    const cells = board && right.kind === "board" ? differingCells(board, right) : undefined;
    const asPrinted = () => (candidate ? this.output.excerptOf(candidate, MAX_TEXT_LENGTH) : "");
    return {
      case: index + 1,
      status,
      input: this.key.inputAt(index),
      expected: this.key.expectedAt(index),
      actual: board && candidate?.slips.length ? cut(textOfBoard(board), MAX_TEXT_LENGTH) : asPrinted(),
      line: candidate?.line,
      cells,
    };
  }
}

function differingCells({ tiles, side }: HashedBoard, right: HashedBoard): Cell[] {
  const cells: Cell[] = [];
  for (let at = 0; at < tiles.length && cells.length < MAX_LISTED_CELLS; at++) {
    if (tiles[at] !== right.tiles[at]) cells.push({ row: Math.floor(at / side) + 1, column: (at % side) + 1 });
  }
  return cells;
}
