// Why a run did not end well. A runner gives the kind and its values; the verdict and the words are decided here.
import { numeral } from "../../puzzle/index.ts";
import type { Verdict } from "./verdicts.ts";

type FaultKind =
  | { kind: "compile"; compiler?: Fault }
  | { kind: "time"; milliseconds: number }
  | { kind: "steps"; steps: number }
  | { kind: "memory"; bytes: number; inSandbox?: boolean }
  | { kind: "memory-refused" }
  | { kind: "processes"; count: number }
  | { kind: "printed-bytes"; bytes: number }
  | { kind: "printed-lines"; count: number }
  | { kind: "printed-times"; count: number }
  | { kind: "file-bytes"; bytes: number }
  | { kind: "exit"; status: number }
  | { kind: "signal"; signal: string }
  | { kind: "exception"; functionName: string }
  | { kind: "stack" }
  | { kind: "missing-feature"; feature: string }
  | { kind: "file-write" }
  | { kind: "engine-crash" }
  | { kind: "crash" }
  | { kind: "early-end" };

/** `whileLoading`: before any function of the file was called. `compiler`: the compiler itself passed a limit. */
export type Fault = FaultKind & { whileLoading?: boolean };

type FaultVerdict = Exclude<Verdict, "accepted" | "presentation-error" | "wrong-answer">;

const SIGNAL_CAUSES: Record<string, string> = {
  SIGSEGV: ", a segmentation fault",
  SIGFPE: ", such as a division by zero",
};

const inMebibytes = (bytes: number) => bytes / 2 ** 20;
const needs = (feature: string) => `needs ${feature}, which the sandbox does not have`;

function describe(fault: Fault): [FaultVerdict, words: string] {
  switch (fault.kind) {
    case "compile":
      return [
        "compile-error",
        fault.compiler ? `does not compile: the compiler ${faultInWords(fault.compiler)}` : "does not compile",
      ];
    case "time":
      return ["time-limit", `was still running after ${Math.round(fault.milliseconds) / 1000} s`];
    case "steps":
      return ["time-limit", `was still running after ${numeral(Math.round(fault.steps / 1e6))} million steps`];
    case "memory":
      return [
        "memory-limit",
        `used more than ${fault.inSandbox ? "the sandbox's " : ""}${inMebibytes(fault.bytes)} MB of memory`,
      ];
    case "memory-refused":
      return ["memory-limit", "ran out of memory"];
    case "processes":
      return ["memory-limit", `started more than ${fault.count} processes`];
    case "printed-bytes":
      return ["output-limit", `printed more than ${inMebibytes(fault.bytes)} MiB`];
    case "printed-lines":
      return ["output-limit", `printed more than ${numeral(fault.count)} lines`];
    case "printed-times":
      return ["output-limit", `printed more than ${numeral(fault.count)} times`];
    case "file-bytes":
      return ["output-limit", `wrote ${inMebibytes(fault.bytes)} MiB or more to files`];
    case "exit":
      return ["runtime-error", `exited with status ${fault.status}`];
    case "signal":
      return ["runtime-error", `was ended by ${fault.signal}${SIGNAL_CAUSES[fault.signal] ?? ""}`];
    case "exception":
      return ["runtime-error", `stopped with an error in ${fault.functionName}`];
    case "stack":
      return ["runtime-error", "overflowed the stack"];
    case "missing-feature":
      return ["runtime-error", needs(fault.feature)];
    case "file-write":
      return ["runtime-error", needs("writing to files")];
    case "engine-crash":
      return ["runtime-error", "crashed the JavaScript engine"];
    case "crash":
      return ["runtime-error", "crashed"];
    case "early-end":
      return ["runtime-error", "ended"];
  }
}

/** A run with no fault has no verdict yet: its answers decide. */
export function verdictOf(fault: Fault): FaultVerdict;
export function verdictOf(fault: Fault | undefined): FaultVerdict | undefined;
export function verdictOf(fault?: Fault): FaultVerdict | undefined {
  return fault && describe(fault)[0];
}

/** Completes "The program …". */
export const faultInWords = (fault: Fault): string =>
  describe(fault)[1] + (fault.whileLoading ? " while its definitions were loaded" : "");
