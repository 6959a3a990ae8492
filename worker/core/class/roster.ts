// The course site's own sheet of grades. canvas.ts and moodle.ts read one, and write it back with the grades.
import { UsageError } from "../files/index.ts";
import { isCanvasSheet, readCanvasRoster } from "./canvas.ts";
import { isMoodleSheet, readMoodleRoster } from "./moodle.ts";
import { plainWords, type SheetCell, type Table } from "./sheet.ts";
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

export function rosterOf(table: Table, column?: string): Roster {
  if (isCanvasSheet(table)) return readCanvasRoster(table, column);
  if (isMoodleSheet(table)) return readMoodleRoster(table, column);
  throw new UsageError(
    `${table.file} is neither Canvas's gradebook, which starts with Student and ID, nor Moodle's grading worksheet, whose rows start as "Participant 101" does`,
  );
}

export function refuseIfNoIdCanMatch({ site, details }: Roster, file: string, students: Student[]): void {
  const names = students.flatMap(({ siteNames }) => siteNames.slice(0, 1));
  if (names[0]?.site !== site)
    throw new UsageError(
      `${file} is from ${site}, but the submissions are not named as ${site} names them, so no id can match`,
    );
  // A group's number may also be some student's, who would then get that group's grade.
  if (names.filter(({ person }) => details?.has(plainWords(person))).length > names.length / 2)
    throw new UsageError(
      `the download has the numbers of groups, and ${file} those of students, so no id can match; leave out --roster, and type each group's grade into Moodle`,
    );
}
