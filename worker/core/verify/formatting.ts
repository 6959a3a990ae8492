// Finds the tiles in a line of output, however it is formatted, and names each slip in the formatting.
import { BAR, isLineEnd, LF, MAX_SIDE, range, SPACE, startsWithDirection, toUtf8, ZERO } from "../puzzle/index.ts";

/** These pass, unless the comparison is strict. */
const SPACING_SLIPS = [
  "trailing-space",
  "leading-space",
  "extra-space",
  "tab",
  "no-break-space",
  "trailing-bar",
] as const;

/** Any but a spacing slip makes the verdict presentation-error. None costs a case its pass. */
export type Slip =
  | (typeof SPACING_SLIPS)[number]
  | "colour-codes"
  | "invisible-character"
  | "label"
  | "brackets"
  | "commas"
  | "decimals"
  | "blank-marks"
  | "row-per-line"
  | "no-bars";

export const NO_SLIPS: Slip[] = [];
const SPACING = new Set<Slip>(SPACING_SLIPS);
export const isSpacing = (slip: Slip): boolean => SPACING.has(slip);
export const isPresentationError = (slip: Slip, strict: boolean): boolean => strict || !isSpacing(slip);

export interface LooseBoard {
  /** As the line's "|" divide them. */
  rows: number[][];
  slips: Slip[];
  /** The text before the board. */
  label: string;
  /** The label is a direction and a size, so the line is spelt as a case. */
  isCase: boolean;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC.
const TERMINAL_CODES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\(B/g;
const INVISIBLES = /[^\P{Cc}\t]|\p{Cf}/gu;
/** Most lines have none of these, and one test is quicker than one for each slip. */
const MAY_HIDE_SLIPS = /[^ -~]|^ | [ |]|\| |[ |]$/;
/** Up to the last character that no board has: "Result:" in "Result: 2 0|0 0", or "Moving..." with its dots. */
const LABEL = /^.*(?:[^\d\s|,.;()[\]{}'"-]\.*|-\s|;(?!\s*$))/s;
/** A label such as "LEFT; 2; 2 2|0 0 ->". The "->" cannot start with a space, or each space would be tried twice. */
const ECHOED_CASE = /^[^|]*(?:\|[\d ]+)+(?:[^|\d ][^|\d]*)?$/;
const BLANK_MARKS = /(?<![^\s|,[('"])[._*·-](?![^\s|,\])'"])/g;
const NUMPY_TYPES = /np\.[a-z]+\d*/g;
const SEPARATORS = /[\s,;()[\]{}'"]+/;
const [DOT, MINUS] = toUtf8(".-");
const NUMBER = /^-?\d+(\.\d*)?$/;

const SIGNS: [Slip, RegExp][] = [
  ["trailing-space", / $/],
  ["leading-space", /^ /],
  ["extra-space", /\S {2,}\S|\S \||\| \S/],
  ["tab", /\t/],
  ["no-break-space", /[^\S \t]/],
  ["trailing-bar", /\|\s*$/],
];
const FORMAT_SIGNS: [Slip, RegExp][] = [
  ["brackets", /[()[\]{}'"]|^\s*\|/],
  ["commas", /[,;]/],
  ["decimals", /\.0*(?!\d)|(?<![\d.])0\d|-0/],
];

function slipsIn(text: string, signs: [Slip, RegExp][]): Slip[] {
  const slips: Slip[] = [];
  for (const sign of signs) if (sign[1].test(text)) slips.push(sign[0]);
  return slips;
}

/** The slips that the eye cannot see, and the text without those that take no room. */
export function stripInvisibles(printed: string): { text: string; slips: Slip[] } {
  if (!MAY_HIDE_SLIPS.test(printed)) return { text: printed, slips: [] };
  const plain = printed.replace(TERMINAL_CODES, "");
  const text = plain.replace(INVISIBLES, "");
  const slips = slipsIn(text, SIGNS);
  if (plain !== printed) slips.push("colour-codes");
  if (text !== plain) slips.push("invisible-character");
  return { text, slips };
}

/** "|2, 0|4, 4|" gives [[2, 0], [4, 4]]. Undefined if a word such as "4.0.1" is no number. */
function numbersIn(body: string): number[][] | undefined {
  const rows: number[][] = [[]];
  for (let at = 0; at < body.length; at++) {
    const start = at;
    let tile = 0;
    let code = body.charCodeAt(at);
    for (; isDigit(code) || code === DOT || code === MINUS; code = ++at < body.length ? body.charCodeAt(at) : 0) {
      tile = tile >= 0 && tile < 1e8 && isDigit(code) ? 10 * tile + code - ZERO : -1;
    }
    // -1 stands for a number such as "4.0" or "-2". Only those are cut out of the text, which is slow.
    if (tile < 0 && !NUMBER.test(body.slice(start, at))) return undefined;
    if (at > start) rows[rows.length - 1].push(tile < 0 ? Number(body.slice(start, at)) : tile);
    if (code === BAR) rows.push([]);
  }
  if (rows[rows.length - 1].length === 0) rows.pop();
  if (rows[0]?.length === 0) rows.shift();
  return rows.length > 0 ? rows : undefined;
}

/** Undefined if the line does not end in numbers. */
export function parseLooseBoard(printed: string): LooseBoard | undefined {
  const { text: visible, slips } = stripInvisibles(printed);
  const text = visible.includes("np.") ? visible.replace(NUMPY_TYPES, "") : visible;
  const label = LABEL.exec(text)?.[0] ?? "";
  // In "2 0|x 0", "2 0|x" is no label but part of a misshapen answer. "Rows (a|b):" and an echoed case are labels.
  const isLabel =
    !label.includes("|") || /[:>?]$/.test(label) || (startsWithDirection(label) && ECHOED_CASE.test(label));
  if (!isLabel) return undefined;

  let body = text.slice(label.length);
  const rows = numbersIn(body);
  if (!rows) return undefined;

  // A label may end in a number, as in "Case 3" or "3)".
  const isNumbered =
    rows.length > 1 && rows[0].length === rows.length + 1 && (label !== "" || /^\W*\d+[.)\]\t]/.test(body));
  if (isNumbered) {
    rows[0].shift();
    body = body.replace(/^\D*\d+\S?/, "");
  }
  if (label || isNumbered) slips.push("label");
  return {
    rows,
    slips: slips.concat(slipsIn(body, FORMAT_SIGNS)),
    label,
    isCase: label.endsWith(";") && /\d;$/.test(label) && startsWithDirection(label) && !label.includes("|"),
  };
}

/** The ways to read a line as numbers: as it stands, and then with each mark for a blank as 0. */
export function readingsOf(printed: string): LooseBoard[] {
  const plain = parseLooseBoard(printed);
  const zeroed = /[._*·-]/.test(printed) ? printed.replace(BLANK_MARKS, "0") : printed;
  const marked = zeroed === printed ? undefined : parseLooseBoard(zeroed);
  marked?.slips.push("blank-marks");
  return [plain, marked].filter((reading) => reading !== undefined);
}

/**
 * The rows of a line that is no board: "Case 3: 2 undefined|4|" gives [[2, NaN], [4], []].
 * Rows and words far past the largest board are left off, to bound the memory.
 */
export function parseRows(printed: string): number[][] {
  const text = stripInvisibles(printed).text.replace(/^[^|]*[:=>]/, "");
  const rows = text.split("|", 2 * MAX_SIDE).map((row) => row.split(SEPARATORS, 2 * MAX_SIDE).filter(Boolean));
  return rows.map((row) => row.map((word) => (NUMBER.test(word) ? Number(word) : Number.NaN)));
}

/** A line as it is compared with a key of text: with its spacing made regular. */
export function parseText(printed: string): { text: string; slips: Slip[] } {
  const { text, slips } = stripInvisibles(printed);
  // Neither pattern matches what is regular already, so a long line is seldom copied.
  const spaced = text.replace(/\s{2,}|[^\S ]/g, " ").replace(/ \| ?|\| /g, "|");
  return { text: spaced.trim().replace(/(?<=.)\|$/, ""), slips };
}

export interface FoundBoard {
  side: number;
  tiles: number[];
  slips: Slip[];
  /** Where its last line ends. */
  end: number;
  /** One, if not given. */
  lineCount?: number;
  isCase?: boolean;
  label?: string;
}

/** Reused, so that each board costs one array of just its size. */
const scanned = range(MAX_SIDE * MAX_SIDE);

export const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/**
 * Reads the usual line without decoding it: whole numbers in a square, perhaps with a space or a bar left over from a
 * printing loop. It agrees with `parseLooseBoard`, to which it leaves every other line.
 */
export function scanBoard(bytes: Uint8Array, start: number): FoundBoard | undefined {
  const byteAt = (at: number) => (at < bytes.length ? bytes[at] : LF);
  let count = 0;
  let side = 0;
  let rows = 0;
  let hasSpaceAtBar = false;
  for (let at = start; count < scanned.length && isDigit(byteAt(at)); ) {
    let tile = bytes[at++] - ZERO;
    // Nine digits at most, which an array holds as a small integer.
    while (tile > 0 && tile < 1e8 && isDigit(byteAt(at))) tile = 10 * tile + bytes[at++] - ZERO;
    scanned[count++] = tile;
    const hasSpace = byteAt(at) === SPACE;
    if (hasSpace && isDigit(byteAt(++at))) continue;

    side ||= count;
    if (count !== ++rows * side) return undefined;
    const hasBar = byteAt(at) === BAR;
    if (hasBar) at++;
    hasSpaceAtBar ||= hasSpace && hasBar;
    if (rows < side && hasBar) continue;
    if (rows < side || !isLineEnd(byteAt(at))) return undefined;

    const slips: Slip[] = [];
    if (hasSpace && !hasBar) slips.push("trailing-space");
    if (hasSpaceAtBar) slips.push("extra-space");
    if (hasBar) slips.push("trailing-bar");
    return { side, tiles: scanned.slice(0, count), slips, end: at };
  }
  return undefined;
}
