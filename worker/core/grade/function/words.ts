// What is said of a file's functions.
import { cut, listOf, type Note, reveal } from "../../puzzle/index.ts";
import type { Cause, GradedFunction } from "../../report/index.ts";
import { causeOf, MOVE_SHAPES, note } from "../../report/messages/index.ts";
import { type Calling, namesReachedFrom, namesUsedBy, spell } from "./calling.ts";
import { isNoMove, kindOfParameter, suggestsMove } from "./names.ts";
import type { FileSurvey, FunctionFacts, Method } from "./protocol.ts";
import type { FunctionTrial } from "./trial.ts";

const MAX_LISTED = 8;
const MAX_FAILURES = 3;

/** The student's own text, fit for a message. */
const shown = (text: string) => reveal(cut(text, 160));

export function firstFewOf(texts: string[], conjunction?: string): string {
  const items = [...new Set(texts)];
  const more = items.length > MAX_LISTED ? [`${items.length - MAX_LISTED} more`] : [];
  return listOf([...items.slice(0, MAX_LISTED).map(shown), ...more], conjunction);
}

export const signatureOf = ({ name, parameters }: FunctionFacts) => `${name}(${parameters.join(", ")})`;
type LoadFailure = FileSurvey["failures"][number];
const failureOf = ({ place, error }: LoadFailure) => shown(`${place} failed: ${error}`);
const failed = (one: LoadFailure) => note("not-loaded", { failure: failureOf(one) }).message;

export function describe({ calling, facts }: FunctionTrial, file: string): GradedFunction {
  const { name, shape } = calling;
  const [what, how] =
    calling.shape === "four-functions"
      ? [listOf(calling.names), "four functions of a board"]
      : calling.shape === "line"
        ? [signatureOf(facts), "a function of one line, which slides toward its start"]
        : [signatureOf(facts), `a function of a board and a direction such as ${spell(calling.directions[0])}`];
  const tiles = calling.asNumpy
    ? ", with the tiles in a numpy array"
    : calling.isFlat
      ? ", with the rows in one list"
      : "";
  return { name, shape, file, description: `Graded ${shown(what)} in ${shown(file)}, as ${shown(how)}${tiles}.` };
}

/** The rest of the move, where it has none of our shapes. */
export function notGraded({ calling }: FunctionTrial, { functions, methods }: FileSurvey): Note[] {
  if (calling.shape === "board-and-direction") return [];
  const isLine = calling.shape === "line";
  const graded = isLine ? [calling.name] : calling.names;
  const helpers = namesUsedBy(calling, functions);
  const usesGraded = ({ uses }: Method) =>
    [...uses, ...namesReachedFrom(uses, functions)].some((name) => graded.includes(name));
  const kindsOf = ({ parameters }: FunctionFacts) => parameters.map(kindOfParameter);
  // Four functions leave only the choice among them, and many callers are a game's loop or a player.
  const chooses = (one: FunctionFacts) => suggestsMove(one.name) || kindsOf(one).includes("direction");
  const movesGlobal = (one: FunctionFacts) =>
    suggestsMove(one.name) && kindsOf(one).every((kind) => kind === "direction");
  const rest = [
    ...functions.filter((one) => (isLine ? movesGlobal(one) || usesGraded(one) : chooses(one) && usesGraded(one))),
    ...(isLine ? methods.filter((one) => suggestsMove(one.name) || usesGraded(one)) : []),
  ]
    .map(({ name }) => name)
    .filter((name) => !graded.includes(name) && !helpers.has(name) && !isNoMove(name));
  const values = { graded: shown(listOf(graded)), isOne: isLine, rest: firstFewOf(rest, "or") };
  return rest.length > 0 ? [note("not-graded", values)] : [];
}

/** The task may have asked for 0, so a teacher should know. */
export const otherBlank = ({ blank }: Calling): Note[] => (blank ? [note("other-blank", { blank })] : []);

/** What may explain a failure: definitions that it uses and that did not load, or a task other than ours. */
export function suspicions(trial: FunctionTrial, { functions, failures }: FileSurvey, log = ""): Note[] {
  const { calling, hasOtherCells, isBackward, addsTile } = trial;
  const used = namesUsedBy(calling, functions);
  const isNeeded = (name: string) => (name === "*" ? log.includes("NameError") : used.has(name));
  const missing = new Set(failures.filter(({ names }) => names.some(isNeeded)).map(failureOf));
  return [
    ...[...missing].slice(0, MAX_FAILURES).map((failure) => note("not-loaded", { failure })),
    ...(hasOtherCells ? [note("other-cells", { isLine: calling.shape === "line" })] : []),
    ...(isBackward && calling.shape === "line" ? [note("slides-to-end")] : []),
    ...(addsTile ? [note("whole-turn")] : []),
  ];
}

export const returnsNothing = ({ facts }: FunctionTrial): Cause =>
  causeOf("returns-nothing", { name: shown(facts.name) });

export const DRIVER = "Any other shape, such as a class or a global board, needs a --driver file.";

function whatIsThere({ functions, methods, failures }: FileSurvey): string {
  const moves = methods.map(({ name }) => name).filter(suggestsMove);
  const has =
    functions.length > 0 ? `The file has ${firstFewOf(functions.map(signatureOf))}.` : "The file defines no function.";
  const cause = functions.length === 0 && moves.length === 0 && failures[0];
  return [has, moves.length > 0 && `Its methods include ${firstFewOf(moves)}.`, cause && failed(cause)]
    .filter(Boolean)
    .join(" ");
}

export function noSuchFunction(name: string, survey: FileSurvey): string {
  const failure = survey.failures.find(({ names }) => names.includes(name));
  const isMethod = survey.methods.some((method) => method.name.split(".").pop() === name);
  const why = failure ? failed(failure) : isMethod ? "It is a method." : whatIsThere(survey);
  return `There is no function called ${name}. ${why}`;
}

export const noneIsTheMove = (survey: FileSurvey): string =>
  `No function looks like the move. ${whatIsThere(survey)} If one of them is the move, give its name: --function NAME. ${MOVE_SHAPES} ${DRIVER}`;

export const severalCouldBe = (options: FunctionFacts[]): string =>
  `The move could be ${firstFewOf(options.map(signatureOf), "or")}. Give its name: --function NAME.`;

export function hasNoShape(functions: FunctionFacts[], helpers: FunctionFacts[]): string {
  const helper =
    helpers.length > 0
      ? ` To grade only ${firstFewOf(helpers.map(signatureOf), "or")}, give its name: --function NAME.`
      : "";
  return `${cannotCall(functions)} ${MOVE_SHAPES} ${DRIVER}${helper}`;
}

/** Undefined if there is nothing to wrap. */
export function needsWrapper(functions: FunctionFacts[], methods: string[] = []): Cause | undefined {
  const moves = [...functions.map(signatureOf), ...methods];
  return moves.length === 0 ? undefined : causeOf("needs-wrapper", { moves: firstFewOf(moves) });
}

export const NEEDS_MOVE = causeOf("unclear-function");

export const needsFunction = (name: string, why: string): Cause => causeOf("needs-function", { name, why });

export const cannotCall = (functions: FunctionFacts[]): string =>
  `There is no way to call ${firstFewOf(functions.map(signatureOf), "or")} as a move.`;

export const needsOneMove = (options: FunctionFacts[]): Cause =>
  causeOf("several-moves", { options: firstFewOf(options.map(signatureOf), "or") });
