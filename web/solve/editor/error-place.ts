import { cut } from "../../../worker/core/puzzle/index.ts";

const MAX_MESSAGE_LENGTH = 200;
const PYTHON_FRAME = /^ *File "solution\.py", line (\d+)/;
const JAVASCRIPT_FRAME = /\bsolution\.js:(\d+)/;
const ERROR = /^(Uncaught |[\w.]*(Error|Exception|Iteration)\b)/;

/** The innermost of the program's own lines in a log. Python prints it last, and JavaScript first. */
export function errorPlaceIn(log: string): { line: number; message?: string } | undefined {
  const lines = log.split("\n");
  const numbersOf = (frame: RegExp) => lines.flatMap((line) => frame.exec(line)?.[1] ?? []);
  const line = Number(numbersOf(PYTHON_FRAME).at(-1) ?? numbersOf(JAVASCRIPT_FRAME)[0]);
  const message = lines.findLast((line) => ERROR.test(line));
  return line > 0 ? { line, message: message && cut(message, MAX_MESSAGE_LENGTH) } : undefined;
}
