// Version 1 kept no record of what it wrote, so a teacher's edits there are told by other means.
import { parse } from "csv-parse/browser/esm/sync";
import { stemOf } from "../files/index.ts";
import { fromUtf8, reveal } from "../puzzle/index.ts";
import { pointsFor } from "../report/index.ts";
import { gradebookCells, headingOf, NOT_GRADED, type StudentResult } from "./gradebook.ts";
import type { RunToWrite } from "./run.ts";
import { markedName, readText, type StoredResult } from "./run-folder.ts";

function isUneditedRow(cells: string[], earlier: Map<string, StoredResult>, points: number): boolean {
  const [, verdict, score, mistakes, earned, passed, total, language, entry, reason, flag, ...added] = cells;
  if (added.length > 0 || !/^$|^duplicate name: /.test(flag)) return false;
  const found = [verdict, score, mistakes, earned, passed, total, language];
  if (verdict === NOT_GRADED) return found.join("") === NOT_GRADED;
  const result = earlier.get(entry) ?? earlier.get(entry.slice(1));
  if (!result || reason) return false;
  const { report } = result;
  const ids = report.mistakes.map(({ id }) => id).join(" ");
  const stored = [report.verdict, report.score, ids, pointsFor(report.score ?? 0, points), report.passed, report.total];
  return found.join() === [...stored, result.language].join();
}

/** Whether the gradebook says only what the stored results say. */
export function isUneditedGradebook({ folder, earlier, earlierPoints: points = 0 }: RunToWrite): boolean {
  const text = readText(folder, "gradebook.csv");
  const [header, ...rows] = parse(text, {
    relax_quotes: true,
    relax_column_count: true,
    skip_records_with_error: true,
  });
  const [columns] = gradebookCells([], { version: 1, points });
  return header?.join() === columns.join() && rows.every((cells) => isUneditedRow(cells, earlier, points));
}

export const hasSameReport = ({ earlier }: RunToWrite, { student, report }: StudentResult): boolean =>
  report === earlier.get(student.entry)?.report;

/**
 * Nobody can tell whether old feedback was edited. It stays while it is about the same report and points, and then
 * this returns true. Otherwise it is set aside.
 */
export function keepOldFeedback(run: RunToWrite, result: StudentResult, name: string, feedback: string): boolean {
  const found = run.folder.read(name);
  if (!found || fromUtf8(found) === feedback) return false;
  const heading = headingOf(fromUtf8(found));
  if (hasSameReport(run, result) && (!heading || heading === headingOf(feedback))) return true;
  const aside = markedName(name, "old");
  run.folder.rename(name, aside);
  run.folder.warn(reveal(`${name} is written again. The old one, with any edits, is kept as ${aside}.`));
  return false;
}

/** Old feedback on work that has come again under another name may hold an edit too. */
export function warnOfReplacedFeedback({ folder, roll, earlier }: RunToWrite, isInherited: (name: string) => boolean) {
  const current = new Set(roll.students.map(({ feedbackFile }) => feedbackFile));
  for (const entry of earlier.keys()) {
    const file = `${stemOf(entry).normalize()}.txt`;
    const name = `feedback/${file}`;
    if (roll.called(entry)[0].entry !== entry && !current.has(file) && isInherited(name) && folder.read(name))
      folder.warn(reveal(`${name} is about earlier work, and does not go back. Copy any edit into the new file.`));
  }
}
