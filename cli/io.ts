// Blocking reads and writes: they keep memory constant, and skip the start-up cost of Node's streams.
import { closeSync, openSync, readFileSync, readSync, statSync, writeSync } from "node:fs";
import { count, joinBytes, type Note, type Reading } from "../worker/core/puzzle/index.ts";
import { attempt, codeOf } from "./usage-error.ts";

export const EXIT = { ok: 0, rejected: 1, badInput: 2 } as const;

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const CHUNK_BYTES = 256 * 1024;

export const nameOf = (file: string): string => (file === "-" ? "<stdin>" : file);

/** A pipe that another process made non-blocking says EAGAIN instead of waiting. */
function retryUntilReady(call: () => number, whenClosed: number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      const code = codeOf(error);
      if (code === "EPIPE" || code === "EOF" || code === "ECONNRESET") return whenClosed;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/**
 * A signal's listener cannot run during a blocking read, which may wait for ever. Without its listeners, the signal ends
 * the process at once. Returns a function that puts them back.
 */
function pauseSignalListeners(): () => void {
  const signals = process.eventNames().filter((name): name is NodeJS.Signals => String(name).startsWith("SIG"));
  const paused = signals.flatMap((signal) => process.listeners(signal).map((listener) => ({ signal, listener })));
  for (const { signal, listener } of paused) process.off(signal, listener);
  return () => {
    for (const { signal, listener } of paused) process.on(signal, listener);
  };
}

/** A file, or stdin for "-". Each chunk is overwritten by the next. */
export function* readChunks(file: string): Generator<Uint8Array> {
  const action = `read ${nameOf(file)}`;
  const buffer = new Uint8Array(CHUNK_BYTES);
  const resumeListeners = pauseSignalListeners();
  let descriptor = STDIN;
  try {
    if (file !== "-") descriptor = attempt(action, () => openSync(file, "r"));
    for (;;) {
      const length = attempt(action, () => retryUntilReady(() => readSync(descriptor, buffer), 0));
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } finally {
    resumeListeners();
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

export function readWhole(file: string): Uint8Array {
  const action = `read ${file}`;
  if (file !== "-" && attempt(action, () => statSync(file)).isFile()) return attempt(action, () => readFileSync(file));
  return joinBytes(Array.from(readChunks(file), (chunk) => chunk.slice()));
}

function write(descriptor: number, output: string | Uint8Array): boolean {
  const bytes = typeof output === "string" ? Buffer.from(output) : output;
  for (let at = 0; at < bytes.length; ) {
    const written = attempt("write the output", () => retryUntilReady(() => writeSync(descriptor, bytes, at), -1));
    if (written < 0) return false;
    at += written;
  }
  return true;
}

/** Returns false once the reader has closed the pipe, as `head` does. */
export const print = (output: string | Uint8Array): boolean => write(STDOUT, output);
export const warn = (line: string): boolean => write(STDERR, `${line}\n`);

export function warnOfNotes(file: string, notes: Note[]): void {
  for (const note of notes) warn(`${nameOf(file)}: note: ${note.message}`);
}

export function warnOfIssues(file: string, { issues, badLineCount }: Pick<Reading, "issues" | "badLineCount">): void {
  for (const { line, column, message } of issues) warn(`${nameOf(file)}:${line}:${column}: ${message}`);
  const unlisted = badLineCount - issues.length;
  if (unlisted > 0) warn(`${nameOf(file)}: and ${count(unlisted, "more bad line")}`);
}
