import { AUTO, isLeftName, kindOfParameter, siblingNames } from "../grade/function/index.ts";

/** What the student is asked to write. The statement and the starters follow it. */
export interface Assignment {
  /** True if every board is 4 by 4. Otherwise sides go from 4 to 10. */
  isFourByFour?: boolean;
  /** The name of the function to write, or "auto" for our own choice. Without it, the student writes a program. */
  function?: string;
}

export type Signature =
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
