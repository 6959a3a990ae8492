// What is said of a file's functions. The sentences are in the catalogue; this puts the student's names and calls in them.
import { cut, DIRECTIONS, listOf, type Note, reveal, sameLine, slide, turnToLeft } from "../../puzzle/index.ts";
import type { Cause, GradedFunction } from "../../report/index.ts";
import { type Audience, causeOf, note, optionInWords } from "../../report/messages/index.ts";
import { type Calling, callInWords, namesCalledBy, requestFor, resultIn, spell, templatesOf } from "./calling.ts";
import type { Code } from "./harness.ts";
import { suggestsMove } from "./names.ts";
import type { CallOutcome, FileSurvey, FunctionFacts, Piece } from "./protocol.ts";
import { type FunctionTrial, PROBES } from "./trial.ts";

const MAX_LISTED = 8;

/** The student's own text, fit for a message. */
export const shown = (text: string): string => reveal(cut(text, 160));

export function firstFewOf(texts: string[], conjunction?: string): string {
  const items = [...new Set(texts)];
  const more = items.length > MAX_LISTED ? [`${items.length - MAX_LISTED} more`] : [];
  return listOf([...items.slice(0, MAX_LISTED).map(shown), ...more], conjunction);
}

export const signatureOf = ({ name, parameters }: FunctionFacts): string => `${name}(${parameters.join(", ")})`;

/** Such as "game.py:3 failed: NameError". */
export const failureOf = ({ file, line, trouble }: Piece): string =>
  shown(`${file ? `${file}:${line}` : `line ${line} of another script`} failed: ${trouble?.error?.split("\n").at(-1)}`);

// Calls

/** A value that a harness has sent, as the student's language would print it. Its strings are text already. */
export function valueInWords(value: unknown, language: Code["language"]): string {
  if (Array.isArray(value)) return `[${value.map((item) => valueInWords(item, language)).join(", ")}]`;
  if (typeof value === "boolean" && language === "python") return value ? "True" : "False";
  if (typeof value !== "object" || value === null) return String(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${key}: ${valueInWords(item, language)}`)
    .join(", ")}}`;
}

function outcomeInWords(outcome: CallOutcome | undefined, given: unknown, language: Code["language"]): string {
  if (!outcome) return "did not end";
  if (outcome.error !== undefined) return `stopped with ${outcome.message}`;
  const returned = `returned ${valueInWords(outcome.returned, language)}`;
  if (!outcome.argument) return returned;
  const isUnchanged = JSON.stringify(outcome.argument) === JSON.stringify(given);
  return isUnchanged
    ? returned
    : `${returned}, and changed its argument to ${valueInWords(outcome.argument, language)}`;
}

/** Such as "merge([16, 0, 16, 8]) returned [16, 16, 8]; the right tiles are [32, 8, 0, 0]". */
export function firstWrongCall({ calling, isRight, outcomes }: FunctionTrial, language: Code["language"]): string {
  const probe = Math.max(0, isRight.indexOf(false));
  const { name, calls } = requestFor(calling, PROBES[probe]);
  const after = slide(PROBES[probe]).grid;
  const expected = turnToLeft(after, PROBES[probe].direction);
  const isWrong = (outcome: CallOutcome, at: number) => !sameLine(resultIn(calling, outcome).map(Number), expected[at]);
  const at = calling.shape === "line" ? Math.max(0, outcomes[probe].findIndex(isWrong)) : 0;
  const outcome = outcomeInWords(outcomes[probe][at], calls[at].find(Array.isArray), language);
  const right = spell(calling.shape === "line" ? expected[at] : after);
  return `${shown(callInWords(name, calls[at], calling))} ${reveal(cut(outcome, 300))}; the right tiles are ${right}`;
}

// A function that was graded

function callingInWords(calling: Calling): string {
  const tiles = calling.asNumpy
    ? ", with the tiles in a numpy array"
    : calling.isFlat
      ? ", with the rows in one list"
      : "";
  if (calling.shape === "line") return `a function of one line, which slides toward its start${tiles}`;
  if (calling.shape === "four-functions") return `four functions of a board${tiles}`;
  return `a function of a board and a direction such as ${shown(spell(calling.directions[0]))}${tiles}`;
}

export function describe({ calling, facts, isInPlace }: FunctionTrial, code: Code, leftOut: string[]): GradedFunction {
  const { name, shape, blank, isFlat } = calling;
  const signature = shown(shape === "four-functions" ? listOf(namesCalledBy(calling)) : signatureOf(facts));
  const templates = templatesOf(calling);
  return {
    name,
    shape,
    file: code.fileName,
    description: `Graded ${signature} in ${shown(code.fileName)}, as ${callingInWords(calling)}.`,
    signature,
    calls: Object.fromEntries(templates.map((template, at) => [DIRECTIONS[at], template])),
    blank,
    isFlat,
    inPlace: isInPlace || undefined,
    leftOut: leftOut.length > 0 ? leftOut.slice(0, MAX_LISTED).map(shown) : undefined,
  };
}

/** Signs that the function was written for a task other than ours. */
export function suspicions({ calling, otherCells, hasOtherLayout, addsTile }: FunctionTrial): Note[] {
  const isLine = calling.shape === "line";
  return [
    ...(otherCells.length > 0 ? [note("other-cells", { isLine })] : []),
    ...(hasOtherLayout && isLine ? [note("slides-to-end")] : []),
    ...(addsTile ? [note("whole-turn")] : []),
  ];
}

// No function was graded

/** Why no function was graded. */
export interface NoChoice {
  /** What was found, and what a student can change in the file. */
  unclear: Cause;
  /** Functions that are graded if they are given by name, and that have shown that they make a move. */
  offers?: FunctionFacts[];
  /** How much the file looks like the place of the move. */
  sign: "none" | "names" | "candidates";
}

function whatIsThere({ functions, methods, pieces }: FileSurvey): string {
  const moves = methods.map(({ name }) => name).filter(suggestsMove);
  const has =
    functions.length > 0 ? `The file has ${firstFewOf(functions.map(signatureOf))}.` : "The file defines no function.";
  if (moves.length > 0) return `${has} Its methods include ${firstFewOf(moves)}.`;
  const failed = functions.length === 0 && pieces.find(({ trouble }) => trouble?.error);
  return failed ? `${has} ${note("not-loaded", { failure: failureOf(failed) }).message}` : has;
}

export function noSuchFunction(name: string, survey: FileSurvey): NoChoice {
  const failed = survey.pieces.find(({ defines, trouble }) => trouble?.error && defines.includes(name));
  const isMethod = survey.methods.some((method) => method.name.split(".").pop() === name);
  let why = isMethod ? "It is a method." : whatIsThere(survey);
  if (failed) why = note("not-loaded", { failure: failureOf(failed) }).message;
  const unclear = causeOf("needs-function", { name, why: `There is no function called ${name}. ${why}` });
  return { unclear, sign: isMethod || failed ? "names" : "none" };
}

export function noneIsTheMove(survey: FileSurvey): NoChoice {
  const hasNames = [...survey.functions, ...survey.methods].some(({ name }) => suggestsMove(name));
  const unclear = causeOf("needs-wrapper", { why: `No function looks like the move. ${whatIsThere(survey)}` });
  return { unclear, sign: hasNames ? "names" : "none" };
}

export const cannotCall = (functions: FunctionFacts[]): string =>
  `There is no way to call ${firstFewOf(functions.map(signatureOf), "or")} as a move.`;

function offerInWords(offers: FunctionFacts[], audience: Exclude<Audience, "student">): string[] {
  if (offers.length === 0) return [];
  const option = optionInWords(audience, "function", offers.length === 1 ? shown(offers[0].name) : "NAME");
  return [`To grade only ${firstFewOf(offers.map(signatureOf), "or")}, give its name: ${option}.`];
}

/** The kind of whole game that the files are, if they look like one that can be played. */
export type Playable = "python" | "web" | undefined;

const OTHER_WAYS = {
  python: "It looks like a whole game: to grade it by playing it, use --game.",
  web: "It looks like a whole game for the web: to grade it by playing it, open its folder on the page /solve.",
  driver: "To grade it as it is, such as a class or a global board, use a --driver file.",
};

/** A student can only change the file. Other readers have options too. As a NoScore's reason, it has no last full stop. */
export function refusalInWords(
  { unclear, offers = [] }: NoChoice,
  audience: Audience = "student",
  playable?: Playable,
): string {
  const offer = audience === "student" ? [] : offerInWords(offers, audience);
  const otherWay = audience === "command" ? [OTHER_WAYS[playable ?? "driver"]] : [];
  // For a whole game, to play it is a better way than to change it.
  const cure = audience === "command" && playable ? [] : [unclear.cure];
  return [unclear.message, ...cure, ...offer, ...otherWay].join(" ").slice(0, -1);
}
