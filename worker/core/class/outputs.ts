// The files that a run writes for people. One that somebody has edited is never overwritten.
import { parse } from "csv-parse/browser/esm/sync";
import { stemOf } from "../files/index.ts";
import { fromUtf8, groupBy, NO_BYTES, reveal } from "../puzzle/index.ts";
import { pointsFor } from "../report/index.ts";
import {
  type GradebookRow,
  gradebookCells,
  headingOf,
  makeFeedback,
  NOT_GRADED,
  type StudentResult,
} from "./gradebook.ts";
import { makeFeedbackZip } from "./returns.ts";
import type { RunToWrite } from "./run.ts";
import {
  appendLine,
  digestOf,
  markedName,
  type RunFolder,
  readLines,
  readText,
  type StoredResult,
} from "./run-folder.ts";
import { makeCsv } from "./sheet.ts";
import type { Student } from "./students.ts";
import { makeSummary } from "./summary.ts";

/** A line for each text that was ever written. It is added first, so that a crash cannot make a file look edited. */
const RECORD = "written.jsonl";

interface Written {
  name: string;
  digest: string;
  /** The digest of the work that a feedback file is about. Version 2 has none. */
  work?: string;
}

class Outputs {
  private readonly folder: RunFolder;
  private readonly written: Map<string, Written[]>;

  constructor(folder: RunFolder) {
    this.folder = folder;
    this.written = groupBy(readLines<Written>(folder, RECORD), ({ name }) => name);
  }

  hasWritten(name: string): boolean {
    return this.written.has(name);
  }

  /** Of the files that a run wrote, those that somebody has changed. */
  editedAmong(isWanted: (name: string) => boolean): string[] {
    return [...this.written.keys()].filter(isWanted).filter((name) => {
      const found = this.digestOfFile(name);
      return found !== undefined && !this.isOurs(name, found);
    });
  }

  /** For a file that is known to be unedited. */
  replace(name: string, content: string | Uint8Array, work?: string): void {
    this.note({ name, digest: digestOf(content), work });
    this.folder.write(name, content);
  }

  /** A newer slide2048 may say the same in other words. That alone does not make an edit out of date. */
  reword(name: string, content: string, work: string): void {
    if (!this.hasWritten(markedName(name, "new"))) this.note({ name, digest: digestOf(content), work });
  }

  /** Returns the name of the file that is up to date. If this one is edited and out of date, that is a new one beside it. */
  write(name: string, content: string | Uint8Array, work?: string): string {
    const digest = digestOf(content);
    const found = this.digestOfFile(name);
    const beside = markedName(name, "new");
    const last = this.written.get(name)?.at(-1);
    const isEdited = found !== undefined && found !== digest && !this.isOurs(name, found);
    const isOutOfDate = isEdited && (last?.digest !== digest || (last.work ?? work) !== work);
    const current = isOutOfDate ? this.write(beside, content, work) : name;
    if (!isOutOfDate && this.hasWritten(beside) && this.isOurs(beside, this.digestOfFile(beside)))
      this.folder.remove(beside);

    if (isEdited) {
      const news = isOutOfDate ? ` It is out of date: the new one is ${current}.` : "";
      const advice = name.endsWith(".csv") ? " To change a score, use overrides.csv." : "";
      this.folder.warn(reveal(`${name} was edited, so it is kept as it is.${news}${advice}`));
    } else if (found === digest) this.note({ name, digest, work });
    else this.replace(name, content, work);
    return current;
  }

  private digestOfFile(name: string): string | undefined {
    const content = this.folder.read(name);
    return content && digestOf(content);
  }

  private isOurs(name: string, digest?: string): boolean {
    return this.written.get(name)?.some((one) => one.digest === digest) ?? false;
  }

  private note(line: Written): void {
    const earlier = this.written.get(line.name) ?? [];
    if (earlier.at(-1)?.digest === line.digest && earlier.at(-1)?.work === line.work) return;
    appendLine(this.folder, RECORD, line);
    this.written.set(line.name, [...earlier, line]);
  }
}

const feedbackPath = ({ feedbackFile }: Student) => `feedback/${feedbackFile}`;

const OUT_OF_DATE = "the edited feedback is out of date";

/** Canvas renames work that comes again, and so its feedback. An edit of the old file counts until the new one has one. */
function editedUnderOldNames({ roll }: RunToWrite, outputs: Outputs): Map<Student, string> {
  const current = new Set(roll.students.map(feedbackPath));
  const edited = outputs.editedAmong((name) => name.startsWith("feedback/") && !/\.(new|old)\.txt$/.test(name));
  const old = edited.filter((name) => !current.has(name));
  return new Map(
    old.flatMap((name) => {
      const [student] = roll.called(name.slice("feedback/".length, -".txt".length));
      return student && !edited.includes(feedbackPath(student)) ? [[student, name]] : [];
    }),
  );
}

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

/** Version 1 kept no record of what it wrote. Its gradebook is unedited if it says only what the results say. */
function isUneditedGradebook({ folder, earlier, earlierPoints: points = 0 }: RunToWrite): boolean {
  const text = readText(folder, "gradebook.csv");
  const [header, ...rows] = parse(text, {
    relax_quotes: true,
    relax_column_count: true,
    skip_records_with_error: true,
  });
  const [columns] = gradebookCells([], { version: 1, points });
  return header?.join() === columns.join() && rows.every((cells) => isUneditedRow(cells, earlier, points));
}

const hasSameReport = ({ earlier }: RunToWrite, { student, report }: StudentResult): boolean =>
  report === earlier.get(student.entry)?.report;

/**
 * Nobody can tell whether version 1's feedback was edited. It stays while it is about the same report and points, and then
 * this returns true. Otherwise it is set aside.
 */
function keepOldFeedback(run: RunToWrite, result: StudentResult, name: string, feedback: string): boolean {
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
function warnOfReplacedFeedback({ folder, roll, earlier }: RunToWrite, isInherited: (name: string) => boolean) {
  const current = new Set(roll.students.map(({ feedbackFile }) => feedbackFile));
  for (const entry of earlier.keys()) {
    const file = `${stemOf(entry).normalize()}.txt`;
    const name = `feedback/${file}`;
    if (roll.called(entry)[0].entry !== entry && !current.has(file) && isInherited(name) && folder.read(name))
      folder.warn(reveal(`${name} is about earlier work, and does not go back. Copy any edit into the new file.`));
  }
}

/** Writes all but upload.csv, which comes ready made. Returns the names that the teacher should know of. */
export function writeResults(run: RunToWrite, rows: GradebookRow[], upload?: string): string[] {
  const { folder, settings } = run;
  const outputs = new Outputs(folder);
  const isInherited = (name: string) => settings.version === 1 && !outputs.hasWritten(name);

  const renamed = editedUnderOldNames(run, outputs);
  for (const row of rows) {
    const name = feedbackPath(row.student);
    const feedback = makeFeedback(row, settings.points);
    if (isInherited(name) && keepOldFeedback(run, row, name, feedback)) continue;
    if (hasSameReport(run, row) && headingOf(readText(folder, name)) === headingOf(feedback))
      outputs.reword(name, feedback, row.digest);
    if (outputs.write(name, feedback, row.digest) !== name) row.flags.push(OUT_OF_DATE);
    const old = renamed.get(row.student);
    if (!old) continue;
    row.flags.push(`${OUT_OF_DATE}: ${reveal(old)} is about earlier work`);
    folder.warn(
      reveal(
        `${old} was edited, so it is kept, and goes back to the student. It is out of date: the new one is ${name}. Edit that one, or delete the old one.`,
      ),
    );
  }

  warnOfReplacedFeedback(run, isInherited);

  const cells = gradebookCells(rows, settings);
  const gradebook = makeCsv(cells);
  const summary = makeSummary(rows, settings);
  if (isInherited("gradebook.csv") && isUneditedGradebook(run)) outputs.replace("gradebook.csv", gradebook);
  if (isInherited("summary.html")) outputs.replace("summary.html", summary);
  outputs.write("gradebook-excel.csv", makeCsv(cells, { forExcel: true }));
  const names = [outputs.write("gradebook.csv", gradebook), outputs.write("summary.html", summary), "feedback/"];

  if (upload !== undefined) names.push(outputs.write("upload.csv", upload));
  const students = rows.map(({ student }) => student);
  if (students.some(({ id }) => id)) {
    // From the files, so that the teacher's edits go back too.
    const zip = makeFeedbackZip(
      folder,
      students,
      (student) => folder.read(renamed.get(student) ?? feedbackPath(student)) ?? NO_BYTES,
    );
    names.push(outputs.write("feedback.zip", zip));
  }
  return names;
}
