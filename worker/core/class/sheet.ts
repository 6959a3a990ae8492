// Reads a sheet however a spreadsheet saved it, and writes one in which text stays text.
import { parse } from "csv-parse/browser/esm/sync";
import { stringify } from "csv-stringify/browser/esm/sync";
import { messageOf, strictUtf8, UsageError } from "../files/index.ts";
import { decodeBytes, quote, reveal, sniff, whyNotText } from "../puzzle/index.ts";

const MAX_MIB = 16;
const DELIMITERS = [",", ";", "\t"];
/** The header is among these, also below a title. */
const FIRST_ROWS = 10;

export interface Sheet {
  file: string;
  header: string[];
  /** Each is as long as the header. */
  rows: { line: number; cells: string[] }[];
}

/** Call it before a file is read. */
export function refuseLargeSheet(file: string, size: number): void {
  if (size > MAX_MIB * 2 ** 20) throw new UsageError(`${file} is larger than ${MAX_MIB} MiB`);
}

function textOf(file: string, content: Uint8Array): string {
  refuseLargeSheet(file, content.length);
  const problem = whyNotText(sniff(content));
  if (problem) throw new UsageError(`${file}: ${problem}`);
  const bytes = decodeBytes(content);
  // Without `stream`, some versions of Node read Windows-1252 as Latin-1.
  return strictUtf8(bytes) ?? new TextDecoder("windows-1252").decode(bytes, { stream: true });
}

function parseRows(text: string, delimiter: string, to?: number): Sheet["rows"] {
  const rows: Sheet["rows"] = [];
  parse(text, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_quotes: true,
    relax_column_count: true,
    skip_records_with_empty_values: true,
    skip_records_with_error: to !== undefined,
    to,
    on_record(cells, { lines }) {
      rows.push({ line: lines, cells });
      return cells;
    },
  });
  return rows;
}

const widthOf = ({ cells }: Sheet["rows"][number]) => cells.filter((cell) => cell.trim()).length;
const isHeader = (row: Sheet["rows"][number]) => widthOf(row) >= 3;

export function parseTable(file: string, content: Uint8Array): Sheet {
  const text = textOf(file, content);
  const headerWidths = DELIMITERS.map((one) => {
    const rows = parseRows(text, one, FIRST_ROWS);
    const at = rows.findIndex(isHeader);
    // The higher header wins, since a comma in a student's name is no delimiter.
    return at < 0 ? 0 : widthOf(rows[at]) + 1000 * (FIRST_ROWS - at);
  });
  const delimiter = DELIMITERS[headerWidths.indexOf(Math.max(...headerWidths))];
  let all: Sheet["rows"];
  try {
    all = parseRows(text, delimiter);
  } catch (error) {
    throw new UsageError(`${file} is not valid CSV: ${reveal(messageOf(error))}`);
  }
  const at = Math.max(0, all.findIndex(isHeader));
  const named = (all[at]?.cells ?? []).map((cell) => cell.trim().normalize());
  const header = named.slice(0, named.findLastIndex(Boolean) + 1);
  const rows = all.slice(at + 1).map(({ line, cells }) => {
    if (cells.slice(header.length).some((cell) => cell.trim()))
      throw new UsageError(
        `${file}:${line}: this row has more cells than the header; put a text with "${reveal(delimiter)}" in quotes`,
      );
    return { line, cells: header.map((_, column) => cells[column] ?? "") };
  });
  return { file, header, rows };
}

/** "1,500" could be one and a half. */
export const hasUnclearComma = (cell: string): boolean => /^[1-9]\d{0,2},\d{3}$/.test(cell.trim());

/** "1,500.00", "1.500,00" or "1 500,00". */
const IN_THOUSANDS = /^\s*(\d{1,3}([,.'’\s])\d{3}(?:\2\d{3})*)(?!\2)[.,](\d+)\s*$/;

/** "7,5" as "7.5" and "1,500.00" as "1500.00", which both sites read in every language. Other text stays as it is. */
export const withDecimalPoint = (cell: string): string =>
  cell
    .replace(IN_THOUSANDS, (_, whole: string, __, decimals) => `${whole.replace(/\D/g, "")}.${decimals}`)
    .replace(/^(\s*\d+),(\d+\s*)$/, "$1.$2");

export function numberIn(cell: string): number | undefined {
  const text = withDecimalPoint(cell).trim();
  return /^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
}

export type SheetCell = string | number | undefined;

/** A spreadsheet would run such a cell. Moodle's "-" for no date is harmless, and so is a number. */
const FORMULA = /^(?!-$|-\d+(\.\d+)?$)[=+\-@\t\r＝＋－＠]/;

/** A cell as it was before `makeCsv` made it safe. */
export const withoutGuard = (cell: string): string =>
  cell[0] === "'" && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;

export function makeCsv(rows: SheetCell[][], { forExcel = false } = {}): string {
  const asText = (cell: SheetCell) => (typeof cell === "string" && FORMULA.test(cell) ? `'${cell}` : cell);
  return stringify(
    rows.map((row) => row.map(asText)),
    { quoted_match: /[\r\n;\t]/, bom: forExcel, record_delimiter: forExcel ? "windows" : "unix" },
  );
}

export const badId = ({ file }: Sheet, line: number, cell: string) =>
  new UsageError(`${file}:${line}: ${quote(cell)} is no student's id; export the sheet again`);

/** "HW-1 (77)" as " hw 1 77 ". */
export const plainWords = (text: string) =>
  ` ${text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ")} `;
