// Whether a program is in Python 2.
import type { Report } from "../../report/index.ts";
import { note } from "../../report/messages/index.ts";
import { withNotes } from "../../verify/index.ts";
import { hasSignOfPython2 } from "../function/python/source.ts";
import { type GradeContext, runnerOn } from "../host.ts";
import { gradeProgram } from "../program.ts";
import { PYTHON_2 } from "./languages.ts";
import { otherTextsIn, type Program } from "./layout.ts";

/** "surely" if its first line says so, and "perhaps" if some of its code looks like it. */
export function isInPython2(program: Program): "surely" | "perhaps" | "no" {
  const { language, entry, text } = program;
  const version = /^#!.*python([23])/.exec(text)?.[1];
  if (language.name !== "Python" || entry.endsWith(".py3") || version === "3") return "no";
  if (version === "2") return "surely";
  return [text, ...otherTextsIn(program)].some(hasSignOfPython2) ? "perhaps" : "no";
}

export const asPython2 = (program: Program): Program => ({ ...program, language: PYTHON_2 });

/** A program that may be in Python 2 is run as that only if it has crashed as Python 3. */
export async function gradeInEitherPython(
  program: Program,
  context: GradeContext,
): Promise<{ report: Report; asItRan: Program }> {
  // With a driver, reading and printing are not the student's work.
  const options = { ...context, isFunction: program.role === "driver" };
  const grade = (one: Program) => gradeProgram(context.exam, runnerOn(context.host, one), options);
  const older = asPython2(program);
  const isOlder = isInPython2(program);
  if (isOlder === "surely") return { report: await grade(older), asItRan: older };

  const report = await grade(program);
  const hasCrashed = report.verdict === "compile-error" || report.verdict === "runtime-error";
  const other = isOlder === "perhaps" && hasCrashed ? await grade(older) : undefined;
  if (!other || other.verdict === "compile-error" || other.passed < report.passed) return { report, asItRan: program };
  return { report: withNotes(other, [note("dialect", { language: PYTHON_2.name })]), asItRan: older };
}
