// The Web Worker that checks the texts, and packs the result for the page.
import { type Issue, solve } from "../../../worker/core/puzzle/index.ts";
import {
  type CaseList,
  type ComparedRow,
  checkKey,
  isMisformatted,
  isRefusal,
  judge,
  judgeByKey,
  type PrintedValue,
  prefixOf,
  type RightValue,
  readCaseList,
  readKey,
  withKeyCheck,
  withNotes,
} from "../../../worker/core/verify/index.ts";
import { readPayload } from "../../shared/text-payload.ts";
import type { VerifierSettings } from "../work.ts";
import {
  CHECKED_FIELDS,
  type CheckedTexts,
  type CheckReply,
  type CheckRequest,
  type CheckResult,
  ROW_WIDTH,
  type RowStatus,
  STATUSES,
} from "./result.ts";

const MAX_UNDERLINES = 1000;
const ROWS_A_REPORT = 5000;
const hasText = (text: string) => /\S/.test(text);

export async function check(
  texts: CheckedTexts,
  { strict, practice }: VerifierSettings,
  onProgress: (share: number) => void,
): Promise<CheckResult> {
  const lines: number[] = [];
  const issues: Issue[] = [];
  const problems = new Map<number, string>();
  const { cases, reading } = readCaseList(texts.cases, {
    strict,
    onLine(line, issue) {
      lines.push(line);
      if (issue) problems.set(lines.length, `Line ${line}: ${issue.message}`);
      if (issue && issues.length < MAX_UNDERLINES) issues.push(issue);
    },
  });

  const table = new RowTable(cases, lines);
  const onRow = (row: ComparedRow) => {
    const { target } = row;
    table.addRow(row, strict);
    if (target && cases.count > 0 && target.index % ROWS_A_REPORT === ROWS_A_REPORT - 1)
      onProgress(target.index / cases.count);
  };
  const key = hasText(texts.expected) ? prefixOf(texts.expected) : undefined;
  const output = prefixOf(texts.actual);
  const keyCheck = key && cases.count > 0 && reading.badLineCount === 0 ? checkKey(cases, key) : undefined;
  const finish = (mode: CheckResult["mode"], more: Pick<CheckResult, "report" | "answers" | "notes"> = {}) => {
    const isKeyReadable = mode === "key" || keyCheck?.isKeyRight;
    const readAlone = key && !isKeyReadable ? readKey(key.bytes) : undefined;
    const readings = {
      cases: { ...reading, issues: issues.length > 0 || !hasText(texts.cases) ? issues : reading.issues },
      expected: readAlone && isRefusal(readAlone) ? readAlone : { issues: [], badLineCount: 0 },
    };
    return { mode, ...table.pack(), problems, caseCount: reading.caseCount, readings, keyCheck, ...more };
  };

  if (cases.count === 0) {
    if (!key || hasText(texts.cases) || !hasText(texts.actual)) return finish("empty");
    const report = judgeByKey(key.bytes, output, { strict, onRow });
    return isRefusal(report) ? finish("empty") : finish("key", { report });
  }
  if (!hasText(texts.actual)) {
    for (const index of lines.keys()) table.addCase(cases.isReadable(index) ? "solved" : "unchecked", index);
    return finish("solve", { answers: solve(texts.cases, { strict }).answers, notes: reading.notes });
  }
  const judged = withNotes(withKeyCheck(judge(cases, output, { strict, onRow }), keyCheck), reading.notes);
  const report = practice ? (await import("./practice-score.ts")).scoreFor(judged, cases, practice) : judged;
  return finish("cases", { report });
}

/** Packs the core's rows into the arrays that `rowAt` reads. */
class RowTable {
  private readonly rows: number[] = [];
  private readonly boards = [0];
  private readonly failures: number[] = [];
  private readonly cases: Uint8Array;
  /** Where each case starts in `cases`. */
  private readonly casePlaces: number[] = [];
  private readonly caseLines: number[];

  constructor(cases: CaseList, caseLines: number[]) {
    this.caseLines = caseLines;
    let length = 2;
    for (let index = 0; index < cases.count; index++) {
      this.casePlaces.push(length);
      length += 2 + cases.packedAt(index).cells.length;
    }
    this.cases = new Uint8Array(length);
    for (const [index, at] of this.casePlaces.entries()) {
      const { direction, side, cells } = cases.packedAt(index);
      this.cases.set([direction, side], at);
      this.cases.set(cells, at + 2);
    }
  }

  /** A case when there is no output to compare. */
  addCase(status: "solved" | "unchecked", index: number): void {
    this.add(status, [index + 1, this.caseLines[index], 0, 0, this.casePlaces[index], 0, 0]);
  }

  addRow(row: ComparedRow, strict: boolean): void {
    const { status, target, candidate } = row;
    this.add(isMisformatted(row, strict) ? "misformatted" : status, [
      target ? target.index + 1 : 0,
      target ? (target.line ?? this.caseLines[target.index]) : 0,
      candidate?.line ?? 0,
      candidate ? candidate.next.line - candidate.line : 0,
      (target && this.casePlaces[target.index]) ?? 0,
      target?.line ? this.store(target.value) : 0,
      status === "wrong" ? this.store(candidate.value) : 0,
    ]);
  }

  pack(): Pick<CheckResult, "rows" | "cases" | "boards" | "failures"> {
    return {
      rows: new Uint32Array(this.rows),
      cases: this.cases,
      boards: new Float64Array(this.boards),
      failures: new Uint32Array(this.failures),
    };
  }

  private add(status: RowStatus, fields: number[]): void {
    if (status !== "solved" && status !== "right") this.failures.push(this.rows.length / ROW_WIDTH);
    this.rows.push(STATUSES.indexOf(status), ...fields);
  }

  private store(value: PrintedValue | RightValue): number {
    if (value.kind !== "board") return 0;
    const at = this.boards.length;
    this.boards.push(value.side, ...value.tiles);
    return at;
  }
}

const texts: CheckedTexts = { cases: "", actual: "", expected: "" };
const reply = (message: CheckReply, transfer: Transferable[] = []) => postMessage(message, { transfer });

addEventListener("message", async ({ data: { strict, practice, ...changed } }: MessageEvent<CheckRequest>) => {
  try {
    for (const field of CHECKED_FIELDS) texts[field] = await readPayload(changed[field] ?? texts[field]);
    const result = await check(texts, { strict, practice }, (progress) => reply({ progress }));
    reply(
      { result },
      [result.rows, result.cases, result.boards, result.failures].map(({ buffer }) => buffer),
    );
  } catch (error) {
    // Reaches the page as the worker's error event, which a rejected promise would not.
    reportError(error);
  }
});
