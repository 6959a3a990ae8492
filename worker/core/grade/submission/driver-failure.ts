// When a driver gets no usable answers, whose fault is it? The student's only if the code was seen to run and fail,
// or does not compile. A name that the driver does not know, or a game that starts on import, gives no score.
import { baseNameOf } from "../../files/index.ts";
import { cut, fromUtf8, makeCase, reveal } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { note, UNRELATED_OUTPUT, verdictOf } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import { missingImportIn, withMissingImport } from "../causes.ts";
import { CannotGrade, type GradeContext, runnerOn } from "../host.ts";
import { reportFailedLoad } from "../program.ts";
import type { Run } from "../runner.ts";
import { gradeOnTrial, TRIAL_CASE } from "./entry.ts";
import { isCompiled } from "./languages.ts";
import { fileNameOf, type Program, programOf } from "./layout.ts";
import type { Project } from "./project.ts";

/** Four numbers in a row, in any spelling. */
const BOARD_LIKE = /\b\d{1,10}(?:[^\w\n]{1,4}\d{1,10}){3}/;
/** Where a compiler's first complaint is: "./a.c:3:1: error", "A.java:3: error", or Rust's " --> a.rs:3:1". */
const FIRST_PLACE = /^(?!In file included| +from )(?: *--> )?(\S[^:\n]{0,300}):\d+[:\n]/m;
/** What follows a file's name in a trace: `game.py", line 3`, `game.js:3` or `game.php on line 3`. */
const LINE_NUMBER = /^(?:", line | (?:on )?line |:)\d/;
const ERROR_LINE = /^[\w.]*(?:Error|Exception)\b.*|(?:\berror[:[]|undefined(?: reference|:)).*/m;
/** Each takes a build, so only so many files are checked for a syntax error. */
const MAX_SUSPECTS = 3;

const CHECK_NAMES = "Check that the files, classes and functions have the names that the assignment asks for";
const GUARD_THE_GAME =
  'A game or a test must start only when its file is run directly, as under if __name__ == "__main__" in Python';

export const hasNoAnswer = ({ passed, failures }: Report): boolean =>
  passed === 0 && failures.every(({ status }) => status !== "wrong");

const printsBoards = ({ output }: Run) => BOARD_LIKE.test(fromUtf8(output.subarray(0, 10_000)));

const hasLineOf = (log: string, name: string) =>
  log.split(name).some((after, at, parts) => at > 0 && !/[\w-]$/.test(parts[at - 1]) && LINE_NUMBER.test(after));

/** In brackets, if the log has one. javac names the missing symbol on a line of its own. */
function errorIn(log: string): string {
  const error = [ERROR_LINE.exec(log)?.[0], /^ +symbol: +(.*)/m.exec(log)?.[1]].filter(Boolean).join(": ");
  return error && ` (${reveal(cut(error.trim(), 200))})`;
}

/** A driver with a student's files, as it was run. */
export interface DriverRun {
  project: Project;
  program: Program;
  report: Report;
  /** The student's file that had the driver's name, and other code. */
  replaced?: string;
}

const driverNameIn = ({ program }: DriverRun) => baseNameOf(program.entry);

const studentsFileNames = (run: DriverRun) =>
  [...run.program.files.keys()].map(baseNameOf).filter((name) => name !== driverNameIn(run));

function neverReached(run: DriverRun, why: string, cure: string): CannotGrade {
  const replaced = run.replaced ? `${note("driver-replaced", { path: run.replaced }).message} ` : "";
  return new CannotGrade(`the driver ${reveal(driverNameIn(run))} never reached this code: ${why}. ${replaced}${cure}`);
}

/** The report, if it is about the student's code. Throws otherwise. */
export async function unlessDriverFailed(run: DriverRun, context: GradeContext): Promise<Report> {
  const { program, report } = run;
  if (report.verdict === "compile-error") return unlessBuildFailed(run, context);
  const isUnrelated = report.cause?.code === UNRELATED_OUTPUT.code;
  const hasAnswers = !hasNoAnswer(report) && !isUnrelated;
  if (hasAnswers && report.extraLines.length === 0) return report;

  // With no cases, all that happens is the loading. And what these runs say can quote no hidden case.
  const runner = runnerOn(context.host, program);
  const loading = await runner.run("", runner.budget.run);
  if (printsBoards(loading)) throw neverReached(run, "it prints boards of its own as it is loaded", GUARD_THE_GAME);
  if (hasAnswers) return report;
  if (isUnrelated) throw neverReached(run, "the boards that came back bear no relation to the cases", GUARD_THE_GAME);

  const trial = await runner.run(`${makeCase(TRIAL_CASE)}\n`, runner.budget.run);
  const log = await syntaxErrorIn(run, trial.log, context);
  if (log !== undefined) return reportFailedLoad(context.exam, { ...trial, log, fault: { kind: "compile" } });

  const isInStudentsCode = ({ log }: Run) => studentsFileNames(run).some((name) => hasLineOf(log, name));
  if (loading.fault && verdictOf(loading.fault) !== "runtime-error")
    throw neverReached(run, "it never finishes loading", GUARD_THE_GAME);
  if (loading.fault && isInStudentsCode(loading)) {
    const cure = missingImportIn(loading.log) ? "Remove that import, or install what it needs" : GUARD_THE_GAME;
    throw neverReached(run, `it stops as it is loaded${errorIn(loading.log)}`, cure);
  }
  const wasReached = trial.fault ? trial.fault.kind !== "exit" || isInStudentsCode(trial) : printsBoards(trial);
  if (!wasReached) throw neverReached(run, `it got no answer${errorIn(trial.log)}`, CHECK_NAMES);
  return withNotes(report, [note("driver-failed", { driver: driverNameIn(run) })]);
}

/** An interpreter meets a syntax error only as it imports the file. So a file that its log names is tried alone. */
async function syntaxErrorIn({ project }: DriverRun, log: string, context: GradeContext): Promise<string | undefined> {
  const suspects = project.sources.filter((one) => hasLineOf(log, fileNameOf(one)));
  for (const suspect of suspects.slice(0, MAX_SUSPECTS)) {
    const { verdict, log = "" } = await gradeOnTrial(programOf(project, suspect), context);
    // Alone, a compiled file may lack only its main function, or a jar that the driver brings.
    const isOwnError = !isCompiled(suspect.language) || (FIRST_PLACE.test(log) && !missingImportIn(log));
    if (verdict === "compile-error" && isOwnError) return log;
  }
  return undefined;
}

function unlessBuildFailed(run: DriverRun, { audience }: GradeContext): Report {
  const { project, program, report } = run;
  const { log = "" } = report;
  const names = studentsFileNames(run);
  if (!isCompiled(program.language)) {
    if (names.some((name) => hasLineOf(log, name))) return report;
    const why = reveal(log.replace(/\s+/g, " ").trim());
    throw new CannotGrade(`the driver ${reveal(driverNameIn(run))} does not compile: ${why}`);
  }
  const isStudents = names.includes(baseNameOf(FIRST_PLACE.exec(log)?.[1] ?? ""));
  const missingPackage = program.language.name === "Java" ? missingImportIn(log) : undefined;
  if (missingPackage && (!isStudents || usesImportIn(log, project))) {
    const cure = audience === "command" ? "Name the course's jars in CLASSPATH" : "The teacher must add its jar";
    throw neverReached(run, `the package ${reveal(missingPackage)} is missing`, cure);
  }
  if (!isStudents) throw neverReached(run, `the two do not compile together${errorIn(log)}`, CHECK_NAMES);
  return withMissingImport(report);
}

/** Whether a Java import that the log quotes is more than a line that an editor left behind. */
const usesImportIn = (log: string, { sources }: Project) =>
  [...log.matchAll(/^\s*(import [\w. ]+\.(\w+|\*);)/gm)].some(
    ([, line, name]) =>
      name === "*" ||
      sources.some(({ text }) => text.includes(line) && text.split(new RegExp(`\\b${name}\\b`)).length > 2),
  );
