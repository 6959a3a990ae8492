// For a file that came with no word on whether it is a program or a function.

import { fromUtf8 } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { type Audience, causeOf } from "../../report/messages/index.ts";
import { withCause } from "../causes.ts";
import type { Exam } from "../exam.ts";
import { gradeProgram, type ProgramOptions } from "../program.ts";
import type { Runner } from "../runner.ts";
import type { NoChoice } from "./choose.ts";
import { type Found, findFunction, functionRunner, gradeFound } from "./grade-function.ts";
import type { Code } from "./harness.ts";
import { AUTO } from "./names.ts";

const HAS_FUNCTION = /\b(def|lambda|function|class)\b|=>/;
/** A ";" in a string or a pattern. Only a program that reads cases has a use for one. */
const SPLITS_CASES = /["'`] ?; ?["'`]|\[[^\]\n]{0,8};|\(\/[^/\n]{0,8};/;
/** No game or self-test prints these tiles together. */
const TELLTALE = { input: "LEFT; 4; 512 64 256 32|0 0 0 0|0 0 0 0|0 0 0 0\n", tiles: ["512", "64", "256", "32"] };

async function readsCases(code: Code): Promise<boolean> {
  const runner = code.runner();
  const printed = fromUtf8((await runner.run(TELLTALE.input, runner.budget.run / 5)).output.subarray(0, 10_000));
  return printed.split("\n").some((line) => TELLTALE.tiles.every((tile) => line.includes(tile)));
}

/** Undefined for a program. A program's own helper is never graded in its place. */
async function functionIn(code: Code): Promise<Found | NoChoice | undefined> {
  if (!HAS_FUNCTION.test(code.source) || SPLITS_CASES.test(code.source)) return undefined;
  const found = await findFunction(code, AUTO);
  if ("fault" in found || ("unclear" in found && !found.cause)) return undefined;
  return (await readsCases(code)) ? undefined : found;
}

/** Reads cases and prints answers, whichever the file is. */
export async function runnerOfProgramOrFunction(code: Code): Promise<Runner> {
  const found = await functionIn(code);
  return found && "trial" in found ? functionRunner(found.harness, found.trial.calling) : code.runner();
}

export async function gradeProgramOrFunction(exam: Exam, code: Code, options: ProgramOptions = {}): Promise<Report> {
  const found = await functionIn(code);
  if (found && "trial" in found) return gradeFound(exam, found, options);
  const report = await gradeProgram(exam, code.runner(), options);
  return found?.cause && report.passed === 0 ? withCause(report, found.cause) : report;
}

/** For a file that was graded as a program. */
export async function withFunctionHint(report: Report, code: Code, audience: Audience): Promise<Report> {
  if (report.passed > 0 || report.verdict === "compile-error") return report;
  const found = await functionIn(code);
  if (!found || ("unclear" in found && !found.hasCandidates)) return report;
  const name = "trial" in found ? found.trial.facts.name : undefined;
  return withCause(report, causeOf("has-function", { name, audience }));
}
