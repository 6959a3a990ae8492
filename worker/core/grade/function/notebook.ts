// A Jupyter notebook as a program: its code cells in order, without the lines that only Jupyter understands.
import * as v from "valibot";
import { withoutText } from "./python-source.ts";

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
  let [openBrackets, isContinued] = [0, false];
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
