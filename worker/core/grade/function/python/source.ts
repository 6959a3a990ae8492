// What can be told from Python code without running it.
import * as v from "valibot";

const COMMENT_OR_STRING = /#.*|("""|''')[\s\S]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/** With no comments, and with each string emptied. Lines keep their numbers. */
const withoutText = (code: string): string =>
  code.replace(COMMENT_OR_STRING, (found) => (found.startsWith("#") ? "" : `"${found.replace(/[^\n]+/g, "")}"`));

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

/** The other magics of a whole cell, such as %%bash, make it no Python at all. */
const KEEPS_ITS_CELL = /^%%(time|timeit|capture|prun|writefile|file|python3?)\b/;
/** As in `%time`, `!ls`, `files = !ls` and `len?`. */
const MAGIC = /^(?:(?:\w+ *= *)?[%!]|\?|[\w.]+\?+$)/;

function withoutMagics(cell: string): string {
  if (cell.trimStart().startsWith("%%") && !KEEPS_ITS_CELL.test(cell.trimStart())) return "";
  // A line that goes on from the one before may start with an operator, such as % or !=.
  const bareLines = withoutText(cell).split("\n");
  let openBrackets = 0;
  let isContinued = false;
  const lines = cell.split("\n").map((line, index) => {
    const bare = bareLines[index].trim();
    const indent = line.slice(0, line.length - line.trimStart().length);
    if (openBrackets <= 0 && !isContinued && MAGIC.test(bare)) return indent && `${indent}pass`;
    openBrackets += bare.split(/[([{]/).length - bare.split(/[)\]}]/).length;
    isContinued = bare.endsWith("\\");
    return line;
  });
  return lines.join("\n");
}

/** Undefined if the text is no notebook. */
export function parseNotebook(text: string): { extension: string; code: string } | undefined {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), NOTEBOOK), text);
  if (!success) return undefined;
  const extension = output.metadata?.language_info?.file_extension ?? ".py";
  const cells = output.cells
    .filter(({ cell_type }) => cell_type === "code")
    .map(({ source }) => [source].flat().join(""));
  return { extension, code: `${(extension === ".py" ? cells.map(withoutMagics) : cells).join("\n\n")}\n` };
}
