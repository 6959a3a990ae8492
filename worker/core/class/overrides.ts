// overrides.csv: the scores that the teacher sets by hand. slide2048 makes it empty, and then only reads it.
import { UsageError } from "../files/index.ts";
import { FULL_SCORE } from "../grade/index.ts";
import { NO_BYTES, quote } from "../puzzle/index.ts";
import type { RunFolder } from "./run-folder.ts";
import { makeCsv, numberIn, parseTable } from "./sheet.ts";
import { parseSiteName } from "./site-names.ts";
import type { Student } from "./students.ts";

export const OVERRIDES_FILE = "overrides.csv";
const COLUMNS = ["student", "score", "reason"];

export interface Override {
  score: number;
  reason: string;
}

/** By student, or by id for someone in the roster who handed nothing in. */
export type Overrides = Map<Student | string, Override>;

function studentsCalled(cell: string, students: Student[]): Student[] {
  // The gradebook puts "'" before what looks like a formula. A name from Canvas changes with each upload, but not its id.
  const names = [cell, cell.replace(/^'/, "")];
  const id = (parseSiteName(cell) ?? parseSiteName(`${cell}.html`))?.id ?? cell;
  const matches = [
    students.filter(({ entry }) => names.includes(entry.normalize())),
    students.filter(({ name }) => names.includes(name)),
    students.filter((student) => student.id === id),
  ];
  return matches.find((found) => found.length > 0) ?? [];
}

export function readOverrides(folder: RunFolder, students: Student[], rosterIds: string[]): Overrides {
  const file = folder.pathOf(OVERRIDES_FILE);
  if (!folder.read(OVERRIDES_FILE)) folder.write(OVERRIDES_FILE, makeCsv([COLUMNS], { forExcel: true }));
  const { header, rows } = parseTable(file, folder.read(OVERRIDES_FILE) ?? NO_BYTES);
  const places = COLUMNS.map((column) => header.findIndex((name) => name.toLowerCase() === column));
  if (places.includes(-1) && header.length > 0)
    throw new UsageError(`${file} must start with the line ${COLUMNS.join(",")}`);

  const overrides: Overrides = new Map();
  for (const { line, cells } of rows) {
    const refusal = (problem: string) => new UsageError(`${file}:${line}: ${problem}`);
    const [name, given, reason] = places.map((place) => cells[place].trim().normalize());
    const found = studentsCalled(name, students);
    const who = found[0] ?? rosterIds.find((id) => id === name);
    const score = numberIn(given);
    if (!who) throw refusal(`there is no student ${quote(name)}; give the gradebook's student, entry or id`);
    if (found.length > 1) throw refusal(`${quote(name)} has several rows; give the gradebook's entry`);
    if (overrides.has(who)) throw refusal(`an earlier line is for ${quote(name)} too; keep one of them`);
    if (score === undefined || score > FULL_SCORE)
      throw refusal(`a score is a number from 0 to ${FULL_SCORE}, and not ${quote(given)}`);
    if (!reason) throw refusal("give a reason, which the student will see");
    overrides.set(who, { score, reason });
  }
  return overrides;
}
