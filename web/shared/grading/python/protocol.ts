// What the grader and the Python worker say to each other. No Blob crosses: in WebKit, that worker cannot read one.
import type { Files } from "../../../../worker/core/files/index.ts";

export interface PythonEngine {
  /** Pyodide's JavaScript, bundled with guest.ts. */
  script: string;
  wasm: WebAssembly.Module;
  library: ArrayBuffer;
  /** The memory of a Python that has started and run nothing. With it, a start takes a fraction of the time. */
  snapshot?: ArrayBuffer;
}

/** Asks for `python ENTRY cases.txt`, in a folder among the files. */
export interface RunOrder {
  files: Files;
  folder: string;
  entry: string;
  /** The entry is ours, so its lines are never shown. */
  isHarness: boolean;
  input: string;
  /** Of the program's own work. */
  milliseconds: number;
  game?: GameSoFar;
}

/** A game may be started more than once, and the play goes on from these replies. */
export interface GameSoFar {
  seed: string;
  replies: string[];
  /** Of work, for the rest of the play. */
  milliseconds: number;
}

/** A number is an exit status. */
export type PythonEnding = number | "syntax" | "time" | "memory" | "output" | "files" | "stack" | "crash";

export interface RunEnd {
  ending: PythonEnding;
  /** The program's own work, in milliseconds. */
  worked?: number;
  /** False if the worker may hold traces of the run, and must be replaced. */
  isReusable?: boolean;
  filesWritten?: WrittenFile[];
}

export interface WrittenFile {
  name: string;
  start: string;
}

export type GuestMessage =
  /** It has a snapshot if it was given none. */
  | { kind: "ready"; snapshot?: ArrayBuffer }
  | { kind: "failed"; reason: string }
  | { kind: "printed"; descriptor: number; bytes: Uint8Array }
  | ({ kind: "ended" } & RunEnd);
