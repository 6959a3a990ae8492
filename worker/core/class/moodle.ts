// Moodle's grading worksheet, as mod/assign/gradingtable.php writes it and mod/assign/feedback/offline reads it.
// Its headers are in the teacher's language, but its columns always come in one order.
import { escapeMarkup } from "../puzzle/index.ts";
import type { Person, Roster } from "./roster.ts";
import { badId, chooseColumn, numberIn, plainWords, type Table, withDecimalPoint } from "./sheet.ts";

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

export const isMoodleSheet = ({ rows }: Table): boolean => rows.some(({ cells }) => IDENTIFIER.test(cells[0]));

/** The comments come last, after "Last modified (grade)", if the assignment has them. */
function commentsPlace(header: string[], gradeAt: number): number {
  const named = header.findLastIndex((title) => /feedback|[ck]omm?ent/i.test(title));
  if (named > gradeAt) return named;
  const lastModified = header.findLastIndex((title) => /[)）]$/.test(title));
  return lastModified > gradeAt && lastModified === header.length - 2 ? lastModified + 1 : -1;
}

/** What the teacher wrote stays, and what an earlier run wrote goes. Moodle shows the cell as HTML. */
function withComment(cell: string, comment: string): string {
  const [teachers] = cell.split(COMMENT_START);
  return `${teachers.trim()} ${COMMENT_START}${escapeMarkup(comment)}`.trimStart();
}

export function readMoodleRoster(table: Table, wanted?: string): Roster {
  const { header, rows } = table;
  const choices = [...header.keys()].slice(1);
  const usual = choices.filter((at) => GRADE_HEADERS.includes(header[at].toLowerCase()));
  const gradeAt = chooseColumn(table, choices, usual, wanted);
  const maximumAt = gradeAt + 1;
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
