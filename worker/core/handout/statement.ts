// The problem in our own words. The student's page, the HTML and the Markdown are all made from it.
import { AUTO, isLeftName, kindOfParameter, siblingNames } from "../grade/index.ts";
import { type Case, CHALLENGE, DIRECTIONS, type Grid, listOf, makeBoard, makeCases, slide } from "../puzzle/index.ts";

/** What the student is asked to write. The statement and the starters follow it. */
export interface Assignment {
  /** True if every board is 4 by 4. Otherwise sides go from 4 to 10. */
  isFourByFour?: boolean;
  /** The name of the function to write, or "auto" for our own choice. Without it, the student writes a program. */
  function?: string;
  /** The student writes a whole game, which is graded by playing it. */
  game?: boolean;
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

const listInCode = (tiles: number[]) => `[${tiles.join(", ")}]`;
const boardInCode = (grid: Grid) => `[${grid.map(listInCode).join(", ")}]`;
const asLines = (texts: string[]) => texts.map((text) => `${text}\n`).join("");

const LINES: [line: number[], why: string][] = [
  [[0, 2, 0, 4], "Tiles slide as far as they can"],
  [[2, 0, 0, 2], "Equal tiles merge, also across blanks"],
  [[2, 4, 2, 0], "A different tile keeps them apart"],
  [[2, 2, 2, 0], "The first pair merges"],
  [[2, 2, 2, 2], "Each pair merges"],
  [[2, 2, 4, 0], "A merged tile does not merge again"],
];

const casesOf = ({ isFourByFour }: Assignment) =>
  [EXAMPLE, ...MORE_SAMPLES].filter(({ grid }) => !isFourByFour || grid.length === 4);

/** Each is code in both Python and JavaScript. */
function callsOf(assignment: Assignment, signature: Signature): { call: string; result: string }[] {
  const cases = casesOf(assignment);
  if (signature.shape === "line") {
    const lines = cases.slice(0, 2).flatMap(({ grid }) => grid);
    const longer = cases.flatMap(({ grid }) => (grid.length > 4 ? grid.slice(-1) : []));
    return [...lines, ...longer].map((line) => ({
      call: `${signature.name}(${listInCode(line)})`,
      result: listInCode(slideLine(line)),
    }));
  }
  return cases.map((one) => ({
    call:
      signature.shape === "four-functions"
        ? `${signature.names[DIRECTIONS.indexOf(one.direction)]}(${boardInCode(one.grid)})`
        : `${signature.name}(${boardInCode(one.grid)}, "${one.direction}")`,
    result: boardInCode(slide(one).grid),
  }));
}

/** The sample files: cases and their answers, or for a function, calls and what they return. */
export function sampleOf(assignment: Assignment): { input: string; output: string } {
  if (assignment.function) {
    const calls = callsOf(assignment, signatureOf(assignment.function));
    return { input: asLines(calls.map(({ call }) => call)), output: asLines(calls.map(({ result }) => result)) };
  }
  const cases = casesOf(assignment);
  return { input: makeCases(cases), output: asLines(cases.map((one) => makeBoard(slide(one).grid))) };
}

const { minSide, maxSide, maxTile } = CHALLENGE;
const CELLS = `A cell is blank (\`0\`), or holds a tile: 2, 4, 8 and so on, up to ${maxTile}. A merge can make ${2 * maxTile}.`;
const PAIRS_MERGE = "Two equal tiles that meet merge into one tile: their sum.";
const MERGES_ONCE = "A tile that was made by a merge does not merge again in the same move.";
const NO_NEW_TILE = "Unlike in the game, no new tile appears after the move.";

function rulesOfLine({ isFourByFour }: Assignment, name: string): Block[] {
  const length = isFourByFour ? "4" : `${minSide} to ${maxSide}`;
  return [
    paragraph(`A line is a list of ${length} cells. ${CELLS}`),
    {
      kind: "list",
      items: [
        "Every tile slides toward the start of the list, as far as it can.",
        PAIRS_MERGE,
        "Of three or more equal tiles, the first two merge first.",
        MERGES_ONCE,
        NO_NEW_TILE,
      ],
    },
    {
      kind: "table",
      head: ["The call", "Returns", "Why"],
      rows: LINES.map(([line, why]) => [`\`${name}(${listInCode(line)})\``, `\`${listInCode(slideLine(line))}\``, why]),
    },
  ];
}

function rulesOfBoard({ isFourByFour, function: name, game }: Assignment): Block[] {
  const size = isFourByFour
    ? "The board is 4 by 4."
    : `The board is a square, with a side of ${minSide} to ${maxSide}.`;
  const inCode = (line: number[]) => `\`${name ? listInCode(line) : line.join(" ")}\``;
  return [
    {
      kind: "move",
      text: `A move to the left${game ? ", before the new tile" : ""}`,
      case: EXAMPLE,
      after: slide(EXAMPLE).grid,
    },
    paragraph(game ? "The board is 4 by 4. A cell is blank, or holds a tile: 2, 4, 8 and so on." : `${size} ${CELLS}`),
    {
      kind: "list",
      items: [
        "A move goes `LEFT`, `RIGHT`, `UP` or `DOWN`. Every tile slides toward that wall, as far as it can.",
        PAIRS_MERGE,
        "Of three or more equal tiles in a line, the two nearest the wall merge first.",
        MERGES_ONCE,
        ...(game ? GAME_RULES : [NO_NEW_TILE]),
      ],
    },
    {
      kind: "table",
      head: ["A row", "After `LEFT`", "Why"],
      rows: LINES.map(([line, why]) => [inCode(line), inCode(slideLine(line)), why]),
    },
  ];
}

const GAME_RULES = [
  "After a move, one new tile appears on a blank cell that is chosen at random. It is a 2, or now and then a 4.",
  "A move that changes nothing adds no tile.",
  "The game starts with two tiles, and ends when no move can change the board.",
];

const GAME_TASK: Block[] = [
  paragraph(
    "Write the whole game: in Python 3, for a terminal, tkinter or pygame; or as a web page, with HTML, CSS and JavaScript. It may have several files.",
  ),
  {
    kind: "list",
    items: [
      "Running the file, or opening the page, starts the game.",
      "Show the board after each move, with each tile's number as text.",
      "Take the four arrow keys, or `W` for up, `A` for left, `S` for down and `D` for right. In a terminal, the letter may be followed by Enter.",
    ],
  },
  paragraph("The grader plays your game. It presses the keys, watches the board, and checks each move."),
];

const PROGRAM_TASK: Block[] = [
  paragraph(
    "Write a program that reads the cases from standard input, until it ends. The same cases are also in a file, whose path is the first argument. Read whichever you like.",
  ),
  paragraph(
    "Print one answer for each case, in order, and nothing else. To print something for yourself, use standard error.",
  ),
];

function formatOf(assignment: Assignment): Block[] {
  const { input, output } = sampleOf(assignment);
  return [
    paragraph(
      "Each line is one case: the direction, the side and the board, separated by `;` and a space. The rows go from the top, separated by `|`. The cells of a row are separated by one space.",
    ),
    paragraph("The answer to a case is one line: the board after the move, written in the same way."),
    { kind: "code", label: "Sample input", text: input },
    { kind: "code", label: "Sample output", text: output },
  ];
}

const BOARD = "The board is a list of rows from the top, and each row is a list of numbers.";

function functionTask(assignment: Assignment, signature: Signature): Block[] {
  const { name } = signature;
  const wanted =
    signature.shape === "four-functions"
      ? `Write four functions: ${listOf(signature.names.map((one) => `\`${one}(board)\``))}. Each returns the board after its move. ${BOARD}`
      : signature.shape === "line"
        ? `Write the function \`${name}(line)\`. It gets a list of numbers, and returns a list of the same length: the line after the slide.`
        : `Write the function \`${name}(board, direction)\`, which returns the board after the move. ${BOARD} The direction is \`"LEFT"\`, \`"RIGHT"\`, \`"UP"\` or \`"DOWN"\`.`;
  const [{ call, result }] = callsOf(assignment, signature);
  return [
    paragraph(wanted),
    { kind: "code", label: "This call", text: `${call}\n` },
    { kind: "code", label: "Should return", text: `${result}\n` },
    paragraph("Use Python or JavaScript. You may add helper functions."),
  ];
}

/** It speaks only of what the student writes: a function of one line has no board and no direction. */
export function statementOf(assignment: Assignment): Statement {
  const signature = assignment.function ? signatureOf(assignment.function) : undefined;
  const isLine = signature?.shape === "line";
  const task = signature ? functionTask(assignment, signature) : assignment.game ? GAME_TASK : PROGRAM_TASK;
  const sections: StatementPart[] = [
    {
      id: "rules",
      heading: "The rules",
      blocks: isLine ? rulesOfLine(assignment, signature.name) : rulesOfBoard(assignment),
    },
    { id: "task", heading: "Your task", blocks: task },
  ];
  if (assignment.game) {
    const summary = "In the game 2048, each move slides every tile, and equal tiles merge. The aim is a tile of 2048.";
    return { title: "Write the game 2048", summary, sections };
  }
  if (isLine) {
    const summary = "In the game 2048, tiles slide, and equal tiles merge. Work out one line of tiles after a slide.";
    return { title: "Slide a line of 2048", summary, sections };
  }
  return {
    title: "Slide a 2048 board",
    summary: "In the game 2048, one move slides every tile on the board. Work out the board after one move.",
    sections: signature
      ? sections
      : [...sections, { id: "format", heading: "The format", blocks: formatOf(assignment) }],
  };
}
