import { existsSync, realpathSync, statSync, writeSync } from "node:fs";
import { availableParallelism } from "node:os";
import { isatty } from "node:tty";
import {
  ClassRun,
  FOLDER_VERSION,
  type GradebookRow,
  groupByVerdict,
  parseTable,
  RETURN_STEPS,
  type RunFolder,
  type RunSettings,
  readSettings,
  refuseLargeSheet,
  rounded,
  type Sheet,
  storedExamOf,
  writeResults,
} from "../../worker/core/class/index.ts";
import type { Exam } from "../../worker/core/grade/index.ts";
import { count, listOf, reveal } from "../../worker/core/puzzle/index.ts";
import { pointsFor } from "../../worker/core/report/index.ts";
import { onExit } from "../cleanup.ts";
import { changedFlag, type GradingOptions, gradingFrom } from "../grading.ts";
import { EXIT, print, readWhole, warn } from "../io.ts";
import { DEFAULT_POINTS } from "../options.ts";
import { gradeSource } from "../process/host.ts";
import { bubblewrap, ISOLATION_OFF, type Isolation, isolationCure } from "../process/isolation.ts";
import { RetryAlone } from "../process/run-process.ts";
import { type ExamOptions, examFrom } from "../reporting.ts";
import { openRunFolder } from "../run-folder.ts";
import { listEntries } from "../submission/download.ts";
import { attempt, UsageError } from "../usage-error.ts";

interface ClassOptions extends ExamOptions, GradingOptions {
  out: string;
  roster?: string;
  column?: string;
  jobs?: number;
  isolation: boolean;
}

interface RunPlan {
  exam: Exam;
  settings: RunSettings;
}

function isolationFor(
  submissions: string,
  { isolation: isWanted, out, input = "", roster = "" }: ClassOptions,
): Isolation {
  const isolation = isWanted ? bubblewrap([submissions, out, input, roster]) : ISOLATION_OFF;
  if (typeof isolation !== "string") return isolation;
  throw new UsageError(
    `${isolation}, so the programs could reach your files and the network. ${isolationCure()}\nThe page /class grades Python and JavaScript safely on any system. To grade here all the same, add --no-isolation`,
  );
}

async function entriesOf(submissions: string, { out, input = "", driver = "", roster = "" }: ClassOptions) {
  const ownPaths = [out, input, driver, roster].filter(existsSync).map((path) => realpathSync.native(path));
  const entries = await listEntries(submissions, ownPaths);
  if (entries.length === 0) throw new UsageError(`there are no submissions in ${submissions}`);
  if (ownPaths.includes(realpathSync.native(submissions)))
    throw new UsageError("--out must be another folder than the submissions'");
  return entries;
}

function readSheet(file: string): Sheet {
  refuseLargeSheet(file, attempt(`read ${file}`, () => statSync(file)).size);
  return parseTable(file, readWhole(file));
}

function planNewRun(options: ClassOptions): RunPlan {
  const exam = examFrom(options, crypto);
  const points = options.points ?? DEFAULT_POINTS;
  return { exam, settings: { version: FOLDER_VERSION, suite: exam.suite, points, grading: gradingFrom(options) } };
}

/** A whole class is graded alike, so only the points may change. */
function planResume(folder: RunFolder, stored: RunSettings, options: ClassOptions): RunPlan {
  const exam = storedExamOf(stored) ?? examFrom({ input: folder.pathOf("own-cases.txt") });
  const changed = [
    options.suite !== undefined && options.suite !== exam.suite?.name && "--suite",
    options.seed !== undefined && options.seed !== exam.suite?.seed && "--seed",
    options.input !== undefined && examFrom(options).cases.text !== exam.cases.text && "--input",
    changedFlag(stored.grading, options),
  ].find(Boolean);
  if (changed) {
    const problem = changed === "--no-second-check" ? `began without ${changed}` : `has another ${changed}`;
    throw new UsageError(`the run in ${options.out} ${problem}; leave it out to go on, or give another --out`);
  }
  if (stored.version === 1)
    warn(
      `slide2048: the run in ${options.out} is of version 1, and goes on with its old rules, so that the class is graded alike: no second check, a row for each file or folder, and the same columns. Its feedback files are kept as they are. For today's rules, give another --out`,
    );
  return { exam, settings: { ...stored, points: options.points ?? stored.points } };
}

const BAR_WIDTH = 30;

/** A bar on a terminal, and a line for each tenth in a log. */
function showProgress(total: number): { advance(): void; end(): void } {
  const isLive = isatty(2) && process.env.TERM !== "dumb";
  let done = 0;
  const draw = () => {
    const filled = Math.floor((BAR_WIDTH * done) / total);
    const line = `[${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}] ${done} of ${total}`;
    if (isLive) writeSync(2, `\r${line}`);
    else if (Math.floor((10 * done) / total) > Math.floor((10 * (done - 1)) / total)) warn(line);
  };
  draw();
  return {
    advance() {
      done++;
      draw();
    },
    end: onExit(() => {
      if (isLive) warn("");
      if (done < total) warn("Stopped. Run the same command to go on from here.");
    }),
  };
}

function warnOfRows(rows: GradebookRow[], points: number): void {
  for (const { student, reason, override } of rows) {
    const say = (text: string) => warn(`${reveal(student.entry)}: ${text}`);
    if (reason) say(`not graded: ${reason}`);
    if (student.namesakes.length > 0) say("duplicate name; each entry has its own row");
    if (override)
      say(
        `overridden to ${rounded(override.score)} of 100, which is ${pointsFor(override.score, points)} of ${points} points`,
      );
  }
}

export async function gradeClass(submissions: string, options: ClassOptions): Promise<number> {
  const entries = await entriesOf(submissions, options);
  const isolation = isolationFor(submissions, options);
  const folder = await openRunFolder(options.out);
  const stored = readSettings(folder);
  const { exam, settings } = stored ? planResume(folder, stored, options) : planNewRun(options);
  const table = options.roster ? readSheet(options.roster) : undefined;
  const ownCases = exam.suite ? undefined : exam.cases.text;
  const run = new ClassRun(folder, entries, settings, { table, column: options.column }, ownCases);

  const progress = showProgress(run.roll.students.length);
  await run.grade({
    jobs: options.jobs ?? availableParallelism(),
    grade: (files, isParallel) =>
      gradeSource(files, exam, { ...settings.grading, isolation, isParallel }).catch((error) => {
        if (error instanceof RetryAlone) return undefined;
        throw error;
      }),
    onResult: progress.advance,
  });
  progress.end();

  const rows = run.rows();
  warnOfRows(rows, settings.points);
  const upload = run.upload(rows);
  const names = writeResults(run, rows, upload?.csv);
  const tallies = groupByVerdict(rows).map((bar) => `${bar.rows.length} ${bar.label}`);
  print(`${tallies.join(", ")}.\nSee ${listOf(names)} in ${options.out}\n`);
  if (upload)
    print(`${names.find((name) => name.startsWith("upload"))} fills the column "${reveal(upload.column)}".\n`);
  const flagged = rows.filter(({ flags }) => flags.length > 0).length;
  if (flagged > 0) print(`Look at the ${count(flagged, "flagged row")} before you return the grades.\n`);
  if (upload && run.roll.site === "Moodle")
    print(RETURN_STEPS.Moodle.map(({ file, step }) => `${file}: ${step}\n`).join(""));
  if (rows.some(({ score }) => score === undefined)) return EXIT.badInput;
  return rows.every(({ verdict }) => verdict === "accepted") ? EXIT.ok : EXIT.rejected;
}
