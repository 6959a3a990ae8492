import { posix } from "node:path";
import { fromUtf8, NO_BYTES } from "../../worker/core/puzzle/index.ts";
import type { Report } from "../../worker/core/report/index.ts";
import { withNotes } from "../../worker/core/verify/index.ts";
import type { Submission } from "../submission/submission.ts";

export const otherTextsIn = ({ sources, files }: Submission): string[] =>
  sources.others.map((path) => fromUtf8(files.get(posix.join(sources.folder, path)) ?? NO_BYTES));

export function isInOlderDialect(submission: Submission) {
  const { language, sources } = submission;
  return language.older?.isIn(sources.entry, [sources.text, ...otherTextsIn(submission)]);
}

/** Grades a submission in its language, or in an older version of it if its code shows that it needs that. */
export async function inAnyDialect(
  submission: Submission,
  grade: (one: Submission) => Promise<Report>,
): Promise<Report> {
  const { language } = submission;
  if (!language.older) return grade(submission);
  const older = { ...submission, language: language.older.language };
  const isOlder = isInOlderDialect(submission);
  if (isOlder === "surely") return grade(older);

  const report = await grade(submission);
  const hasCrashed = report.verdict === "compile-error" || report.verdict === "runtime-error";
  if (isOlder === "no" || !hasCrashed) return report;
  const other = await grade(older);
  if (other.verdict === "compile-error" || other.passed < report.passed) return report;
  const message = `The program was run as ${older.language.name}, because it has code that only that version takes.`;
  return withNotes(other, [{ code: "dialect", message }]);
}
