// What is said when no function is chosen: to a teacher, who can give a flag; and as a cause, to a student, who cannot.
import type { Cause } from "../../report/index.ts";
import { suggestsMove } from "./names.ts";
import type { FunctionFacts, Survey } from "./protocol.ts";
import { failed, signatureOf, someOf } from "./words.ts";

const SHAPES =
  'A move is a function of one line, a function of a board and a word such as "left", or four functions of a board, such as move_left(board).';
export const DRIVER = "Any other shape, such as a class or a global board, needs a --driver file.";

function whatIsThere({ functions, methods, failures }: Survey): string {
  const moves = methods.map(({ name }) => name).filter(suggestsMove);
  const has =
    functions.length > 0 ? `The file has ${someOf(functions.map(signatureOf))}.` : "The file defines no function.";
  const cause = functions.length === 0 && moves.length === 0 && failures[0];
  return [has, moves.length > 0 && `Its methods include ${someOf(moves)}.`, cause && failed(cause)]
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
  `The move could be ${someOf(options.map(signatureOf), "or")}. Give its name: --function NAME.`;

export function hasNoShape(functions: FunctionFacts[], helpers: FunctionFacts[]): string {
  const helper =
    helpers.length > 0
      ? ` To grade only ${someOf(helpers.map(signatureOf), "or")}, give its name: --function NAME.`
      : "";
  return `${cannotCall(functions)} ${SHAPES} ${DRIVER}${helper}`;
}

/** Undefined if there is nothing to wrap. */
export function needsWrapper(functions: FunctionFacts[], methods: string[] = []): Cause | undefined {
  const moves = [...functions.map(signatureOf), ...methods];
  if (moves.length === 0) return undefined;
  return {
    code: "unclear-function",
    message: `The file answers no case. It has ${someOf(moves)}, but the grader does not know how to give your code a board.`,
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
  `There is no way to call ${someOf(functions.map(signatureOf), "or")} as a move.`;

export const needsOneMove = (options: FunctionFacts[]): Cause => ({
  code: "unclear-function",
  message: `The move could be ${someOf(options.map(signatureOf), "or")}, so no function was graded.`,
  cure: "Keep the one that you want graded, and remove the others or make them comments.",
});
