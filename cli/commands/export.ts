import { writeFileSync } from "node:fs";
import { DEFAULT_SUITE } from "../../worker/core/grade/index.ts";
import type { Visibility } from "../../worker/core/report/index.ts";
import { EXIT } from "../exit.ts";
import { makeAutograder } from "../gradescope/zip.ts";
import { type GradingOptions, gradingFrom } from "../grading.ts";
import { print, warnOfNotes } from "../io.ts";
import { DEFAULT_POINTS } from "../options.ts";
import { type ExamOptions, examFrom } from "../reporting.ts";
import { attempt } from "../usage-error.ts";

interface ExportOptions extends ExamOptions, GradingOptions {
  out: string;
  visibility?: Visibility;
}

export function exportGradescope(options: ExportOptions): number {
  const { out, input, suite = DEFAULT_SUITE, points = DEFAULT_POINTS } = options;
  const exam = examFrom(options, crypto);
  if (input) warnOfNotes(input, exam.notes);
  const cases = exam.suite ? { suite } : { input: exam.cases.text };
  // A suite gets a new seed for each submission, but the teacher's own cases could be collected and answered by heart.
  const { visibility = exam.suite ? "visible" : "after_due_date" } = options;
  const zip = makeAutograder({ version: 2, ...cases, points, visibility, grading: gradingFrom(options) });
  attempt(`write ${out}`, () => writeFileSync(out, zip));
  print(`Upload ${out} as the assignment's autograder, and set its points to ${points}.\n`);
  if (visibility !== "visible") print(`The cases and the log have the visibility ${visibility}.\n`);
  return EXIT.ok;
}
