// For a file that came with no word on whether it is a program or a function.
import { fromUtf8 } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { type Audience, causeOf } from "../../report/messages/index.ts";
import { withCause } from "../causes.ts";
import type { GradeContext } from "../host.ts";
import { gradeProgram } from "../program.ts";
import { type Found, findFunction, gradeSearch, outOfClass, whyIdle } from "./grade-function.ts";
import type { Code } from "./harness.ts";
import { AUTO, MERGES_TILES } from "./names.ts";
import type { NoChoice } from "./words.ts";

const HAS_FUNCTION = /\b(def|lambda|function|class)\b|=>/;
const READS_INPUT = /stdin|argv|fileinput|readFileSync\(0/;
const MAY_READ = /stdin|argv|fileinput|readline|readFile|(input|open|read|prompt) ?\(/i;
/** No game or self-test prints these tiles together. */
const TELLTALE = { input: "LEFT; 4; 512 64 256 32|0 0 0 0|0 0 0 0|0 0 0 0\n", tiles: ["512", "64", "256", "32"] };

/** The first string or pattern of a call that takes a text apart, as in `line.split("; ")`. */
const SEPARATOR = /(?:split|partition|strip|replace|index|find|match|sub|compile)\w{0,3}\( ?r?(["'`/])(.{0,40}?)\1/g;

/** It is meant to read cases, even if it is too broken to answer one. A cookie is split at ";" too, but is no input. */
function parsesCases({ source }: Code): boolean {
  const separators = Array.from(source.matchAll(SEPARATOR), (match) => match[2]).join("");
  if (separators.includes(";") && separators.includes("|")) return true;
  return READS_INPUT.test(source) && (separators.includes(";") || /["'`] ?; ?["'`]/.test(source));
}

async function answersCases(code: Code): Promise<boolean> {
  const runner = code.runner();
  const printed = fromUtf8((await runner.run(TELLTALE.input, runner.budget.run / 5)).output.subarray(0, 10_000));
  return printed.split("\n").some((line) => TELLTALE.tiles.every((tile) => line.includes(tile)));
}

/** Undefined for a program. A program's own helper is never graded in its place. */
export async function functionIn(code: Code): Promise<Found | NoChoice | undefined> {
  if (!HAS_FUNCTION.test(code.source) || parsesCases(code)) return undefined;
  const found = await findFunction(code, AUTO);
  if ("fault" in found || ("unclear" in found && found.sign === "none" && !MERGES_TILES.test(code.source)))
    return undefined;
  return (await answersCases(code)) ? undefined : found;
}

/** For a program that moves nothing or does not compile: a function may have been pasted in the wrong place. */
async function withPastingHint(report: Report, code: Code): Promise<Report> {
  const found = report.mistakes[0]?.id === "unchanged" && (await findFunction(code, AUTO));
  const isUnused = found && "trial" in found && found.helpers.length > 0;
  const cause = isUnused ? whyIdle(found) : (found || report.passed === 0) && outOfClass(code.source);
  return cause ? withCause(report, cause) : report;
}

export async function gradeProgramOrFunction(code: Code, context: GradeContext): Promise<Report> {
  const found = await functionIn(code);
  const source = { path: code.fileName, text: code.source };
  if (found) return gradeSearch(found, source, context);
  const report = await withPastingHint(await gradeProgram(context.exam, code.runner(), context), code);
  // Functions that take no input and answer no case are no program either: an AI for another's game, say.
  const isNoProgram = HAS_FUNCTION.test(code.source) && !MAY_READ.test(code.source) && !parsesCases(code);
  if (!isNoProgram || report.verdict !== "wrong-answer" || report.passed > 0) return report;
  return gradeSearch(await findFunction(code, AUTO), source, context);
}

/** For a file that was graded as a program. */
export async function withFunctionHint(report: Report, code: Code, audience: Audience): Promise<Report> {
  if (report.passed > 0 || report.verdict === "compile-error") return withPastingHint(report, code);
  const found = await functionIn(code);
  // Only a function that would get a score is worth an option.
  if (!found || !("trial" in found) || found.doubt) return withPastingHint(report, code);
  return withCause(report, causeOf("has-function", { name: found.trial.facts.name, audience }));
}
