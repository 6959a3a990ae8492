// What a report can say. It uses only the puzzle, so that every other folder can use it.

export { VERDICTS, type Verdict, worstOf } from "./verdicts.ts";
