// Finds and grades a function among a student's files.
import { baseNameOf, joinPath } from "../../files/index.ts";
import { listOf, toUtf8 } from "../../puzzle/index.ts";
import { note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import type { Graded } from "../grade.ts";
import { CannotGrade, type GradeContext, type Host, runnerOn } from "../host.ts";
import { asPython2, isInPython2 } from "../submission/dialect.ts";
import { type Language, PYTHON_2 } from "../submission/languages.ts";
import { otherTextsIn, type Program, programOf } from "../submission/layout.ts";
import type { Project, Source } from "../submission/project.ts";
import { chooseFile, type FunctionSearch, findFunction, gradeFound } from "./grade-function.ts";
import type { Code } from "./harness.ts";
import { AUTO, suggestsMove } from "./names.ts";
import { NEEDS_MOVE } from "./words.ts";

/** From the student's file. Python's is in a folder of its own, so that no student's json.py takes a module's place. */
const HARNESS_PATHS = { python: "./.slide2048/harness.py", javascript: "./.harness.cjs" };
const MAX_FILES = 12;

export const mayHaveFunction = ({ language }: { language: Language }): boolean =>
  ["Python", "Python 2", "JavaScript"].includes(language.name);

export function codeOf(program: Program, host: Host): Code {
  const language = program.language.name === "JavaScript" ? "javascript" : "python";
  const entry = HARNESS_PATHS[language];
  return {
    language,
    source: program.text,
    fileName: baseNameOf(program.entry),
    neighbours: otherTextsIn(program).slice(0, MAX_FILES),
    runner: () => runnerOn(host, program),
    runnerOfHarness(text) {
      const files = new Map(program.files).set(joinPath(program.folder, entry), toUtf8(text));
      return runnerOn(host, { ...program, role: "harness", files, entry, text });
    },
  };
}

const meritOf = (finding: FunctionSearch) =>
  "trial" in finding ? 2 + finding.trial.right : Number("unclear" in finding);

/**
 * A program in the wrong version of Python crashes, but a function may only divide differently. So a file with a sign
 * of Python 2 is tried in both, and Python 2 wins a tie.
 */
async function findInFile(program: Program, name: string, context: GradeContext) {
  const { host } = context;
  const findIn = async (one: Program) => ({
    language: one.language,
    finding: await findFunction(codeOf(one, host), name),
  });
  const isOlder = isInPython2(program, context);
  if (isOlder === "surely") return findIn(asPython2(program));
  const usual = await findIn(program);
  if (isOlder === "no" || (meritOf(usual.finding) > 0 && host.whyCannotRun(PYTHON_2))) return usual;
  const older = await findIn(asPython2(program));
  return meritOf(older.finding) >= Math.max(1, meritOf(usual.finding)) ? older : usual;
}

/** The likeliest first. */
function filesToTry({ sources }: Project, name: string, { audience }: GradeContext): Source[] {
  const callable = sources.filter(mayHaveFunction);
  if (callable.length === 0) {
    const languages = listOf([...new Set(sources.map(({ language }) => language.name))]);
    throw new CannotGrade(
      audience === "command"
        ? `--function grades Python and JavaScript, and this is ${languages}; use --driver for that`
        : `the task is a function in Python or JavaScript, and this is ${languages}`,
    );
  }
  const likely = callable.filter(({ text }) => (name === AUTO ? suggestsMove(text) : text.includes(name)));
  const tried = [...new Set([...likely, ...(name === AUTO || likely.length === 0 ? callable : [])])];
  if (likely.length <= MAX_FILES) return tried.slice(0, MAX_FILES);
  throw new CannotGrade(`more than ${MAX_FILES} files could have the function; hand in only those that it needs`);
}

export async function gradeFunctionIn(project: Project, name: string, context: GradeContext): Promise<Graded> {
  const { exam, audience = "student" } = context;
  const files = [];
  for (const source of filesToTry(project, name, context))
    files.push({ source, path: source.path, ...(await findInFile(programOf(project, source), name, context)) });
  const { file, notes } = chooseFile(files);
  const { source, language, finding } = file;
  if ("unclear" in finding) {
    const { message, cure } = finding.cause ?? NEEDS_MOVE;
    const why = audience === "command" ? finding.unclear : `${message} ${cure}`;
    throw new CannotGrade(why.replace(/\.$/, ""), source.path);
  }
  const dialect = language === source.language ? [] : [note("function-dialect", { language: language.name })];
  const report = await gradeFound(exam, finding, context);
  return { language: source.language.name, report: withNotes(report, [...notes, ...dialect]) };
}
