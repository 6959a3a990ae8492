// What goes back to the course site: the grades in upload.csv, and the feedback in feedback.zip.

import { zipSync } from "fflate";
import { count, groupBy, joinBytes, reveal } from "../puzzle/index.ts";
import { headline, pointsFor } from "../report/index.ts";
import { isExcused } from "./canvas.ts";
import type { GradebookRow } from "./gradebook.ts";
import { mistakesIn, type Override, type Overrides, rounded } from "./overrides.ts";
import type { Mark, Person, Roster } from "./roster.ts";
import type { RunFolder } from "./run-folder.ts";
import { makeCsv } from "./sheet.ts";
import type { Site } from "./site-names.ts";
import type { Student } from "./students.ts";
import { mainPlaceOf } from "./work.ts";

/** In their order, which matters in Moodle: a feedback file makes a grade record, and an older worksheet is then skipped. */
export const RETURN_STEPS: Record<Site, { file: string; step: string }[]> = {
  Canvas: [
    { file: "upload.csv", step: 'In Grades, choose "Import". Check the preview before you save.' },
    { file: "feedback.zip", step: 'In the assignment, choose "Re-Upload Submissions".' },
  ],
  Moodle: [
    {
      file: "upload.csv",
      step: 'First choose "Upload grading worksheet". If the assignment has grades or feedback already, tick "Allow updating records that have been modified more recently".',
    },
    {
      file: "feedback.zip",
      step: 'Only then choose "Upload multiple feedback files in a zip". In the other order, Moodle skips every grade.',
    },
  ],
};

function warnOf(folder: RunFolder, what: string, names: string[]): void {
  if (names.length > 0) folder.warn([`${what} (${names.length}):`, ...names.map(reveal)].join("\n  "));
}

const label = ({ name, id }: Person) => `${name} (id ${id})`;

function commentOn({ report, reason }: Partial<GradebookRow>, override?: Override): string {
  const mistakes = mistakesIn(report).map(({ id, title }) => `${title} (${id}).`);
  const sentences = [
    override && `Your teacher set the score to ${rounded(override.score)} of 100: ${override.reason}`,
    override && (report || reason) && "- The grader said:",
    report ? headline(report) : reason && `Not graded: ${reason}.`,
    report?.cause?.message,
    ...mistakes,
  ];
  return reveal(sentences.filter(Boolean).join(" "));
}

/** Only version 1 has several rows with one id. If more than one of them has a score, the teacher must choose. */
function decidingRow(rows: GradebookRow[]): GradebookRow | undefined {
  const scored = rows.filter(({ score }) => score !== undefined);
  return rows.find(({ override }) => override) ?? (scored.length > 1 ? undefined : (scored[0] ?? rows[0]));
}

/** Matches by id alone, and says what did not match. */
export function makeUpload(
  folder: RunFolder,
  roster: Roster,
  rows: GradebookRow[],
  overrides: Overrides,
  points: number,
): string {
  const byId = groupBy(rows, ({ student }) => student.id);
  const marks = new Map<string, Mark>();
  for (const person of roster.people) {
    const row = decidingRow(byId.get(person.id) ?? []);
    const override = row?.override ?? overrides.forAbsent(person.id);
    // Only a score for this very student ends an excuse.
    const isOwn = override && !override.mistake;
    const score = isExcused(person) && !isOwn ? undefined : (override?.score ?? row?.score);
    const earned = score === undefined ? undefined : pointsFor(score, points);
    if (row || override) marks.set(person.id, { points: earned, comment: commentOn(row ?? {}, override) });
  }

  const ids = new Set(roster.people.map(({ id }) => id));
  const whoever = (test: (person: Person, own: GradebookRow[]) => boolean) =>
    roster.people.filter((person) => test(person, byId.get(person.id) ?? [])).map(label);
  const hasPoints = ({ id }: Person) => marks.get(id)?.points !== undefined;
  warnOf(
    folder,
    "In the roster, with no submission",
    whoever((_, own) => own.length === 0),
  );
  warnOf(
    folder,
    "With a submission, but not in the roster, and so not in upload.csv",
    rows.filter(({ student }) => !ids.has(student.id ?? "")).map(({ student }) => student.entry),
  );
  warnOf(
    folder,
    "With several scores, and so with none in upload.csv",
    whoever((_, own) => own.length > 0 && !decidingRow(own)),
  );
  warnOf(
    folder,
    "Left with the grade that the roster has",
    whoever((person) => !hasPoints(person) && person.grade !== ""),
  );
  if (roster.maximum === undefined)
    folder.warn(`Warning: the roster gives no maximum. The grades are out of ${points}.`);
  else if (roster.maximum !== points)
    folder.warn(
      `Warning: the roster's maximum is ${count(roster.maximum, "point")}, but the grades are out of ${points}. ${folder.isForCommand ? "Run again with --points" : "Set the points to"} ${roster.maximum}.`,
    );
  return makeCsv(roster.fill(marks));
}

/** Canvas takes feedback only as the answer to an uploaded file, and shows it under that file's name. */
function prefixFor(student: Student): string | undefined {
  const upload = student.siteNames[mainPlaceOf(student)];
  return upload?.site === "Canvas" && upload.isTextEntry ? undefined : upload?.prefix;
}

/** A fixed date, so that the same files give the same zip. It is in local time, as the dates in a zip are. */
export const ZIP_DATE = "2000-01-01T00:00";

export function makeFeedbackZip(
  folder: RunFolder,
  students: Student[],
  feedbackOf: (student: Student) => Uint8Array,
): Uint8Array {
  const byPrefix = groupBy(students, prefixFor);
  warnOf(
    folder,
    "Not in feedback.zip, since the site has no file of theirs to put it with",
    (byPrefix.get(undefined) ?? []).map(({ entry }) => entry),
  );
  const files = [...byPrefix].flatMap(([prefix, own]) =>
    prefix ? [[`${prefix}feedback.txt`, joinBytes(own.map(feedbackOf))]] : [],
  );
  return zipSync(Object.fromEntries(files), { mtime: ZIP_DATE });
}
