// The one way in. The command, the API and the pages all grade a submission by calling `gradeSubmission`.
import type { Files } from "../files/index.ts";
import type { Report } from "../report/index.ts";
import { addressedTo, NOT_PLAYED } from "../report/messages/index.ts";
import { withNotes } from "../verify/index.ts";
import type { Exam } from "./exam.ts";
import { codeOf, gradeFunctionIn, mayHaveFunction } from "./function/files.ts";
import { AUTO } from "./function/names.ts";
import { gradeProgramOrFunction, withFunctionHint } from "./function/program-or-function.ts";
import { gradeGame } from "./game/grade-game.ts";
import { MISSES_BROWSER, webGameIn } from "./game/web-game.ts";
import { CannotGrade, type GradeContext, type GradeOptions, type Host, type NoScore } from "./host.ts";
import { gradeInEitherPython } from "./submission/dialect.ts";
import { type Driver, gradeWithDriver } from "./submission/driver.ts";
import { chooseEntry } from "./submission/entry.ts";
import { type Program, programOf } from "./submission/layout.ts";
import { noProgramIn, type Project, projectOf } from "./submission/project.ts";

/** What the student was asked to write. */
export type Task =
  /** A program that reads cases and prints answers. */
  | { kind: "program" }
  /** A function of this name, or "auto" to find it. */
  | { kind: "function"; name: string }
  /** Code that the teacher's own entry file calls. */
  | { kind: "driver"; driver: Driver }
  /** A whole game, which is played. */
  | { kind: "game" }
  /** Nobody has said, so the files decide. */
  | { kind: "any" };

export interface Graded {
  language: string;
  report: Report;
}

/** Where we cannot tell whether the work is right, there is no score, and the result says why. */
export async function gradeSubmission(
  exam: Exam,
  files: Files,
  task: Task,
  host: Host,
  options: GradeOptions = {},
): Promise<Graded | NoScore> {
  try {
    const { language, report } = await gradeProject(projectOf(files), task, { ...options, exam, host });
    const noted = withNotes({ ...report, language }, host.notes ?? []);
    return { language, report: addressedTo(options.audience ?? "student", noted) };
  } catch (error) {
    if (error instanceof CannotGrade) return error.noScore;
    throw error;
  }
}

async function gradeProject(project: Project, task: Task, context: GradeContext): Promise<Graded> {
  if (task.kind === "game" || (task.kind === "any" && context.host.playerFor)) {
    const graded = await gradeAsGame(project, task.kind === "game", context);
    if (graded) return graded;
  }
  if (task.kind === "driver") return gradeWithDriver(project, task.driver, context);
  if (project.sources.length === 0) throw noProgramIn(project.files);
  if (task.kind === "function") return gradeFunctionIn(project, task.name, context);

  const { entry, notes } = await chooseEntry(project, context);
  const report = await gradeEntry(programOf(project, entry), task, context);
  if (MISSES_BROWSER.test(report.log ?? "") && report.passed === 0 && webGameIn(project.files))
    throw new CannotGrade(NOT_PLAYED["needs-browser"]());
  return { language: entry.language.name, report: withNotes(report, notes) };
}

/** Undefined if no game was asked for, and this is none. */
async function gradeAsGame(project: Project, isAsked: boolean, context: GradeContext): Promise<Graded | undefined> {
  const played = await gradeGame(project, isAsked, context);
  if (played && "report" in played) return played;
  if (!played) {
    if (!isAsked) return undefined;
    const other = project.sources.find((one) => !/^(Python|JavaScript)$/.test(one.language.name))?.language.name;
    throw new CannotGrade(other ? NOT_PLAYED["other-language"](other) : NOT_PLAYED["no-game"]());
  }
  const refusal = new CannotGrade(played.reason, played.file);
  if (isAsked || played.isGame || project.sources.length === 0) throw refusal;
  // A game that cannot be played may still have its slide in a function.
  return gradeFunctionIn(project, AUTO, context).catch((error) =>
    Promise.reject(error instanceof CannotGrade ? refusal : error),
  );
}

async function gradeEntry(program: Program, task: Task, context: GradeContext): Promise<Report> {
  const { host, audience = "student" } = context;
  if (task.kind === "any" && mayHaveFunction(program)) return gradeProgramOrFunction(codeOf(program, host), context);
  const { report, asItRan } = await gradeInEitherPython(program, context);
  return mayHaveFunction(asItRan) ? withFunctionHint(report, codeOf(asItRan, host), audience) : report;
}

/** How an assignment is graded, as plain JSON. A class's run stores it, so a change needs a new version of that. */
export interface Grading {
  /** In seconds, for one run. */
  timeLimit: number;
  /** False if the suite alone decides. */
  secondCheck: boolean;
  /** The name of the function to grade, or "auto". */
  function?: string;
  driver?: Driver;
  /** Whether students wrote a whole game. */
  game?: boolean;
}

export function taskOf({ function: name, driver, game }: Pick<Grading, "function" | "driver" | "game">): Task {
  if (game) return { kind: "game" };
  if (driver) return { kind: "driver", driver };
  return name === undefined ? { kind: "program" } : { kind: "function", name };
}
