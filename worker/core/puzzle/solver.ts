import { type Content, chunksOf, fromUtf8, toUtf8 } from "./bytes.ts";
import { type Issue, makeErrorLine } from "./issue.ts";
import { PackedCase, printCells, slidePacked, tileOf } from "./packed.ts";
import { type CaseListener, CaseReader, type Reading, type ReadOptions } from "./reader.ts";

interface KernelExports {
  memory: WebAssembly.Memory;
  WINDOW: WebAssembly.Global;
  INPUT: WebAssembly.Global;
  OUTPUT: WebAssembly.Global;
  PACKED: WebAssembly.Global;
  lineCount: WebAssembly.Global;
  packedLength: WebAssembly.Global;
  lastLineEnd: WebAssembly.Global;
  solve(length: number): number;
}

/** Some lines that were all good cases. */
export interface SolvedLines {
  lineCount: number;
  /** Where the last of them ends. */
  end: number;
  answers: Uint8Array;
  /** For each case: its direction, its side and its cells, as in a PackedCase. */
  packed: Uint8Array;
}

/** Solves the canonical lines at `start`, if there are any. The next call overwrites the result's bytes. */
export type Kernel = (bytes: Uint8Array, start: number, end: number) => SolvedLines | undefined;

/** The host hands in the module, because a Worker can import WebAssembly but not compile it. */
export function createKernel(module: WebAssembly.Module): Kernel {
  const wasm = new WebAssembly.Instance(module).exports as unknown as KernelExports;
  const input = new Uint8Array(wasm.memory.buffer, wasm.INPUT.value, wasm.WINDOW.value);
  const output = new Uint8Array(wasm.memory.buffer, wasm.OUTPUT.value, wasm.WINDOW.value);
  const packed = new Uint8Array(wasm.memory.buffer, wasm.PACKED.value, wasm.WINDOW.value);
  return (bytes, start, end) => {
    const length = Math.min(end - start, input.length);
    input.set(bytes.subarray(start, start + length));
    const written = wasm.solve(length);
    if (written === 0) return undefined;
    return {
      lineCount: wasm.lineCount.value,
      end: start + wasm.lastLineEnd.value,
      answers: output.subarray(0, written),
      packed: packed.subarray(0, wasm.packedLength.value),
    };
  };
}

// Shared by all solvers, so that a small request allocates nothing. Each call empties the page before it returns.
const PAGE_BYTES = 128 * 1024;
const page = new Uint8Array(2 * PAGE_BYTES);
const after = new PackedCase().cells;

export interface SolveOptions extends ReadOptions {
  /** The same answers, sooner. */
  kernel?: Kernel;
}

/** Streams cases in and answers out. A bad line's place is taken by `ERROR line N: …`. */
export class Solver implements CaseListener {
  private readonly reader: CaseReader;
  private readonly write: (answers: Uint8Array<ArrayBuffer>) => void;
  private readonly kernel: Kernel | undefined;
  private filled = 0;

  /** `write` borrows its bytes: it must use or copy them before it returns, and before it solves anything else. */
  constructor(write: (answers: Uint8Array<ArrayBuffer>) => void, options?: SolveOptions) {
    this.write = write;
    this.kernel = options?.kernel;
    this.reader = new CaseReader(this, options);
  }

  get reading(): Reading {
    return this.reader.reading;
  }

  push(chunk: Uint8Array): void {
    this.reader.push(chunk);
    this.flush();
  }

  end(): Reading {
    this.reader.end();
    this.flush();
    return this.reading;
  }

  onCase(packed: PackedCase): void {
    slidePacked(packed, after);
    this.filled = printCells(after, packed.side, page, this.filled);
    if (this.filled >= PAGE_BYTES) this.flush();
  }

  onBadLine(issue: Issue): void {
    this.append(toUtf8(`${makeErrorLine(issue)}\n`));
  }

  takeSolved(bytes: Uint8Array, start: number, end: number): SolvedLines | undefined {
    const solved = this.kernel?.(bytes, start, end);
    if (solved) this.append(solved.answers);
    return solved;
  }

  /** @deprecated Use `takeSolved`. */
  takeRun(bytes: Uint8Array, start: number, end: number): SolvedLines | undefined {
    return this.takeSolved(bytes, start, end);
  }

  private append(bytes: Uint8Array): void {
    page.set(bytes, this.filled);
    this.filled += bytes.length;
    if (this.filled >= PAGE_BYTES) this.flush();
  }

  private flush(): void {
    const length = this.filled;
    this.filled = 0;
    if (length > 0) this.write(page.subarray(0, length));
  }
}

/** One case's answer, with the same `moved` and `points` as `slide` gives. */
export function solvePacked(packed: PackedCase): { answer: string; moved: boolean; points: number } {
  const { side, cells } = packed;
  slidePacked(packed, after);
  let moved = false;
  let points = 0;
  for (let cell = 0; cell < side * side; cell++) {
    moved ||= after[cell] !== cells[cell];
    // Sum rank × tile over the board. Merging 4 and 4 takes 2×4 + 2×4 to 3×8, so the sum grows by the 8 points.
    points += after[cell] * tileOf(after[cell]) - cells[cell] * tileOf(cells[cell]);
  }
  return { answer: fromUtf8(page.subarray(0, printCells(after, side, page, 0) - 1)), moved, points };
}

/** The answers to a whole file, one a line. */
export function solve(content: Content, options?: SolveOptions): Reading & { answers: string } {
  let answers = "";
  const solver = new Solver((bytes) => {
    answers += fromUtf8(bytes);
  }, options);
  for (const chunk of chunksOf(content)) solver.push(chunk);
  return { ...solver.end(), answers };
}
