// The system's errors, in the user's words.
import { messageOf, UsageError } from "../worker/core/files/index.ts";

export { UsageError };

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder, not a file",
  ENOTDIR: "it is not a folder",
  EACCES: "permission denied",
  ENOSPC: "the disk is full",
  EADDRINUSE: "the port is in use",
};

export const codeOf = (error: unknown): string => (error instanceof Error && "code" in error ? String(error.code) : "");

export const reasonOf = (error: unknown): string => REASONS[codeOf(error)] ?? messageOf(error);

/** Runs a system call, and words its failure for the user: `attempt("read x", …)` fails with "cannot read x: …". */
export function attempt<T>(action: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw new UsageError(`cannot ${action}: ${reasonOf(error)}`);
  }
}
