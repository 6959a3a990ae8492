// Canvas's gradebook, as lib/gradebook_exporter.rb writes it and lib/gradebook_importer.rb reads it.
import { UsageError } from "../files/index.ts";
import type { GradeColumns, Person, Roster } from "./roster.ts";
import { badId, hasUnclearComma, numberIn, type Sheet, withDecimalPoint } from "./sheet.ts";
import type { Student } from "./students.ts";

const POINTS_ROW = "    Points Possible";
const DEFAULT_TITLE = "2048 slide";
const ASSIGNMENT = /\s\(\d+\)$/;
/** The totals, which may end as an assignment does: "Final Score (2026)". */
const TOTAL = /(Current|Final|Override) (Score|Points|Grade)/;

export const isCanvasSheet = ({ header }: Sheet): boolean => /^(Student,|LastName,FirstName,)ID,/.test(header.join());

export const isExcused = ({ grade }: Person): boolean => grade.toUpperCase() === "EX";

export function canvasColumns({ file, header }: Sheet): GradeColumns {
  if (!header.includes("Section"))
    throw new UsageError(`${file} has no column Section, which Canvas needs; export it again`);
  const assignments = [...header.keys()].filter((at) => ASSIGNMENT.test(header[at]) && !TOTAL.test(header[at]));
  if (assignments.length === 0)
    throw new UsageError(`${file} has no assignment; publish the assignment, and export the gradebook again`);
  return { choices: assignments, usual: assignments };
}

export function readCanvasRoster(table: Sheet, gradeAt: number): Roster {
  const { file, header, rows } = table;
  const idAt = header.indexOf("ID");
  const studentColumns = header.indexOf("Section") + 1;
  // Canvas writes two decimals. A spreadsheet may have dropped them.
  const unclear = rows.find(({ cells }) => hasUnclearComma(cells[gradeAt]));
  if (unclear)
    throw new UsageError(
      `${file}:${unclear.line}: the comma in ${unclear.cells[gradeAt].trim()} could mark thousands or decimals; export the gradebook again`,
    );

  const pointsRow = rows.find(({ cells }) => cells[0].includes("Points Possible") && !cells[idAt].trim());
  const maximum = pointsRow && numberIn(pointsRow.cells[gradeAt]);
  // The row that says "Manual Posting" has no name and no id.
  const studentRows = rows.filter(
    (row) => row !== pointsRow && row.cells.slice(0, idAt + 1).some((cell) => cell.trim()),
  );
  const people = studentRows.map(({ line, cells }): Person => {
    const id = cells[idAt].trim();
    if (!/^\d+$/.test(id)) throw badId(table, line, id);
    const name = cells.slice(0, idAt).join(", ");
    return { id, name, grade: withDecimalPoint(cells[gradeAt]).trim(), cells: cells.slice(0, studentColumns) };
  });

  // No other assignment goes back, since its grades may have changed after the export.
  const fill: Roster["fill"] = (marks) => [
    [...header.slice(0, studentColumns), header[gradeAt]],
    ...(maximum === undefined ? [] : [[POINTS_ROW, ...Array(studentColumns - 1).fill(""), maximum]]),
    ...people.flatMap(({ id, cells, grade }) => {
      // An empty cell would erase the grade that Canvas has. No row at all leaves it alone.
      const earned = marks.get(id)?.points;
      const kept = numberIn(grade) ?? grade;
      return earned === undefined && kept === 0 ? [] : [[...cells, earned ?? kept]];
    }),
  ];
  return { site: "Canvas", column: header[gradeAt], maximum, people, fill };
}

/**
 * With no exported sheet, the ids are enough, but anonymous grading gives none.
 * Canvas asks which assignment a title means if it has none like it.
 */
export function canvasRosterOf(students: Student[], points: number, column = DEFAULT_TITLE): Roster | undefined {
  const named = new Map(students.flatMap(({ siteNames }) => siteNames).map(({ id, person }) => [id, person]));
  const people = [...named]
    .filter(([id]) => /^\d+$/.test(id))
    .map(([id, name]) => ({ id, name, grade: "", cells: [name, id, ""] }));
  if (people.length === 0) return undefined;
  const fill: Roster["fill"] = (marks) => [
    ["Student", "ID", "Section", column],
    [POINTS_ROW, "", "", points],
    ...people.map(({ id, cells }) => [...cells, marks.get(id)?.points]),
  ];
  return { site: "Canvas", column, maximum: points, people, fill };
}
