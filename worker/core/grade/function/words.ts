// What is said of a file's functions.
import { cut, listOf, type Note, reveal } from "../../puzzle/index.ts";
import type { Cause, GradedFunction } from "../../report/index.ts";
import { type Calling, namesReachedFrom, namesUsedBy, spell } from "./calling.ts";
import { isNoMove, kindOfParameter, suggestsMove } from "./names.ts";
import type { FunctionFacts, Method, Survey } from "./protocol.ts";
import type { Trial } from "./trial.ts";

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
const failed = ({ place, error }: Survey["failures"][number]) =>
  `As the file loaded, ${shown(`${place} failed: ${error}`)}.`;

export function describe({ calling, facts }: Trial, file: string): GradedFunction {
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
export function notGraded({ calling }: Trial, { functions, methods }: Survey): Note[] {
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
  const message = `Only ${shown(listOf(graded))} ${isLine ? "was" : "were"} graded. The score says nothing of ${firstFewOf(rest, "or")}. To have the whole move graded, add a function move(board, direction) that makes it, with no new tile.`;
  return rest.length > 0 ? [{ code: "not-graded", message }] : [];
}

/** The task may have asked for 0, so a teacher should know. */
export const otherBlank = ({ blank }: Calling): Note[] =>
  blank ? [{ code: "other-cells", message: `It has ${blank} for a blank, and not 0, so it was given that.` }] : [];

const SLIDES_TO_END = {
  code: "slides-to-end",
  message:
    "It slides toward the end of the line. A function of one line must slide toward the start, which is index 0.",
};
const WHOLE_TURN = {
  code: "whole-turn",
  message: "It plays a whole turn, with a new tile. The slide needs a function of its own, which adds no tile.",
};

/** What may explain a failure: definitions that it uses and that did not load, or a task other than ours. */
export function suspicions(trial: Trial, { functions, failures }: Survey, log = ""): Note[] {
  const { calling, hasOtherCells, isBackward, addsTile } = trial;
  const used = namesUsedBy(calling, functions);
  const isNeeded = (name: string) => (name === "*" ? log.includes("NameError") : used.has(name));
  const missing = new Set(failures.filter(({ names }) => names.some(isNeeded)).map(failed));
  const message = `Some cells of its result are not numbers. It is given ${calling.shape === "line" ? "a list" : "rows"} of numbers, with 0 for a blank, and must give the same back.`;
  return [
    ...[...missing].slice(0, MAX_FAILURES).map((message) => ({ code: "not-loaded", message })),
    ...(hasOtherCells ? [{ code: "other-cells", message }] : []),
    ...(isBackward && calling.shape === "line" ? [SLIDES_TO_END] : []),
    ...(addsTile ? [WHOLE_TURN] : []),
  ];
}

export const returnsNothing = ({ facts }: Trial): Cause => ({
  code: "returns-nothing",
  message: `${shown(facts.name)} returns nothing, and leaves its argument as it was.`,
  cure: "Return the result, or change the cells of the list that was given. Printing it, or assigning a new list to the parameter, does neither.",
});

const SHAPES =
  'A move is a function of one line, a function of a board and a word such as "left", or four functions of a board, such as move_left(board).';
export const DRIVER = "Any other shape, such as a class or a global board, needs a --driver file.";

function whatIsThere({ functions, methods, failures }: Survey): string {
  const moves = methods.map(({ name }) => name).filter(suggestsMove);
  const has =
    functions.length > 0 ? `The file has ${firstFewOf(functions.map(signatureOf))}.` : "The file defines no function.";
  const cause = functions.length === 0 && moves.length === 0 && failures[0];
  return [has, moves.length > 0 && `Its methods include ${firstFewOf(moves)}.`, cause && failed(cause)]
    .filter(Boolean)
    .join(" ");
}

export function noSuchFunction(name: string, survey: Survey): string {
  const failure = survey.failures.find(({ names }) => names.includes(name));
  const isMethod = survey.methods.some((method) => method.name.split(".").pop() === name);
  const why = failure ? failed(failure) : isMethod ? "It is a method." : whatIsThere(survey);
  return `There is no function called ${name}. ${why}`;
}

export const noneIsTheMove = (survey: Survey): string =>
  `No function looks like the move. ${whatIsThere(survey)} If one of them is the move, give its name: --function NAME. ${SHAPES} ${DRIVER}`;

export const severalCouldBe = (options: FunctionFacts[]): string =>
  `The move could be ${firstFewOf(options.map(signatureOf), "or")}. Give its name: --function NAME.`;

export function hasNoShape(functions: FunctionFacts[], helpers: FunctionFacts[]): string {
  const helper =
    helpers.length > 0
      ? ` To grade only ${firstFewOf(helpers.map(signatureOf), "or")}, give its name: --function NAME.`
      : "";
  return `${cannotCall(functions)} ${SHAPES} ${DRIVER}${helper}`;
}

/** Undefined if there is nothing to wrap. */
export function needsWrapper(functions: FunctionFacts[], methods: string[] = []): Cause | undefined {
  const moves = [...functions.map(signatureOf), ...methods];
  if (moves.length === 0) return undefined;
  return {
    code: "unclear-function",
    message: `The file answers no case. It has ${firstFewOf(moves)}, but the grader does not know how to give your code a board.`,
    cure: 'Add a function move(board, direction), outside any class. It gets a list of rows and a word such as "LEFT". Let it give that board to your code, make the one move with no new tile, and return the rows.',
  };
}

export const NEEDS_MOVE: Cause = {
  code: "unclear-function",
  message: "No function looks like the move.",
  cure: SHAPES,
};

export const needsFunction = (name: string, message: string): Cause => ({
  code: "unclear-function",
  message,
  cure: `Write a function called ${name}, outside any class, with the parameters that the assignment gives.`,
});

export const cannotCall = (functions: FunctionFacts[]): string =>
  `There is no way to call ${firstFewOf(functions.map(signatureOf), "or")} as a move.`;

export const needsOneMove = (options: FunctionFacts[]): Cause => ({
  code: "unclear-function",
  message: `The move could be ${firstFewOf(options.map(signatureOf), "or")}, so no function was graded.`,
  cure: "Keep the one that you want graded, and remove the others or make them comments.",
});
