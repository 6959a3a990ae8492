// Moodle's grading worksheet, as mod/assign/gradingtable.php writes it and mod/assign/feedback/offline reads it.
// Its headers are in the teacher's language, but its columns always come in one order.
import { UsageError } from "../files/index.ts";
import { escapeMarkup, listOf, reveal } from "../puzzle/index.ts";
import type { GradeColumns, Person, Roster } from "./roster.ts";
import { badId, numberIn, plainWords, type Sheet, withDecimalPoint } from "./sheet.ts";

/** "Participant 101", or "Teilnehmer/in101". */
const IDENTIFIER = /^\D+(\d+)\s*$/;
const GRADE_HEADERS = [
  "grade",
  "bewertung",
  "note",
  "nota",
  "calificación",
  "qualificació",
  "valutazione",
  "avaliação",
];
const COMMENT_START = "slide2048: ";

export const isMoodleSheet = ({ rows }: Sheet): boolean => rows.some(({ cells }) => IDENTIFIER.test(cells[0]));

/** The comments come last, after "Last modified (grade)", if the assignment has them. */
function commentsPlace(wholeHeader: string[], gradeAt: number): number {
  // Each marker's own column may follow, as "Marker 2 comment" does.
  const header = wholeHeader.slice(0, wholeHeader.findLastIndex((title) => !/\d/.test(title)) + 1);
  const named = header.findLastIndex((title) => /feedback|[ck]omm?ent/i.test(title) && !/\d/.test(title));
  if (named > gradeAt) return named;
  const lastModified = header.findLastIndex((title) => /[)）]$/.test(title));
  return lastModified > gradeAt && lastModified === header.length - 2 ? lastModified + 1 : -1;
}

/** What the teacher wrote stays, and what an earlier run wrote goes. Moodle shows the cell as HTML. */
function withComment(cell: string, comment: string): string {
  const [teachers] = cell.split(COMMENT_START);
  return `${teachers.trim()} ${COMMENT_START}${escapeMarkup(comment)}`.trimStart();
}

export function moodleColumns({ header }: Sheet): GradeColumns {
  const choices = [...header.keys()].slice(1);
  return { choices, usual: choices.filter((at) => GRADE_HEADERS.includes(header[at].toLowerCase())) };
}

/** In the maximum's place, such a sheet lists the scale's words, one a line. */
function refuseScale({ file, header, rows }: Sheet, maximumAt: number): void {
  const words = (rows[0].cells[maximumAt] ?? "").trim().split(/[\r\n]+/);
  if (words.length > 1 || header[maximumAt] === "Scale")
    throw new UsageError(
      `${file} grades on a scale (${reveal(listOf(words, "or"))}), where Moodle drops every number; set the assignment's grade type to "Point" and download the worksheet again, or leave the sheet out`,
    );
}

export function readMoodleRoster(table: Sheet, gradeAt: number): Roster {
  const { header, rows } = table;
  const maximumAt = gradeAt + 1;
  refuseScale(table, maximumAt);
  const commentsAt = commentsPlace(header, gradeAt);
  const statusAt = header.indexOf("Status");

  const people = rows.map(({ line, cells: given }): Person => {
    const id = IDENTIFIER.exec(given[0])?.[1];
    if (!id) throw badId(table, line, given[0]);
    const cells = given.map((cell, at) => (at === gradeAt || at === maximumAt ? withDecimalPoint(cell) : cell));
    // With anonymous grading, the status follows the identifier.
    const name = statusAt === 1 ? cells[0] : cells[1];
    return { id, name, grade: cells[gradeAt].trim(), isLate: /\blate\b/.test(cells[statusAt] ?? ""), cells };
  });

  const fill: Roster["fill"] = (marks) => [
    header,
    ...people.map(({ id, cells }) => {
      const mark = marks.get(id);
      return cells.map((cell, at) => {
        // Moodle skips an empty grade, so a 0 that it has is not erased.
        if (at === gradeAt) return mark?.points ?? (numberIn(cell) === 0 ? "" : cell);
        return at === commentsAt && mark ? withComment(cell, mark.comment) : cell;
      });
    }),
  ];
  const [maximum] = people.flatMap(({ cells }) => numberIn(cells[maximumAt] ?? "") ?? []);
  const details = new Set(people.flatMap(({ cells }) => cells.slice(2, gradeAt).map(plainWords)));
  return { site: "Moodle", column: header[gradeAt], maximum, people, details, fill };
}
