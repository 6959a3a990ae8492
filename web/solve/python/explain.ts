// Errors that come from the browser's Python, and not from the student's logic.
import { hasSignOfPython2 } from "../../../worker/core/grade/function/index.ts";
import type { Note } from "../../../worker/core/puzzle/index.ts";

const COMMAND = "The slide2048 command runs it with the Python on your computer.";
const PYTHON_2_ERROR = /SyntaxError|NameError|AttributeError|ImportError|ModuleNotFoundError/;
const MISSING_MODULE = /ModuleNotFoundError: (?:No module named|The module|import of) '?([\w.]{1,80})/;
const PARALLEL = /can't start new thread|_multiprocessing|does not support processes|webloop\.py/;

function explanationOf(source: string, errors: string): string | undefined {
  if (PYTHON_2_ERROR.test(errors) && hasSignOfPython2(source))
    return "This looks like Python 2, and this page runs Python 3. Write print(x) with brackets, range for xrange and input for raw_input, and put list(…) around map and filter. The slide2048 command also runs Python 2.";
  if (PARALLEL.test(errors))
    return `Python in the browser cannot start threads, processes or an asyncio loop, so call your function directly. ${COMMAND}`;
  const module = MISSING_MODULE.exec(errors)?.[1];
  return (
    module &&
    `The module ${module} is not here. This page has only your one file and Python's standard library, with no windows. Plain lists are enough for this problem. ${COMMAND}`
  );
}

export function explainPython(source: string, { log = "", notes = [] }: { log?: string; notes?: Note[] }): Note[] {
  // A function's file loads in spite of an import that fails. A note then says so, and the error is a missing name.
  const notesThatMatter = log.includes("NameError") ? notes.map(({ message }) => message) : [];
  const message = explanationOf(source, [log, ...notesThatMatter].join("\n"));
  return message ? [{ code: "missing-feature", message }] : [];
}
