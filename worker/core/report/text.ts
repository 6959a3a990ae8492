// Feedback for a terminal. Everything that a program printed passes through `reveal`.
import { MISTAKES } from "../explain/index.ts";
import { DIRECTIONS, listOf, makeParagraphs, range, reveal, sumOf, wrap } from "../puzzle/index.ts";
import type { Audit } from "../verify/index.ts";
import type { AnswerCell, Picture, ShownExample, WrongLine } from "./examples.ts";
import { feedbackOf, type Quotation } from "./feedback.ts";
import { NOTES } from "./messages/index.ts";
import type { Report } from "./types.ts";
import { headline, passedSecondCheckInWords, suiteInWords, withTilesGlued } from "./words.ts";

type Paint = (style: "bold" | "red" | "green" | "dim", text: string) => string;

const CODES = { bold: 1, dim: 2, red: 31, green: 32 };
const inColour: Paint = (style, text) => `\x1b[${CODES[style]}m${text}\x1b[0m`;
const plainly: Paint = (_, text) => text;

const INDENT = "  ";
const PROSE_WIDTH = 80 - INDENT.length;
const BOARDS_WIDTH = 100;
const GUTTER = "   ";
const MAX_KEY_ERRORS = 5;
/** A space at which no line may break. After `reveal`, a text has no such character of its own. */
const GLUE = "\u0001";

const indent = (lines: string[]) => lines.map((line) => INDENT + line);
const hang = ([first, ...rest]: string[]) => (first === undefined ? [] : [first, ...indent(rest)]);
const wrapProse = (prose: string) =>
  wrap(withTilesGlued(reveal(prose), GLUE), PROSE_WIDTH).map((line) => line.replaceAll(GLUE, " "));
const bullets = (texts: string[]) => texts.flatMap((text) => hang(wrapProse(`- ${text}`)));

const titled = (title: string, lines: string[], paint: Paint) =>
  lines.length > 0 ? [paint("bold", title), ...indent(lines)] : [];

/** The label shares its line with the text, to save room. */
function labelled(label: string, text: string | undefined, paint: Paint): string[] {
  if (!text) return [];
  const [first, ...rest] = hang(wrapProse(`${label}: ${text}`));
  return [paint("bold", `${label}:`) + first.slice(label.length + 1), ...rest];
}

/** Rows with their cells in columns. A cell that differs from `against` is put in brackets, which needs no colour. */
function drawRows(rows: AnswerCell[][], against: AnswerCell[][] | undefined, paint: Paint) {
  const textOf = (cell: AnswerCell | undefined) => String(cell === 0 ? "." : (cell ?? ""));
  const columns = range(Math.max(...rows.map(({ length }) => length)));
  const widths = columns.map((column) => Math.max(...rows.map((row) => textOf(row[column]).length)));
  const drawCell = (row: number, column: number) => {
    const cell = rows[row][column];
    const text = textOf(cell) || " ";
    const isWrong = against !== undefined && against[row][column] !== cell;
    const padding = " ".repeat(widths[column] - text.length);
    return padding + (isWrong ? paint("red", `[${text}]`) : against ? ` ${text} ` : ` ${text}`);
  };
  return {
    width: sumOf(widths) + widths.length * (against ? 2 : 1),
    lines: rows.map((_, row) => columns.map((column) => drawCell(row, column)).join("")),
  };
}

function drawLine({ name, before, expected, actual }: WrongLine, paint: Paint): string[] {
  const right = before ? [before, expected] : [expected];
  const titles = ["before", "should be", "yours"].slice(before ? 0 : 1);
  const { lines } = drawRows([...right, actual], [...right, expected], paint);
  const rows = lines.map((row, at) => `${paint("dim", titles[at].padEnd(10))}${row}`.trimEnd());
  return name ? [`${name}:`, ...indent(rows)] : indent(rows);
}

/** Side by side, or one below the other if they do not fit. */
function drawBoards({ puzzle, expected, actual }: Picture & { kind: "boards" }, paint: Paint): string[] {
  const boards = [
    ...(puzzle ? [{ title: "before", ...drawRows(puzzle.grid, undefined, paint) }] : []),
    { title: "should be", ...drawRows(expected, undefined, paint) },
    { title: "yours", ...drawRows(actual, expected, paint) },
  ].map(({ title, width, lines }) => {
    const wide = Math.max(width, title.length + 1);
    const rows = lines.map((line) => line + " ".repeat(wide - width));
    return { wide, lines: [paint("dim", ` ${title}`.padEnd(wide)), ...rows] };
  });
  const fits = sumOf(boards.map(({ wide }) => wide + GUTTER.length)) <= BOARDS_WIDTH;
  const sideBySide = boards[0].lines.map((_, at) => boards.map(({ lines }) => lines[at]).join(GUTTER));
  return (fits ? sideBySide : boards.flatMap(({ lines }) => lines)).map((line) => line.trimEnd());
}

function drawPicture(picture: Picture, paint: Paint): string[] {
  if (picture.kind === "lines") return picture.lines.flatMap((line) => drawLine(line, paint));
  if (picture.kind === "boards") return drawBoards(picture, paint);
  return [`should be: ${reveal(picture.expected)}`, `yours:     ${reveal(picture.actual) || "‹no answer›"}`];
}

/** A call stays on one line if it nearly fits, and otherwise breaks only between its parts. */
function callLines({ code, outcome }: NonNullable<ShownExample["call"]>): string[] {
  const whole = reveal(`${code} ${outcome}`);
  return whole.length <= BOARDS_WIDTH ? [whole] : hang([code, ...outcome.split(/(?<=;) /)].map(reveal));
}

export function exampleLines({ title, call, picture, remark, input }: ShownExample, paint = plainly): string[] {
  const lines = [
    ...(call ? callLines(call) : []),
    ...(picture ? drawPicture(picture, paint) : []),
    ...wrapProse(remark ?? ""),
    ...(input ? [title ? reveal(input) : `The case: ${reveal(input)}`] : []),
  ];
  return title ? titled(title, lines, paint) : indent(lines);
}

function keyErrorLines(keyErrors: Report["keyErrors"]): string[] {
  const lines = keyErrors
    .slice(0, MAX_KEY_ERRORS)
    .flatMap(({ case: number, line, given, correct }) => [
      `Case ${number}${line ? `, on line ${line}` : ""}`,
      `  has:       ${given ? reveal(given) : "nothing"}`,
      `  should be: ${correct}`,
    ]);
  return keyErrors.length > MAX_KEY_ERRORS ? [...lines, "…"] : lines;
}

export function makeText(report: Report, { colour = false } = {}): string {
  const paint = colour ? inColour : plainly;
  const { suite, cause } = report;
  const { what, example, advice, notices, error, more } = feedbackOf(report, NOTES);
  const quoted = ({ title, lines }: Quotation) =>
    titled(
      title,
      lines.map((line) => `> ${line}`),
      paint,
    );
  const verdict = [paint("bold", paint(report.verdict === "accepted" ? "green" : "red", headline(report)))];
  const otherCalls = more.examples.flatMap(({ call }) => (call ? callLines(call) : []));
  // A score of 0 misleads where the slide may be right, so its cause comes first.
  const opening = cause
    ? [labelled("The cause", what, paint), labelled("The cure", advice, paint), verdict]
    : [
        verdict,
        labelled("What is wrong", what, paint),
        example ? exampleLines(example, paint) : [],
        labelled("What to try", advice, paint),
      ];
  return makeParagraphs([
    ...opening,
    bullets(notices),
    report.isKeyRight ? ["The expected output is right."] : [],
    titled("Errors in the expected output", keyErrorLines(report.keyErrors), paint),
    error ? quoted(error) : [],
    ...more.otherProblems.map((other) => labelled("Also wrong", `${other.what} ${other.advice ?? ""}`.trim(), paint)),
    bullets(more.remarks),
    titled("Other calls that fail", otherCalls, paint),
    ...more.examples.filter(({ call }) => !call).map((other) => exampleLines(other, paint)),
    ...more.quotations.map(quoted),
    [
      ...wrapProse(passedSecondCheckInWords(report)),
      ...wrapProse(report.function?.description ?? ""),
      ...(suite ? [paint("dim", `Suite ${suiteInWords(suite)}`)] : []),
    ],
  ]);
}

const AUDIT_WIDTH = 100;

export const auditHeadline = ({ caught }: Audit): string =>
  `These cases catch ${caught.length === MISTAKES.length ? "all" : `${caught.length} of the`} ${MISTAKES.length} known mistakes, in every known form and every direction.`;

export function makeAuditText(audit: Audit): string {
  const missed = audit.gaps.map(({ id, directions }) => {
    const where = directions.length < DIRECTIONS.length ? ` (for ${listOf(directions, "or")})` : "";
    return `  ${id.padEnd(24)}${MISTAKES.find((mistake) => mistake.id === id)?.title}${where}`;
  });
  const paragraphs = [
    [auditHeadline(audit)],
    missed.length > 0 ? ["A program could pass them with some form of:", ...missed] : [],
    audit.notes.flatMap(({ message }) => wrap(message, AUDIT_WIDTH).map((line, at) => `${at > 0 ? " " : "-"} ${line}`)),
    audit.suggestedCases.length > 0 ? ["Add these to close the gap:", ...audit.suggestedCases] : [],
  ];
  return makeParagraphs(paragraphs);
}
