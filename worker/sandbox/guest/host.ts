// This folder runs inside QuickJS, beside the submission, and stands in for Node. Here is all that it can reach outside.

export const PROGRAM_FILE = "solution.js";

/** Any text of the program's crosses as JSON, which has no NUL. */
export interface Host {
  source(): string;
  inputText(): string;
  inputBytes(): ArrayBuffer;
  evaluate(json: string, isModule: boolean): unknown;
  runJobs(): void;
  hook(
    trackRejection: (promise: object, reason: unknown, isHandled: boolean) => void,
    sourceOfModule: (name: string) => string,
  ): void;
  write(descriptor: number, json: string): void;
  miss(feature: string): void;
  end(ending: "exit" | "syntax" | "memory" | "missing", detail: string | number): never;
}

declare global {
  /** The parameter of the function that the build wraps the guest in. */
  const host: Host;
}
