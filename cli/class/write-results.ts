import { NO_BYTES } from "../../worker/core/puzzle/index.ts";
import { makeCsv } from "./csv.ts";
import type { ClassRun } from "./grade-students.ts";
import { gradebookCells, makeFeedback } from "./gradebook.ts";
import { Outputs } from "./outputs.ts";
import { makeFeedbackZip } from "./return-files.ts";
import type { Row } from "./rows.ts";
import type { Student } from "./students.ts";
import { makeSummary } from "./summary.ts";
import { isUneditedGradebook, keepOldFeedback } from "./version-1.ts";

const feedbackPath = ({ feedbackFile }: Student) => `feedback/${feedbackFile}`;

/** Writes all but upload.csv, which comes ready made. Returns the names that the teacher should know of. */
export function writeResults(run: ClassRun, rows: Row[], upload?: string): string[] {
  const { folder, settings } = run;
  const outputs = new Outputs(folder);
  const isInherited = (name: string) => settings.version === 1 && !outputs.hasWritten(name);

  for (const row of rows) {
    const [name, feedback] = [feedbackPath(row.student), makeFeedback(row, settings.points)];
    if (isInherited(name) && keepOldFeedback(run, row, name, feedback)) continue;
    if (outputs.write(name, feedback) !== name) row.flags.push("the edited feedback is out of date");
  }

  const cells = gradebookCells(rows, settings);
  const [gradebook, summary] = [makeCsv(cells), makeSummary(rows, settings)];
  if (isInherited("gradebook.csv") && isUneditedGradebook(run)) outputs.replace("gradebook.csv", gradebook);
  if (isInherited("summary.html")) outputs.replace("summary.html", summary);
  outputs.write("gradebook-excel.csv", makeCsv(cells, { forExcel: true }));
  const names = [outputs.write("gradebook.csv", gradebook), outputs.write("summary.html", summary), "feedback/"];

  if (upload !== undefined) names.push(outputs.write("upload.csv", upload));
  const students = rows.map(({ student }) => student);
  if (students.some(({ id }) => id)) {
    // From the files, so that the teacher's edits go back too.
    const zip = makeFeedbackZip(students, (student) => folder.readIfThere(feedbackPath(student)) ?? NO_BYTES);
    names.push(outputs.write("feedback.zip", zip));
  }
  return names;
}
