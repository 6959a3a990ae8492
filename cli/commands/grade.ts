import { gradeOutput } from "../../worker/core/judge/grade.ts";
import type { Format } from "../../worker/core/reports/formats.ts";
import { readWhole } from "../io.ts";
import { type ExamOptions, examFrom, printReport, refuseSharedStdin } from "../reporting.ts";

export function grade(options: ExamOptions & { output: string; format: Format }): number {
  refuseSharedStdin(options.input, options.output);
  return printReport(gradeOutput(examFrom(options), readWhole(options.output), options), options);
}
