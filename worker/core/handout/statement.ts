// The problem in our own words. The student's page, the HTML and the Markdown are all made from it.
import { AUTO, isLeftName, kindOfParameter, siblingNames } from "../grade/index.ts";
import { type Case, CHALLENGE, type Grid, listOf, makeBoard, makeCases, slide } from "../puzzle/index.ts";

/** What the student is asked to write. The statement and the starters follow it. */
export interface Assignment {
  /** True if every board is 4 by 4. Otherwise sides go from 4 to 10. */
  isFourByFour?: boolean;
  /** The name of the function to write, or "auto" for our own choice. Without it, the student writes a program. */
  function?: string;
}

type Signature =
  { shape: "line" | "board-and-direction"; name: string } | { shape: "four-functions"; name: string; names: string[] };

/** The grader takes any shape under any name. The handout asks for the shape that the name suggests. */
export function signatureOf(functionName: string): Signature {
  const name = functionName === AUTO ? "slide" : functionName;
  if (kindOfParameter(name) === "line" || /^(merge|left_?slide)$/i.test(name)) return { shape: "line", name };
  return isLeftName(name)
    ? { shape: "four-functions", name, names: siblingNames(name) }
    : { shape: "board-and-direction", name };
}

const KEYWORDS = `and as assert async await break case catch class const continue debugger def default del delete do elif
  else enum except export extends false False finally for from function global if import in instanceof is lambda let new
  None nonlocal not null or pass raise return super switch this throw true True try typeof var void while with yield`;

/** Both starters must be able to define it. */
export const isStarterName = (name: string): boolean =>
  /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !KEYWORDS.split(/\s+/).includes(name);

/** In every `text`, item and cell, backticks mark code: see `spansOf`. */
export type Block =
  | { kind: "paragraph"; text: string }
  | { kind: "list"; items: string[] }
  | { kind: "table"; head: string[]; rows: string[][] }
  | { kind: "code"; label: string; text: string }
  | { kind: "move"; text: string; case: Case; after: Grid };

interface StatementPart {
  id: "rules" | "format" | "task";
  heading: string;
  blocks: Block[];
}

export interface Statement {
  title: string;
  summary: string;
  sections: StatementPart[];
}

export const spansOf = (text: string): { text: string; isCode: boolean }[] =>
  text.split("`").map((part, index) => ({ text: part, isCode: index % 2 === 1 }));

const gridOf = (board: string): Grid => board.split("|").map((row) => row.split(" ").map(Number));
const paragraph = (text: string): Block => ({ kind: "paragraph", text });
const slideLine = (line: number[]) => slide({ direction: "LEFT", grid: line.map(() => line) }).grid[0];

const EXAMPLE: Case = { direction: "LEFT", grid: gridOf("0 2 0 2|4 4 4 0|2 2 4 8|0 8 0 16") };
const MORE_SAMPLES: Case[] = [
  { direction: "DOWN", grid: gridOf("2 0 8 4|2 0 0 4|2 16 8 4|0 0 2 4") },
  { direction: "RIGHT", grid: gridOf("2 2 2 0 0|0 4 0 0 4|8 0 16 0 8|0 0 0 0 0|2 2 4 4 8") },
  { direction: "UP", grid: gridOf("0 2 4 0|0 0 4 0|32 2 8 0|32 4 0 2") },
];

/** The sample files, which the statement also shows. */
export function sampleOf({ isFourByFour }: Assignment): { input: string; output: string } {
  const cases = [EXAMPLE, ...MORE_SAMPLES].filter(({ grid }) => !isFourByFour || grid.length === 4);
  return { input: makeCases(cases), output: cases.map((one) => `${makeBoard(slide(one).grid)}\n`).join("") };
}

const LINES = [
  ["0 2 0 4", "Tiles slide as far as they can"],
  ["2 0 0 2", "Equal tiles merge, also across blanks"],
  ["2 4 2 0", "A different tile keeps them apart"],
  ["2 2 2 0", "The pair nearest the wall merges"],
  ["2 2 2 2", "Each pair merges"],
  ["2 2 4 0", "A merged tile does not merge again"],
];

function rules({ isFourByFour }: Assignment): Block[] {
  const { minSide, maxSide, maxTile } = CHALLENGE;
  const size = isFourByFour
    ? "The board is 4 by 4."
    : `The board is a square, with a side of ${minSide} to ${maxSide}.`;
  return [
    paragraph(
      `${size} A cell is blank (\`0\`), or holds a tile: 2, 4, 8 and so on, up to ${maxTile}. A merge can make ${2 * maxTile}.`,
    ),
    {
      kind: "list",
      items: [
        "A move goes `LEFT`, `RIGHT`, `UP` or `DOWN`. Every tile slides toward that wall, as far as it can.",
        "Two equal tiles that meet merge into one tile: their sum.",
        "Of three or more equal tiles in a line, the two nearest the wall merge first.",
        "A tile that was made by a merge does not merge again in the same move.",
        "Unlike in the game, no new tile appears after the move.",
      ],
    },
    { kind: "move", text: "A move to the left", case: EXAMPLE, after: slide(EXAMPLE).grid },
    {
      kind: "table",
      head: ["A row", "After `LEFT`", "Why"],
      rows: LINES.map(([line, why]) => [`\`${line}\``, `\`${slideLine(gridOf(line)[0]).join(" ")}\``, why]),
    },
  ];
}

function format(assignment: Assignment): Block[] {
  const { input, output } = sampleOf(assignment);
  const opening = assignment.function
    ? "The feedback and the sample files show a case as one line"
    : "Each line is one case";
  return [
    paragraph(
      `${opening}: the direction, the side and the board, separated by \`;\` and a space. The rows go from the top, separated by \`|\`. The cells of a row are separated by one space.`,
    ),
    paragraph("The answer to a case is one line: the board after the move, written in the same way."),
    { kind: "code", label: "Sample input", text: input },
    { kind: "code", label: "Sample output", text: output },
  ];
}

const PROGRAM: Block[] = [
  paragraph(
    "Write a program that reads the cases from standard input, until it ends. The same cases are also in a file, whose path is the first argument. Read whichever you like.",
  ),
  paragraph(
    "Print one answer for each case, in order, and nothing else. To print something for yourself, use standard error.",
  ),
];

const BOARD = "The board is a list of rows from the top, and each row is a list of numbers.";

function functionTask(signature: Signature): Block[] {
  const [line] = EXAMPLE.grid;
  const { name } = signature;
  const wanted =
    signature.shape === "four-functions"
      ? `Write four functions: ${listOf(
          signature.names.map((one) => `\`${one}(board)\``),
          "and",
        )}. Each returns the board after its move. ${BOARD}`
      : signature.shape === "line"
        ? `Write the function \`${name}(line)\`. It gets one row or column as a list of numbers, and returns that list after a slide toward its start. So \`${name}([${line.join(", ")}])\` returns \`[${slideLine(line).join(", ")}]\`. The grader turns the board for the other directions.`
        : `Write the function \`${name}(board, direction)\`, which returns the board after the move. ${BOARD} The direction is \`"LEFT"\`, \`"RIGHT"\`, \`"UP"\` or \`"DOWN"\`.`;
  return [
    paragraph(wanted),
    paragraph("Use Python or JavaScript. You do not need to read or print anything, and you may add helper functions."),
  ];
}

export function statementOf(assignment: Assignment): Statement {
  const name = assignment.function;
  return {
    title: "Slide a 2048 board",
    summary: "In the game 2048, one move slides every tile on the board. Work out the board after one move.",
    sections: [
      { id: "rules", heading: "The rules", blocks: rules(assignment) },
      { id: "task", heading: "Your task", blocks: name ? functionTask(signatureOf(name)) : PROGRAM },
      { id: "format", heading: "The format", blocks: format(assignment) },
    ],
  };
}
