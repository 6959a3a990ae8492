// Reads the sheet of --roster. The run's folder keeps a copy, so that a rerun without the flag fills the same sheet.
import { makeJson } from "../../worker/core/puzzle/index.ts";
import { warn } from "../io.ts";
import { UsageError } from "../usage-error.ts";
import { isCanvasSheet, readCanvasRoster } from "./canvas.ts";
import { readTable, type Table } from "./csv.ts";
import { isMoodleSheet, readMoodleRoster } from "./moodle.ts";
import { type Roster, wordsOf } from "./roster.ts";
import type { RunFolder } from "./run-folder.ts";
import type { Student } from "./students.ts";

const COPY = "roster.json";

export interface RosterOptions {
  roster?: string;
  column?: string;
}

function rosterOf(table: Table, column?: string): Roster {
  if (isCanvasSheet(table)) return readCanvasRoster(table, column);
  if (isMoodleSheet(table)) return readMoodleRoster(table, column);
  throw new UsageError(
    `${table.file} is neither Canvas's gradebook, which starts with Student and ID, nor Moodle's grading worksheet, whose rows start as "Participant 101" does`,
  );
}

function refuseIfNoIdCanMatch({ site, details }: Roster, file: string, students: Student[]): void {
  const names = students.flatMap(({ siteNames }) => siteNames.slice(0, 1));
  if (names[0]?.site !== site)
    throw new UsageError(
      `${file} is from ${site}, but the submissions are not named as ${site} names them, so no id can match`,
    );
  // A group's number may also be some student's, who would then get that group's grade.
  if (names.filter(({ person }) => details?.has(wordsOf(person))).length > names.length / 2)
    throw new UsageError(
      `the download has the numbers of groups, and ${file} those of students, so no id can match; leave out --roster, and type each group's grade into Moodle`,
    );
}

/** What the run's folder keeps. */
interface Choice {
  table?: Table;
  column?: string;
}

/** With no roster, `column` is the title that Canvas's assignment gets. */
export function loadRoster(
  folder: RunFolder,
  students: Student[],
  options: RosterOptions,
): { roster?: Roster; column?: string } {
  const earlier: Choice = folder.readRecord(COPY) ?? {};
  const table = options.roster ? readTable(options.roster) : earlier.table;
  if (!table) {
    const { column = earlier.column } = options;
    const isCanvas = students.some(({ siteNames }) => siteNames[0]?.site === "Canvas");
    if (column !== undefined && !isCanvas) throw new UsageError("--column needs --roster");
    if (column !== undefined) folder.write(COPY, makeJson({ column }));
    return { column };
  }
  const roster = rosterOf(table, options.column ?? table.header.find((title) => title === earlier.column));
  refuseIfNoIdCanMatch(roster, table.file, students);
  if (!options.roster) warn(`The roster is ${table.file}, as it was when you last gave it with --roster.`);
  folder.write(COPY, makeJson({ table, column: roster.column }));
  return { roster };
}
