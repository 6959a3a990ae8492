// The course site's own sheet of grades. canvas.ts and moodle.ts read one, and write it back with the grades.

import { UsageError } from "../files/index.ts";
import { quote, reveal } from "../puzzle/index.ts";
import { canvasColumns, isCanvasSheet, readCanvasRoster } from "./canvas.ts";
import { isMoodleSheet, moodleColumns, readMoodleRoster } from "./moodle.ts";
import { plainWords, type Sheet, type SheetCell } from "./sheet.ts";
import type { Site } from "./site-names.ts";
import type { Student } from "./students.ts";

export interface Person {
  id: string;
  name: string;
  /** What the sheet has in the column to fill. */
  grade: string;
  isLate?: boolean;
  cells: string[];
}

/** What goes back to the site for one person. */
export interface Mark {
  points?: number;
  comment: string;
}

export interface Roster {
  site: Site;
  column: string;
  maximum?: number;
  people: Person[];
  /** What Moodle's sheet has between a person's name and grade. If the work was done in groups, their names are here. */
  details?: Set<string>;
  /** The rows of upload.csv. Someone with no points keeps the grade that the site has, and is never sent a 0. */
  fill(marks: Map<string, Mark>): SheetCell[][];
}

/** The places of the columns that could get the grades, and of those that usually do. */
export interface GradeColumns {
  choices: number[];
  usual: number[];
}

export function gradeColumnsOf(table: Sheet): GradeColumns {
  if (isCanvasSheet(table)) return canvasColumns(table);
  if (isMoodleSheet(table)) return moodleColumns(table);
  throw new UsageError(
    `${table.file} is neither Canvas's gradebook, which starts with Student and ID, nor Moodle's grading worksheet, whose rows start as "Participant 101" does`,
  );
}

/** The place of the column that `--column` means, or of the only usual one if it is not given. */
function chooseColumn(table: Sheet, wanted?: string): number {
  const { choices, usual } = gradeColumnsOf(table);
  const { file, header } = table;
  const words = plainWords(wanted ?? "");
  const tests = [
    (title: string) => title === wanted,
    (title: string) => [title, title.replace(/\(\d+\)$/, "")].some((one) => plainWords(one) === words),
    // Whole words only, so that "HW 1" never means "HW 10".
    (title: string) => plainWords(title).includes(words),
  ];
  const matches = wanted === undefined ? [usual] : tests.map((test) => choices.filter((at) => test(header[at])));
  const found = matches.find((places) => places.length > 0) ?? [];
  if (found.length === 1) return found[0];

  const problem =
    wanted === undefined
      ? `say with --column which column of ${file} gets the grades`
      : `${file} has ${found.length === 0 ? "no column" : "several columns"} like ${quote(wanted)}`;
  const list = (found.length > 0 ? found : choices).map((at) => `\n  --column "${reveal(header[at])}"`);
  throw new UsageError(`${problem}. The choices are:${list.join("")}`);
}

export const rosterOf = (table: Sheet, column?: string): Roster =>
  (isCanvasSheet(table) ? readCanvasRoster : readMoodleRoster)(table, chooseColumn(table, column));

export function refuseIfNoIdCanMatch({ site, details, people }: Roster, file: string, students: Student[]): void {
  const names = students.flatMap(({ siteNames }) => siteNames.slice(0, 1));
  if (names[0]?.site !== site)
    throw new UsageError(
      `${file} is from ${site}, but the submissions are not named as ${site} names them, so no id can match`,
    );
  // A group's number may also be some student's, who would then get that group's grade.
  const nameById = new Map(people.map(({ id, name }) => [id, plainWords(name)]));
  if (names.some(({ person, id }) => details?.has(plainWords(person)) && nameById.get(id) !== plainWords(person)))
    throw new UsageError(
      `the download has the numbers of groups, and ${file} those of students, so no id can match; leave the sheet out, and type each group's grade into Moodle`,
    );
}
