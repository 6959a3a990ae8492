// The course site's own sheet of grades. canvas.ts and moodle.ts read one, and write it back with the grades.
import { quote, reveal } from "../../worker/core/puzzle/index.ts";
import { UsageError } from "../usage-error.ts";
import type { Cell, Table } from "./csv.ts";
import type { Site } from "./site-names.ts";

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
  fill(marks: Map<string, Mark>): Cell[][];
}

export const badId = ({ file }: Table, line: number, cell: string) =>
  new UsageError(`${file}:${line}: ${quote(cell)} is no student's id; export the sheet again`);

/** In lower case, with a space before and after each. */
export const wordsOf = (text: string) =>
  ` ${text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ")} `;

/** The place of the column that `--column` means, or of the only usual one if it is not given. */
export function chooseColumn(table: Table, choices: number[], usual: number[], wanted?: string): number {
  const { file, header } = table;
  const words = wordsOf(wanted ?? "");
  const tests = [
    (title: string) => title === wanted,
    (title: string) => [title, title.replace(/\(\d+\)$/, "")].some((one) => wordsOf(one) === words),
    // Whole words only, so that "HW 1" never means "HW 10".
    (title: string) => wordsOf(title).includes(words),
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
