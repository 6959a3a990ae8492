import { isatty } from "node:tty";
import { chooseExam, type Exam, type SuiteName } from "../worker/core/grade/index.ts";
import type { Entropy } from "../worker/core/puzzle/index.ts";
import { type Format, formatReport, type Report } from "../worker/core/report/index.ts";
import { isRefusal, type Refusal } from "../worker/core/verify/index.ts";
import { EXIT, print, readChunks, warnOfIssues } from "./io.ts";
import { UsageError } from "./usage-error.ts";

export const wantsColour = (): boolean => isatty(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb";

/** Prints a report, and returns the exit status for its verdict. */
export function printReport(report: Report, { format, points }: { format: Format; points?: number }): number {
  print(formatReport(report, format, { colour: wantsColour(), points }));
  return report.verdict === "accepted" ? EXIT.ok : EXIT.rejected;
}

export function unlessRefused<Result extends object>(
  result: Result | Refusal,
  files: Partial<Record<Refusal["field"], string>>,
): Result {
  if (!isRefusal(result)) return result;
  warnOfIssues(files[result.field] ?? "-", result);
  throw new UsageError("nothing was judged");
}

export function refuseSharedStdin(...files: (string | undefined)[]): void {
  if (files.filter((file) => file === "-").length > 1) throw new UsageError('only one file can be "-", which is stdin');
}

export interface ExamOptions {
  suite?: SuiteName;
  seed?: string;
  input?: string;
  strict?: boolean;
  points?: number;
}

export function examFrom({ suite, seed, input, strict }: ExamOptions, entropy?: Entropy): Exam {
  const exam = chooseExam(
    { suite, seed, input: input === undefined ? undefined : readChunks(input) },
    { strict },
    entropy,
  );
  if (typeof exam === "string") throw new UsageError(exam);
  return unlessRefused(exam, { input });
}
