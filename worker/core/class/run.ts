// One run over a class: a new one, or one that goes on from its folder.
import { type Files, messageOf, UsageError } from "../files/index.ts";
import { type Graded, type NoScore, reasonInWords } from "../grade/index.ts";
import { makeJson, range, reveal } from "../puzzle/index.ts";
import { canvasRosterOf } from "./canvas.ts";
import type { DownloadEntry } from "./download.ts";
import { type GradebookRow, makeRows, type StudentResult } from "./gradebook.ts";
import { ClassHistory } from "./history.ts";
import { Overrides } from "./overrides.ts";
import { makeUpload } from "./returns.ts";
import { type Person, type Roster, refuseIfNoIdCanMatch, rosterOf } from "./roster.ts";
import {
  appendLine,
  digestOf,
  RESULTS_FILE,
  type RunFolder,
  type RunSettings,
  readRecord,
  readSettings,
  type StoredResult,
  writeSettings,
} from "./run-folder.ts";
import type { Sheet } from "./sheet.ts";
import { type Roll, type Student, takeRoll } from "./students.ts";
import { codeDigestOf, readWork, workDigestOf } from "./work.ts";

export const ROSTER_FILE = "roster.json";

/** The folder keeps it, so that a rerun with no sheet fills the same one. */
export interface SheetChoice {
  table?: Sheet;
  /** With no table, it is the title that Canvas's assignment gets. */
  column?: string;
}

export interface ClassGrader {
  /** Students to grade at once. */
  jobs: number;
  /** Undefined if there is no answer yet. If others were graded meanwhile, the student is then tried again, alone. */
  grade(files: Files, isCrowded: boolean, digest: string): Promise<Graded | NoScore | undefined>;
  onResult(): void;
  signal?: { aborted: boolean };
}

/** What writing the results needs of a run. */
export type RunToWrite = Pick<ClassRun, "folder" | "settings" | "roll" | "earlier" | "earlierPoints">;

export class ClassRun {
  readonly folder: RunFolder;
  readonly settings: RunSettings;
  readonly roll: Roll;
  readonly overrides: Overrides;
  /** The last result for each entry, as the folder held it when this run began. */
  readonly earlier: Map<string, StoredResult>;
  readonly earlierPoints?: number;
  private readonly roster?: Roster;
  private readonly column?: string;
  private readonly history: ClassHistory;
  private readonly results = new Map<Student, StudentResult>();

  /** All that can be refused is read here, before the first program runs. */
  constructor(
    folder: RunFolder,
    entries: DownloadEntry[],
    settings: RunSettings,
    sheet: SheetChoice,
    ownCases?: string,
  ) {
    this.folder = folder;
    this.settings = settings;
    const stored: SheetChoice = readRecord(folder, ROSTER_FILE) ?? {};
    const table = sheet.table ?? stored.table;
    this.roster = table && rosterOf(table, sheet.column ?? table.header.find((title) => title === stored.column));
    const rosterIds = new Set(this.roster?.people.map(({ id }) => id));
    this.roll = takeRoll(entries, rosterIds, settings.version, folder);

    if (table && this.roster) refuseIfNoIdCanMatch(this.roster, table.file, this.roll.students);
    if (table && !sheet.table)
      folder.warn(`The roster is ${table.file}, as it was when you last gave it with --roster.`);
    this.column = this.roster?.column ?? sheet.column ?? stored.column;
    if (this.column !== undefined) {
      if (!table && this.roll.site !== "Canvas") throw new UsageError("--column needs --roster");
      folder.write(ROSTER_FILE, makeJson({ table, column: this.column }));
    }

    this.history = new ClassHistory(folder, this.roll);
    this.overrides = new Overrides(folder, this.roll, rosterIds, this.history, settings.points);
    this.earlierPoints = readSettings(folder)?.points;
    if (ownCases !== undefined) folder.write("own-cases.txt", ownCases);
    writeSettings(folder, settings);
    const results = this.roll.students.flatMap((student) => this.history.resultsOf(student));
    this.earlier = new Map(results.map((result) => [result.entry, result]));
  }

  /** Grades all who have no result yet. Work that the folder knows is not run again. */
  async grade(grader: ClassGrader): Promise<void> {
    for (const atOnce of new Set([grader.jobs, 1])) {
      const waiting = this.roll.students.filter((student) => !this.results.has(student));
      const isCrowded = atOnce > 1 && waiting.length > 1;
      const work = async () => {
        for (let student = waiting.shift(); student && !grader.signal?.aborted; student = waiting.shift()) {
          const result = await this.gradeStudent(student, grader, isCrowded);
          if (!result) continue;
          this.results.set(student, result);
          grader.onResult();
        }
      };
      await Promise.all(range(atOnce).map(work));
    }
    this.overrides.save([...this.results.values()]);
  }

  /** No result depends on the points. */
  setPoints(points: number): void {
    this.settings.points = points;
    writeSettings(this.folder, this.settings);
  }

  /** Of those who have a result, in the order of the students. */
  rows(): GradebookRow[] {
    const results = this.roll.students.flatMap((student) => this.results.get(student) ?? []);
    return makeRows(results, { version: this.settings.version, overrides: this.overrides, roster: this.roster });
  }

  /** Those in the roster who are not in the download. */
  absent(): Person[] {
    const ids = new Set(this.roll.students.map(({ id }) => id));
    return this.roster?.people.filter(({ id }) => !ids.has(id)) ?? [];
  }

  /** upload.csv, and the column that it fills. It warns of all that the site will not get right. */
  upload(rows: GradebookRow[]): { csv: string; column: string } | undefined {
    const { folder, overrides } = this;
    const { points } = this.settings;
    const { site, students } = this.roll;
    const roster = this.roster ?? (site === "Canvas" ? canvasRosterOf(students, points, this.column) : undefined);
    if (roster) return { csv: makeUpload(folder, roster, rows, overrides, points), column: roster.column };
    if (site === "Canvas")
      folder.warn("There is no upload.csv, since Canvas imports no grades while the students are anonymous.");
    if (site === "Moodle") {
      const how = folder.isForCommand ? "with --roster" : "as the grade sheet";
      folder.warn(`For an upload.csv, download Moodle's grading worksheet and give it ${how}.`);
      folder.warn(
        "Warning: if the work was done in groups, do not upload feedback.zip. Moodle may take a group's number for a student's, and give the feedback to the wrong student.",
      );
    }
    return undefined;
  }

  private async gradeStudent(
    student: Student,
    grader: ClassGrader,
    isCrowded: boolean,
  ): Promise<StudentResult | undefined> {
    const versions = this.history.resultsOf(student);
    // Work that cannot be read is known by its names and sizes.
    let digest = digestOf(
      ...student.entries.map(({ name, kind, size }) => `${name}\0${kind === "file" ? size : ""}\0`),
    );
    let result: Omit<StudentResult, "student" | "digest">;
    try {
      const { files, flags } = await readWork(student, this.settings);
      digest = workDigestOf(files);
      const known = versions.findLast((one) => one.digest === digest);
      const graded = known ?? (await grader.grade(files, isCrowded, digest));
      if (!graded) return undefined;
      if ("reason" in graded) throw new UsageError(reasonInWords(graded));
      const { language, report } = graded;
      if (!known) appendLine(this.folder, RESULTS_FILE, { entry: student.entry, digest, language, report });
      result = { language, report, codeDigest: codeDigestOf(files, this.settings.grading.game), flags };
    } catch (error) {
      const reason = error instanceof UsageError ? error.message : `slide2048 failed: ${messageOf(error)}`;
      result = { reason: reveal(reason), flags: [] };
    }
    const scores = versions.flatMap((one) => (one.digest === digest ? [] : (one.report.score ?? [])));
    return { ...result, student, digest, earlierScore: scores.length > 0 ? Math.max(...scores) : undefined };
  }
}
