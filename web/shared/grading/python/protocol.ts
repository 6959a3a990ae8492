// What the grader and the Python worker say to each other.

export const PROGRAM_FILE = "solution.py";
/** For the core's harness, which loads the student's function and calls it. */
export const HARNESS_FILE = "harness.py";
export const CASES_FILE = "cases.txt";

export interface PythonFiles {
  /** Pyodide's JavaScript, bundled with guest.ts. */
  script: Blob;
  wasm: Blob;
  library: Blob;
  /** The memory of a Python that has started and run nothing. With it, a start takes a fraction of the time. */
  snapshot?: Blob;
}

export interface RunOrder {
  fileName: string;
  source: string;
  input: string;
  milliseconds: number;
}

/** A number is an exit status. */
export type Ending = number | "syntax" | "time" | "memory" | "output" | "files" | "stack" | "crash";

export interface RunEnd {
  ending: Ending;
  /** The program's own time, without the work of putting Python back. */
  elapsed?: number;
  /** False if the worker may hold traces of the run, and must be replaced. */
  isReusable?: boolean;
  filesWritten?: WrittenFile[];
}

export interface WrittenFile {
  name: string;
  start: string;
}

export type GuestMessage =
  | { kind: "ready"; snapshot: Blob }
  | { kind: "failed"; reason: string }
  | { kind: "printed"; descriptor: number; bytes: Uint8Array }
  | ({ kind: "ended" } & RunEnd);
