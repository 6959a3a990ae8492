// Blocking reads and writes: they keep memory constant, and skip the start-up cost of Node's streams.
import { closeSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { joinBytes } from "../worker/core/puzzle/bytes.ts";
import type { Note } from "../worker/core/puzzle/issue.ts";
import type { Reading } from "../worker/core/puzzle/reader.ts";
import { count } from "../worker/core/puzzle/text.ts";
import { attempt, codeOf } from "./usage-error.ts";

const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const CHUNK_BYTES = 256 * 1024;

export const nameOf = (file: string): string => (file === "-" ? "<stdin>" : file);

/** A pipe that another process made non-blocking says EAGAIN instead of waiting. */
function patiently(call: () => number, whenClosed: number): number {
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

/** A file, or stdin for "-". Each chunk is overwritten by the next. */
export function* readChunks(file: string): Generator<Uint8Array> {
  const action = `read ${nameOf(file)}`;
  const descriptor = file === "-" ? STDIN : attempt(action, () => openSync(file, "r"));
  const buffer = new Uint8Array(CHUNK_BYTES);
  try {
    for (;;) {
      const length = attempt(action, () => patiently(() => readSync(descriptor, buffer), 0));
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } finally {
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

export function readWhole(file: string): Uint8Array {
  if (file !== "-") return attempt(`read ${file}`, () => readFileSync(file));
  return joinBytes(Array.from(readChunks(file), (chunk) => chunk.slice()));
}

function write(descriptor: number, output: string | Uint8Array): boolean {
  const bytes = typeof output === "string" ? Buffer.from(output) : output;
  for (let at = 0; at < bytes.length; ) {
    const written = attempt("write the output", () => patiently(() => writeSync(descriptor, bytes, at), -1));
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
