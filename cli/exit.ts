import { warn } from "./io.ts";

export const EXIT = { ok: 0, rejected: 1, badInput: 2 } as const;

export function failWith(error: unknown): void {
  process.exitCode = EXIT.badInput;
  // By its name, since each command's bundle has its own copy of the class.
  if (error instanceof Error && error.name === "UsageError") warn(`slide2048: ${error.message}`);
  else
    warn(`slide2048: this is a bug in slide2048, not in your input\n${error instanceof Error ? error.stack : error}`);
}
