// What can be told from Python code without running it.
import * as v from "valibot";

/** Where the string ends whose text starts at `from`. One pattern for a whole string would overflow on a long one. */
function endOfString(code: string, from: number, quote: string): number {
  const stops = new RegExp(`\\\\[^]|${quote}${quote.length === 1 ? "|\\n" : ""}`, "g");
  stops.lastIndex = from;
  for (let stop = stops.exec(code); stop; stop = stops.exec(code))
    if (!stop[0].startsWith("\\")) return stop[0] === quote ? stops.lastIndex : stop.index;
  return code.length;
}

/** With no comments, and with each string made one quotation mark. Lines keep their numbers. */
export function withoutText(code: string): string {
  const openings = /#.*|"""|'''|["']/g;
  let bare = "";
  let at = 0;
  for (let opening = openings.exec(code); opening; opening = openings.exec(code)) {
    bare += code.slice(at, opening.index);
    if (!opening[0].startsWith("#")) {
      openings.lastIndex = endOfString(code, openings.lastIndex, opening[0]);
      bare += `"${code.slice(opening.index, openings.lastIndex).replace(/[^\n]+/g, "")}`;
    }
    at = openings.lastIndex;
  }
  return bare + code.slice(at);
}

/** Code that only Python 2 takes. A mistake that Python 2 happens to forgive, such as `len(map(…))`, is not among it. */
const ONLY_PYTHON_2 = [
  /(?:^|[:;])[ \t]*(?:print|exec)(?:[ \t]*(?:>>|")|[ \t]+(?!(?:if|else|for|in|is|and|or)\b)[\w[])/m,
  /^[ \t]*(?:except|raise)[ \t]+[\w.]+[ \t]*,/m,
  /<>|\b\d+L\b|\bur"/,
  // Not the ``` of a code block, which came along from a chat or a page.
  /(?<!`)`(?!`)/,
  /\.(?:iteritems|iterkeys|itervalues|has_key|xreadlines)\(|\bsys\.maxint\b/,
  /\b(?:izip|izip_longest|imap|ifilter)\b(?<=(?:itertools\.|itertools import [\w, ]{0,80})\w{4,12})/,
  /^[ \t]*(?:import|from)[ \t]+(?:c?StringIO|cPickle|Queue|Tkinter)\b/m,
];
/** Functions that Python 3 dropped. A program that names one in any other way, as in `xrange = range`, has its own. */
const DROPPED = ["xrange", "raw_input", "unicode", "unichr", "long", "cmp"];

export function hasSignOfPython2(text: string): boolean {
  const code = withoutText(text);
  const calls = (name: string) => new RegExp(`(?<![.\\w])${name}\\(`).test(code);
  const defines = (name: string) => new RegExp(`\\bdef ${name}\\b|\\b${name}\\b(?!\\()`).test(code);
  return ONLY_PYTHON_2.some((sign) => sign.test(code)) || DROPPED.some((name) => calls(name) && !defines(name));
}

const NOTEBOOK = v.object({
  cells: v.array(v.object({ cell_type: v.string(), source: v.union([v.string(), v.array(v.string())]) })),
  metadata: v.optional(v.object({ language_info: v.optional(v.object({ file_extension: v.optional(v.string()) })) })),
});

/** Stands before each cell of a notebook, with its number. By this line the harness knows a notebook. */
export const CELL_MARK = "# %% cell ";

/** The other magics of a whole cell, such as %%bash, make it no Python at all. */
const KEEPS_ITS_CELL = /^%%(time|timeit|capture|prun|python3?)\b/;
const WRITES_FILE = /^%%(?:writefile|file) +(-a +|--append +)?["']?([^\n"']*[^\s"']).*\n?/;
/** As in `%matplotlib`, `!ls`, `files = !ls` and `len?`. */
const MAGIC = /^(?:(?:\w+ *= *)?[%!]|\?|[\w.]+\?+$)/;
/** Jupyter takes these with no "%": `pip install numpy`, but not `cd = 2` or `cat (tile)`. */
const BARE_MAGIC =
  /^(?:(?:pip3?|conda|mamba|cd|ls|cat|mkdir|matplotlib|load_ext|run) +(?!in |if |is )[-\w./~"]|(?:ls|pwd)$)(?! *= )/;
const DISPLAY = "def display(*values, **options): print(*values)  # Jupyter has this built in\n";

function withoutMagics(cell: string): string {
  if (cell.startsWith("%%") && !KEEPS_ITS_CELL.test(cell)) return "";
  const bareLines = withoutText(cell).split("\n");
  // A line that goes on from the one before may start with an operator, such as % or !=.
  let openBrackets = 0;
  let isContinued = false;
  let isInMagic = false;
  const lines = cell.split("\n").map((line, index) => {
    const bare = bareLines[index].trim();
    const indent = line.slice(0, line.length - line.trimStart().length);
    const isNew = openBrackets <= 0 && !isContinued;
    const isTimed = isNew && bare.startsWith("%time ");
    if (isNew) isInMagic = !isTimed && (MAGIC.test(bare) || (!indent && BARE_MAGIC.test(bare)));
    isContinued = (isInMagic ? line.trimEnd() : bare).endsWith("\\");
    if (isInMagic) return isNew && indent ? `${indent}pass` : "";
    openBrackets += bare.split(/[([{]/).length - bare.split(/[)\]}]/).length;
    return isTimed ? line.replace(/%time +/, "") : line;
  });
  return lines.join("\n");
}

/** Jupyter lets a whole cell be indented. */
function unindented(cell: string): string {
  const text = cell.replace(/\r\n?/g, "\n").replace(/^\s*\n/, "");
  const indent = /^[ \t]*/.exec(text)?.[0];
  return indent ? text.replace(new RegExp(`^${indent}`, "gm"), "") : text;
}

/** Python that does what the cells do in Jupyter. */
function pythonOf(cells: string[]): string {
  const ordinary = cells.filter((cell) => !WRITES_FILE.test(cell)).join("\n");
  const converted = cells.map((cell) => {
    const [header, append, path] = WRITES_FILE.exec(cell) ?? [];
    if (!header) return withoutMagics(cell);
    const text = `${cell.slice(header.length)}\n`;
    const write = `with open(${JSON.stringify(path)}, "${append ? "a" : "w"}", encoding="utf-8") as _file: _file.write(${JSON.stringify(text)})`;
    // The work itself may be in such a cell, as when `%%writefile game.py` is followed by `!python game.py`.
    const isImported = ordinary.includes(`from ${path.slice(0, -".py".length)} import`);
    const isTheWork = path.endsWith(".py") && !isImported && (ordinary.includes(path) || !/^def /m.test(ordinary));
    return isTheWork ? `${text}${write}` : write;
  });
  const first = converted.findIndex((cell) => /(?<![.\w]|def )display\(/.test(cell));
  if (first >= 0 && !/^def display\(/m.test(ordinary)) converted[first] = DISPLAY + converted[first];
  return converted.map((cell, index) => `${CELL_MARK}${index + 1}\n${cell}`).join("\n\n");
}

/** Undefined if the text is no notebook. */
export function parseNotebook(text: string): { extension: string; code: string } | undefined {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), NOTEBOOK), text);
  if (!success) return undefined;
  const extension = output.metadata?.language_info?.file_extension ?? ".py";
  const cells = output.cells
    .filter(({ cell_type }) => cell_type === "code")
    .map(({ source }) => [source].flat().join(""));
  return { extension, code: `${extension === ".py" ? pythonOf(cells.map(unindented)) : cells.join("\n\n")}\n` };
}
