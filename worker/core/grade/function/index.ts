// Makes a student's function into a runner.

export { chooseFile, type Finding, findFunction, gradeFound, gradeFunction } from "./grade-function.ts";
export type { Code } from "./harness.ts";
export {
  AUTO,
  FUNCTION_SHAPES,
  type FunctionShape,
  isLeftName,
  kindOfParameter,
  NAME_PATTERN,
  NAME_RULE,
  siblingNames,
  suggestsMove,
} from "./names.ts";
export { gradeProgramOrFunction, runnerOfProgramOrFunction, withFunctionHint } from "./program-or-function.ts";
export { hasSignOfPython2, parseNotebook } from "./python/source.ts";
export { NEEDS_MOVE } from "./words.ts";
