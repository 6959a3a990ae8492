// Loaded only for practice, since it brings the suites.
import { SUITE_NAMES, scoredOutput, suiteExam } from "../../../worker/core/grade/index.ts";
import type { Report } from "../../../worker/core/report/index.ts";
import { suiteNote } from "../../../worker/core/report/messages/index.ts";
import { type CaseList, withNotes } from "../../../worker/core/verify/index.ts";
import type { Practice } from "../work.ts";

export function scoreFor(report: Report, cases: CaseList, { suite, seed }: Practice): Report {
  const exam = SUITE_NAMES.includes(suite) ? suiteExam(suite, seed) : undefined;
  if (exam?.cases.count === cases.count && exam.cases.text === cases.text) return scoredOutput(report, exam);
  return withNotes(report, [suiteNote("not-the-suite", { suite, seed })]);
}
