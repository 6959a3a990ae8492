import type { Exam } from "../../worker/core/grade/index.ts";
import { reasonInWords } from "../../worker/core/grade/index.ts";
import { range, reveal } from "../../worker/core/puzzle/index.ts";
import type { Report } from "../../worker/core/report/index.ts";
import { gradeSource } from "../process/host.ts";
import type { Isolation } from "../process/isolation.ts";
import { RetryAlone, type RunOptions } from "../process/run-process.ts";
import { reasonOf, UsageError } from "../usage-error.ts";
import { showProgress } from "./progress.ts";
import type { Graded, RunFolder, Settings } from "./run-folder.ts";
import type { Student } from "./students.ts";
import { codeDigestOf, digestOf, readWork } from "./work.ts";

export interface ClassRun {
  folder: RunFolder;
  settings: Settings;
  exam: Exam;
  isolation: Isolation;
  /** What the folder held when this run began, by entry. */
  earlier: Map<string, Graded>;
  earlierPoints?: number;
}

/** A student's report, or the reason why there is none. */
export interface Outcome {
  student: Student;
  language?: string;
  report?: Report;
  reason?: string;
  /** The same for two students who handed in the same code. */
  codeDigest?: string;
  flags: string[];
}

/** Undefined if it must be graded again, alone. */
async function gradeStudent(student: Student, run: ClassRun, options: RunOptions): Promise<Outcome | undefined> {
  try {
    const { files, flags } = await readWork(student, run.settings);
    const digest = digestOf(files);
    let result = run.earlier.get(student.entry);
    if (result?.digest !== digest) {
      const graded = await gradeSource(files, run.exam, options);
      if ("reason" in graded) return { student, reason: reveal(reasonInWords(graded)), flags: [] };
      result = { entry: student.entry, digest, ...graded };
      run.folder.record(result);
    }
    return { student, language: result.language, report: result.report, codeDigest: codeDigestOf(files), flags };
  } catch (error) {
    if (error instanceof RetryAlone) return undefined;
    const reason = error instanceof UsageError ? error.message : `slide2048 failed: ${reasonOf(error)}`;
    return { student, reason: reveal(reason), flags: [] };
  }
}

/** In the order of the students. */
export async function gradeStudents(students: Student[], run: ClassRun, jobs: number): Promise<Outcome[]> {
  const outcomes = new Map<Student, Outcome>();
  const progress = showProgress(students.length);
  const gradeRest = (atOnce: number) => {
    const waiting = students.filter((student) => !outcomes.has(student));
    const options = { ...run.settings.grading, isolation: run.isolation, isParallel: atOnce > 1 && waiting.length > 1 };
    const work = async () => {
      for (let student = waiting.shift(); student; student = waiting.shift()) {
        const outcome = await gradeStudent(student, run, options);
        if (!outcome) continue;
        outcomes.set(student, outcome);
        progress.advance();
      }
    };
    return Promise.all(range(atOnce).map(work));
  };
  await gradeRest(jobs);
  await gradeRest(1);
  progress.end();
  return students.flatMap((student) => outcomes.get(student) ?? []);
}
