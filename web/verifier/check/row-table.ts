import {
  type CaseList,
  isMisformatted,
  type PrintedValue,
  type RightValue,
  type Row,
} from "../../../worker/core/verify/index.ts";
import { type Result, ROW_WIDTH, STATUSES, type Status } from "./result.ts";

/** Packs the core's rows into the arrays that `rowAt` reads. */
export class RowTable {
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

  addRow(row: Row, strict: boolean): void {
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

  pack(): Pick<Result, "rows" | "cases" | "boards" | "failures"> {
    return {
      rows: new Uint32Array(this.rows),
      cases: this.cases,
      boards: new Float64Array(this.boards),
      failures: new Uint32Array(this.failures),
    };
  }

  private add(status: Status, fields: number[]): void {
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
