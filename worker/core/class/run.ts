// One run over a class: a new one, or one that goes on from its folder.
import { type Files, messageOf, UsageError } from "../files/index.ts";
import { type Exam, type Graded, type NoScore, reasonInWords } from "../grade/index.ts";
import { makeJson, range, reveal } from "../puzzle/index.ts";
import { canvasRosterOf } from "./canvas.ts";
import type { DownloadEntry } from "./download.ts";
import { type GradebookRow, makeRows, type StudentResult } from "./gradebook.ts";
import { writeResults } from "./outputs.ts";
import { type Overrides, readOverrides } from "./overrides.ts";
import { makeUpload } from "./returns.ts";
import { type Roster, refuseIfNoIdCanMatch, rosterOf } from "./roster.ts";
import {
  appendLine,
  RESULTS_FILE,
  type RunFolder,
  type RunSettings,
  readRecord,
  readResults,
  readSettings,
  type StoredResult,
  writeSettings,
} from "./run-folder.ts";
import type { Table } from "./sheet.ts";
import { type Site, siteOf } from "./site-names.ts";
import { findStudents, type Student } from "./students.ts";
import { codeDigestOf, readWork, workDigestOf } from "./work.ts";

const ROSTER_FILE = "roster.json";

const NO_UPLOAD = {
  Canvas: "There is no upload.csv, since Canvas imports no grades while the students are anonymous.",
  Moodle: "For an upload.csv, download Moodle's grading worksheet and give it with --roster.",
};

/** The folder keeps it, so that a rerun with no sheet fills the same one. */
export interface SheetChoice {
  table?: Table;
  /** With no table, it is the title that Canvas's assignment gets. */
  column?: string;
}

export interface ClassGrader {
  /** Students to grade at once. */
  jobs: number;
  /** Undefined if there is no answer yet. If others were graded meanwhile, the student is then tried again, alone. */
  grade(files: Files, isCrowded: boolean): Promise<Graded | NoScore | undefined>;
  onResult(): void;
}

export class ClassRun {
  readonly folder: RunFolder;
  readonly settings: RunSettings;
  readonly site?: Site;
  readonly students: Student[];
  /** What the folder held when this run began, by entry. */
  readonly earlier: Map<string, StoredResult>;
  readonly earlierPoints?: number;
  private readonly roster?: Roster;
  private readonly column?: string;
  private readonly overrides: Overrides;
  private readonly results = new Map<Student, StudentResult>();

  /** All that can be refused is read here, before the first program runs. */
  constructor(folder: RunFolder, entries: DownloadEntry[], settings: RunSettings, exam: Exam, sheet: SheetChoice) {
    this.folder = folder;
    this.settings = settings;
    this.site = siteOf(entries.map(({ name }) => name));
    this.students = findStudents(entries, this.site, settings.version, folder);

    const stored: SheetChoice = readRecord(folder, ROSTER_FILE) ?? {};
    const table = sheet.table ?? stored.table;
    if (table) {
      this.roster = rosterOf(table, sheet.column ?? table.header.find((title) => title === stored.column));
      refuseIfNoIdCanMatch(this.roster, table.file, this.students);
      if (!sheet.table) folder.warn(`The roster is ${table.file}, as it was when you last gave it with --roster.`);
    }
    this.column = this.roster?.column ?? sheet.column ?? stored.column;
    if (this.column !== undefined) {
      if (!table && this.site !== "Canvas") throw new UsageError("--column needs --roster");
      folder.write(ROSTER_FILE, makeJson({ table, column: this.column }));
    }

    this.overrides = readOverrides(folder, this.students, this.roster?.people.map(({ id }) => id) ?? []);
    this.earlierPoints = readSettings(folder)?.points;
    if (!exam.suite) folder.write("own-cases.txt", exam.cases.text);
    writeSettings(folder, settings);
    this.earlier = new Map(readResults(folder).map((result) => [result.entry, result]));
  }

  /** Grades all who have no result yet. Work that the folder knows is not run again. */
  async grade(grader: ClassGrader): Promise<void> {
    for (const atOnce of [grader.jobs, 1]) {
      const waiting = this.students.filter((student) => !this.results.has(student));
      const isCrowded = atOnce > 1 && waiting.length > 1;
      const work = async () => {
        for (let student = waiting.shift(); student; student = waiting.shift()) {
          const result = await this.gradeStudent(student, grader, isCrowded);
          if (!result) continue;
          this.results.set(student, result);
          grader.onResult();
        }
      };
      await Promise.all(range(atOnce).map(work));
    }
  }

  /** Of those who have a result, in the order of the students. */
  rows(): GradebookRow[] {
    const results = this.students.flatMap((student) => this.results.get(student) ?? []);
    return makeRows(results, { version: this.settings.version, overrides: this.overrides, roster: this.roster });
  }

  /** Writes the files for people. Returns the names that the teacher should know of, and the column of upload.csv. */
  finish(rows: GradebookRow[]): { names: string[]; column?: string } {
    const { folder, site, students, settings } = this;
    const sheet =
      this.roster ?? (site === "Canvas" ? canvasRosterOf(students, settings.points, this.column) : undefined);
    if (site && !sheet) folder.warn(NO_UPLOAD[site]);
    const upload = sheet && makeUpload(folder, sheet, rows, this.overrides, settings.points);
    return { names: writeResults(this, rows, upload), column: sheet?.column };
  }

  private async gradeStudent(
    student: Student,
    grader: ClassGrader,
    isCrowded: boolean,
  ): Promise<StudentResult | undefined> {
    try {
      const { files, flags } = await readWork(student, this.settings);
      const digest = workDigestOf(files);
      let stored = this.earlier.get(student.entry);
      if (stored?.digest !== digest) {
        const graded = await grader.grade(files, isCrowded);
        if (!graded) return undefined;
        if ("reason" in graded) throw new UsageError(reasonInWords(graded));
        stored = { entry: student.entry, digest, language: graded.language, report: graded.report };
        appendLine(this.folder, RESULTS_FILE, stored);
      }
      return { student, language: stored.language, report: stored.report, codeDigest: codeDigestOf(files), flags };
    } catch (error) {
      const reason = error instanceof UsageError ? error.message : `slide2048 failed: ${messageOf(error)}`;
      return { student, reason: reveal(reason), flags: [] };
    }
  }
}
