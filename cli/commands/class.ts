import { existsSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { count, listOf, reveal } from "../../worker/core/puzzle/index.ts";
import { pointsFor } from "../../worker/core/report/index.ts";
import { canvasRosterOf } from "../class/canvas.ts";
import { listEntries } from "../class/entries.ts";
import { type ClassRun, gradeStudents } from "../class/grade-students.ts";
import { loadRoster, type RosterOptions } from "../class/load-roster.ts";
import { lockFolder } from "../class/lock.ts";
import { readOverrides } from "../class/overrides.ts";
import { makeUpload } from "../class/return-files.ts";
import { makeRows, type Row } from "../class/rows.ts";
import { RunFolder } from "../class/run-folder.ts";
import { type Choices, planRun } from "../class/settings.ts";
import { siteOf } from "../class/site-names.ts";
import { findStudents } from "../class/students.ts";
import { groupByVerdict } from "../class/summary.ts";
import { writeResults } from "../class/write-results.ts";
import { EXIT } from "../exit.ts";
import { print, warn } from "../io.ts";
import { bubblewrap, ISOLATION_OFF, type Isolation } from "../process/isolation.ts";
import { UsageError } from "../usage-error.ts";

interface ClassOptions extends Choices, RosterOptions {
  out: string;
  jobs?: number;
  isolation: boolean;
}

const NO_UPLOAD = {
  Canvas: "There is no upload.csv, since Canvas imports no grades while the students are anonymous.",
  Moodle: "For an upload.csv, download Moodle's grading worksheet and give it with --roster.",
};

function isolationFor(
  submissions: string,
  { isolation: isWanted, out, input = "", roster = "" }: ClassOptions,
): Isolation {
  const isolation = isWanted ? bubblewrap([submissions, out, input, roster]) : ISOLATION_OFF;
  if (typeof isolation !== "string") return isolation;
  throw new UsageError(
    `${isolation}, so the programs could reach your files and the network; to grade all the same, add --no-isolation`,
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

export async function gradeClass(submissions: string, options: ClassOptions): Promise<number> {
  const entries = await entriesOf(submissions, options);
  const site = siteOf(entries.map(({ name }) => name));
  const isolation = isolationFor(submissions, options);
  const folder = new RunFolder(options.out);
  folder.make();
  await lockFolder(folder.path);

  // All that can be refused is read before the first program runs.
  const { exam, settings, earlierPoints } = planRun(folder, options);
  const { version, points } = settings;
  const students = findStudents(entries, site, version);
  const { roster, column } = loadRoster(folder, students, options);
  const overrides = readOverrides(folder, students, roster?.people.map(({ id }) => id) ?? []);
  folder.begin(settings, exam.suite ? undefined : exam.cases.text);

  const run: ClassRun = { folder, settings, exam, isolation, earlier: folder.readResults(), earlierPoints };
  const outcomes = await gradeStudents(students, run, options.jobs ?? availableParallelism());
  const rows = makeRows(outcomes, { version, overrides, roster });
  warnOfRows(rows, points);

  const sheet = roster ?? (site === "Canvas" ? canvasRosterOf(students, points, column) : undefined);
  if (site && !sheet) warn(NO_UPLOAD[site]);
  const names = writeResults(run, rows, sheet && makeUpload(sheet, rows, overrides, points));

  const tallies = groupByVerdict(rows).map(([verdict, own]) => `${own.length} ${verdict}`);
  print(`${tallies.join(", ")}.\nSee ${listOf(names)} in ${folder.path}\n`);
  if (sheet) print(`${names.find((name) => name.startsWith("upload"))} fills the column "${reveal(sheet.column)}".\n`);
  const flagged = rows.filter(({ flags }) => flags.length > 0).length;
  if (flagged > 0) print(`Look at the ${count(flagged, "flagged row")} before you return the grades.\n`);
  if (rows.some(({ score }) => score === undefined)) return EXIT.badInput;
  return rows.every(({ verdict }) => verdict === "accepted") ? EXIT.ok : EXIT.rejected;
}

function warnOfRows(rows: Row[], points: number): void {
  for (const { student, reason, override } of rows) {
    const say = (text: string) => warn(`${reveal(student.entry)}: ${text}`);
    if (reason) say(`not graded: ${reason}`);
    if (student.namesakes.length > 0) say("duplicate name; each entry has its own row");
    if (override)
      say(`overridden to ${override.score} of 100, which is ${pointsFor(override.score, points)} of ${points} points`);
  }
}
