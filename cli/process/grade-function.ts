// Grades a function in a student's files. The core does the work; this gives it processes to run its harness in.
import { posix } from "node:path";
import {
  AUTO,
  type Code,
  chooseFile,
  type Finding,
  findFunction,
  gradeFound,
  NEEDS_MOVE,
  suggestsMove,
  withFunctionHint,
} from "../../worker/core/grade/function/index.ts";
import type { Exam } from "../../worker/core/grade/index.ts";
import { listOf, reveal, toUtf8 } from "../../worker/core/puzzle/index.ts";
import type { Report } from "../../worker/core/report/index.ts";
import { withNotes } from "../../worker/core/verify/index.ts";
import type { Source } from "../submission/entry.ts";
import type { Project } from "../submission/project.ts";
import { type Submission, submissionOf } from "../submission/submission.ts";
import { UsageError } from "../usage-error.ts";
import { runnerFor } from "./build.ts";
import { isInOlderDialect, otherTextsIn } from "./dialect.ts";
import type { Language } from "./language.ts";
import type { RunOptions } from "./run-options.ts";
import { makeScratch, type Scratch } from "./scratch.ts";
import { locate } from "./tools.ts";

/** From the student's file. Python's is in a folder of its own, so that no student's json.py takes a module's place. */
const HARNESS_PATHS = { python: "./.slide2048/harness.py", javascript: "./.harness.cjs" };
const MAX_FILES = 12;

const kindOf = ({ name }: Language): Code["language"] | undefined =>
  name.startsWith("Python") ? "python" : name === "JavaScript" ? "javascript" : undefined;

type MakeCode = (submission: Submission) => Code;

/** The folders that the runners need are removed when `use` ends. */
async function withCode<T>(options: RunOptions, use: (codeOf: MakeCode) => Promise<T>): Promise<T> {
  const scratches: Scratch[] = [];
  const codeOf: MakeCode = (submission) => {
    const { sources } = submission;
    const language = kindOf(submission.language) ?? "javascript";
    const runnerOf = (text: string) => {
      const entry = text === sources.text ? sources.entry : HARNESS_PATHS[language];
      const files = new Map(submission.files).set(posix.join(sources.folder, entry), toUtf8(text));
      const scratch = makeScratch(files, options.isolation.user);
      scratches.push(scratch);
      return runnerFor({ ...submission, files, sources: { ...sources, entry, text } }, scratch, options);
    };
    const neighbours = otherTextsIn(submission).slice(0, MAX_FILES);
    return { language, source: sources.text, fileName: posix.basename(sources.entry), neighbours, runnerOf };
  };
  return use(codeOf).finally(() => {
    for (const scratch of scratches) scratch.remove();
  });
}

const meritOf = (finding: Finding) => ("trial" in finding ? 2 + finding.trial.right : Number("unclear" in finding));

/**
 * A program in the wrong version of Python crashes, but a function may only divide differently. So a file with a sign
 * of the older version is tried in both, and the older one wins a tie.
 */
async function findInFile(submission: Submission, name: string, codeOf: MakeCode) {
  const { older } = submission.language;
  const findIn = async (language: Language) => ({
    language,
    finding: await findFunction(codeOf({ ...submission, language }), name),
  });
  const isOlder = isInOlderDialect(submission);
  if (older && isOlder === "surely") return findIn(older.language);
  const usual = await findIn(submission.language);
  if (!older || isOlder === "no" || (meritOf(usual.finding) > 0 && !locate(older.language.tool))) return usual;
  const other = await findIn(older.language);
  return meritOf(other.finding) >= Math.max(1, meritOf(usual.finding)) ? other : usual;
}

/** The likeliest first. */
function filesToTry({ sources }: Project, name: string, { isForStudent }: RunOptions): Source[] {
  const callable = sources.filter(({ language }) => kindOf(language));
  if (callable.length === 0) {
    const languages = listOf([...new Set(sources.map(({ language }) => language.name))]);
    throw new UsageError(
      isForStudent
        ? `the task is a function in Python or JavaScript, and this is ${languages}`
        : `--function grades Python and JavaScript, and this is ${languages}; use --driver for that`,
    );
  }
  const likely = callable.filter(({ text }) => (name === AUTO ? suggestsMove(text) : text.includes(name)));
  const tried = [...new Set([...likely, ...(name === AUTO || likely.length === 0 ? callable : [])])];
  if (likely.length <= MAX_FILES) return tried.slice(0, MAX_FILES);
  throw new UsageError(`more than ${MAX_FILES} files could have the function; hand in only those that it needs`);
}

export function gradeFunctionIn(project: Project, name: string, exam: Exam, options: RunOptions) {
  return withCode(options, async (codeOf) => {
    const files = [];
    for (const source of filesToTry(project, name, options))
      files.push({ source, path: source.path, ...(await findInFile(submissionOf(project, source), name, codeOf)) });
    const { file, notes } = chooseFile(files);
    const { source, language, finding } = file;
    if ("unclear" in finding) {
      const { message, cure } = finding.cause ?? NEEDS_MOVE;
      const why = options.isForStudent ? `${message} ${cure}` : finding.unclear;
      throw new UsageError(`${reveal(source.path)}: ${why.replace(/\.$/, "")}`);
    }
    const dialect = {
      code: "dialect",
      message: `The file was run as ${language.name}, because it has code of that version.`,
    };
    const report = await gradeFound(exam, finding, options);
    return {
      language: source.language.name,
      report: withNotes(report, language === source.language ? notes : [...notes, dialect]),
    };
  });
}

/** For a file that was graded as a program, but may be only a function. */
export async function hintAtFunction(report: Report, submission: Submission, options: RunOptions): Promise<Report> {
  if (!kindOf(submission.language)) return report;
  const { older } = submission.language;
  const ranAsOlder = report.notes.some(({ code }) => code === "dialect");
  const isOlder = ranAsOlder || isInOlderDialect(submission) === "surely";
  const asItRan = older && isOlder ? { ...submission, language: older.language } : submission;
  const howToAsk = (name: string) =>
    options.isForStudent ? "your teacher must set the task as one" : `add --function ${name}`;
  return withCode(options, (codeOf) => withFunctionHint(report, codeOf(asItRan), howToAsk));
}
