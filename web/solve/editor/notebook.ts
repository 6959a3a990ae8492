// A file of its own, since the notebook's reader would take the first load past its budget.
import { parseNotebook } from "../../../worker/core/grade/index.ts";
import { type Doc, docOf, stringOf } from "../../shared/editor/doc.ts";

/** The code cells, as the command takes them. */
export function codeIn(text: Doc): Doc {
  const notebook = parseNotebook(stringOf(text));
  return notebook ? docOf(notebook.code) : text;
}
