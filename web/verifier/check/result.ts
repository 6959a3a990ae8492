// What the page and its Web Worker say to each other.

import { type Case, type Grid, type Note, type Reading, toRows, unpack } from "../../../worker/core/puzzle/index.ts";
import type { Report } from "../../../worker/core/report/index.ts";
import type { KeyCheck } from "../../../worker/core/verify/index.ts";
import type { TextPayload } from "../../shared/text-payload.ts";
import type { VerifierSettings } from "../work.ts";

export const CHECKED_FIELDS = ["cases", "actual", "expected"] as const;
export type CheckedField = (typeof CHECKED_FIELDS)[number];
export type CheckedTexts = Record<CheckedField, string>;

/** Only the texts that changed are sent. */
export type CheckRequest = Partial<Record<CheckedField, TextPayload>> & VerifierSettings;

export const STATUSES = [
  "solved",
  "right",
  "misformatted",
  "wrong",
  "malformed",
  "missing",
  "extra",
  "extra-board",
  "unchecked",
] as const;
export type RowStatus = (typeof STATUSES)[number];

/** A row holds no text, only where to find it, so that 100,000 of them cross to the page in no time. */
export interface RowPlace {
  status: RowStatus;
  /** From 1; 0 for an extra line. */
  caseNumber: number;
  /** The line of the case, or of the key when there are no cases. */
  sourceLine: number;
  /** 0 if there is no output for it. */
  outputLine: number;
  outputLineCount: number;
  puzzle?: Case;
  /** Why the case cannot be read. */
  problem?: string;
  /** The board of a pasted key, when there are no cases. */
  keyBoard?: Grid;
  /** The board that was printed, if it has the right size and the wrong tiles. */
  wrongBoard?: Grid;
}

export const ROW_WIDTH = 8;

export function rowAt({ rows, boards, cases, problems }: CheckResult, index: number): RowPlace {
  const row = rows.subarray(index * ROW_WIDTH, (index + 1) * ROW_WIDTH);
  const [status, caseNumber, sourceLine, outputLine, outputLineCount, caseAt, keyAt, wrongAt] = row;
  const [direction, side] = cases.subarray(caseAt);
  const puzzle = side > 0 ? unpack({ direction, side, cells: cases.subarray(caseAt + 2) }) : undefined;
  const boardAt = (at: number) => {
    const side = boards[at];
    return side > 0 ? toRows([...boards.subarray(at + 1, at + 1 + side * side)], side) : undefined;
  };
  const place = { status: STATUSES[status], caseNumber, sourceLine, outputLine, outputLineCount };
  return {
    ...place,
    puzzle,
    problem: problems.get(caseNumber),
    keyBoard: boardAt(keyAt),
    wrongBoard: boardAt(wrongAt),
  };
}

export interface CheckResult {
  /** "key" compares with the expected output alone. */
  mode: "empty" | "solve" | "cases" | "key";
  rows: Uint32Array;
  /** The boards that the rows point to, each as its side and then its tiles. The first is empty, for "no board". */
  boards: Float64Array;
  /** The cases that the rows point to, each as its direction, its side and its ranks. The first is empty too. */
  cases: Uint8Array;
  /** By the case's number. */
  problems: Map<number, string>;
  /** The indices of the rows that need attention. */
  failures: Uint32Array;
  caseCount: number;
  /** The lines that cannot be read. There may be more `issues` than the core lists. */
  readings: Record<"cases" | "expected", Pick<Reading, "issues" | "badLineCount">>;
  report?: Report;
  answers?: string;
  /** Of a key beside the cases. */
  keyCheck?: KeyCheck;
  /** On the cases, when there is no report to hold them. */
  notes?: Note[];
}

export type CheckReply = { progress: number } | { result: CheckResult };
