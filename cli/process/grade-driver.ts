// Grades a student's files through the teacher's driver, and says what may have gone wrong between the two.
import { posix } from "node:path";
import { type Note, reveal } from "../../worker/core/puzzle/index.ts";
import type { Report } from "../../worker/core/report/index.ts";
import { withNotes } from "../../worker/core/verify/index.ts";
import { type Driver, languageOfDriver, withDriver } from "../submission/driver.ts";
import type { Project } from "../submission/project.ts";
import type { Submission } from "../submission/submission.ts";
import { UsageError } from "../usage-error.ts";

/** How Python, Node, Ruby and gcc name a file that they cannot find. */
const MISSING_FILE =
  /No module named '?(\w+)|Cannot find module '(?:\.\/)?([\w.-]+)'|such file -- (?:\.\/)?([\w.-]+)|error: ([\w.-]+): No such file/;

const hasNoAnswer = ({ passed, failures }: Report) =>
  passed === 0 && failures.every(({ status }) => status !== "wrong");

/** A student's only file may have any name, such as the student's own. This gives it the one that the driver missed. */
function withWantedName({ files, sources }: Project, driver: Driver, { log = "" }: Report): Project | undefined {
  const wanted = MISSING_FILE.exec(log)?.slice(1).find(Boolean);
  const language = languageOfDriver(driver);
  const [only, ...more] = sources.filter((one) => one.language === language);
  const content = only && files.get(only.path);
  if (!wanted || !driver.text.includes(wanted) || !content || more.length > 0) return undefined;
  const name = posix.extname(wanted) ? wanted : wanted + posix.extname(only.path);
  const renamed = { ...only, path: posix.join(posix.dirname(only.path), name), stem: posix.parse(name).name };
  return { files: new Map(files).set(renamed.path, content), sources: [renamed] };
}

/** An interpreter checks the syntax of the entry, which is the driver. */
function refuseBrokenDriver({ name }: Driver, { language, sources }: Submission, { verdict, log = "" }: Report): void {
  const namesStudentsFile = sources.others.some((path) => log.includes(posix.basename(path)));
  if (verdict === "compile-error" && language.check && !namesStudentsFile)
    throw new UsageError(reveal(`the driver ${name} does not compile: ${log.replace(/\s+/g, " ").trim()}`));
}

const driverReplaced = (path: string): Note => ({
  code: "driver-replaced",
  message: `${reveal(path)} was not graded, because the teacher's driver has the same name and replaces it.`,
});

const driverFailed = ({ name }: Driver): Note => ({
  code: "driver-failed",
  message: `The teacher's driver, ${reveal(name)}, got no answer from this code. Check that its files, classes and functions have the names that the assignment asks for.`,
});

const fileRenamed = ({ sources: [{ path }] }: Project): Note => ({
  code: "file-renamed",
  message: `The teacher's driver needs a file called ${posix.basename(path)}, so the only source file was given that name.`,
});

export async function gradeWithDriver(
  project: Project,
  driver: Driver,
  grade: (submission: Submission) => Promise<Report>,
): Promise<Report> {
  const { submission, replaced } = withDriver(project, driver);
  const report = await grade(submission);
  refuseBrokenDriver(driver, submission, report);
  if (report.verdict === "accepted") return report;
  const notes = replaced ? [driverReplaced(replaced)] : [];
  if (!hasNoAnswer(report)) return withNotes(report, notes);

  const renamed = withWantedName(project, driver, report);
  const again = renamed && (await grade(withDriver(renamed, driver).submission));
  if (renamed && again && !hasNoAnswer(again)) return withNotes(again, [fileRenamed(renamed)]);
  return withNotes(report, [...notes, driverFailed(driver)]);
}
