// What a function did with one small board.
import { type Case, DIRECTIONS, makeBoard, slide } from "../../puzzle/index.ts";
import { ARGUMENT, answerOf, BLANKS, type Calling, cellText, placesIn } from "./calling.ts";
import { isOfWholeMove } from "./callings.ts";
import type { FunctionFacts, Outcome } from "./protocol.ts";

/** Every direction gives another board. Only a merge makes a 32 or a 64, and only a new tile is a 2 or a 4. */
const GRID = [
  [16, 16, 0, 0],
  [16, 0, 16, 8],
  [0, 8, 0, 16],
  [0, 8, 16, 16],
];
const BEFORE = makeBoard(GRID);
const PROBES: Case[] = DIRECTIONS.map((direction) => ({ direction, grid: GRID }));
const ANSWERS = PROBES.map((one) => makeBoard(slide(one).grid));

/** What a function did when it was called in one way. */
export interface Trial {
  facts: FunctionFacts;
  calling: Calling;
  merges: boolean;
  /** Every result has the size of the board. */
  givesWholeBoards: boolean;
  addsTile: boolean;
  /** It adds a tile, and does all else right. */
  isRightTurn: boolean;
  /** Some cell of a result is no number. */
  hasOtherCells: boolean;
  /** A key of BLANKS that is among those cells. */
  ownBlank?: string;
  /** The right boards are in another place than the one that is read. */
  isRightElsewhere: boolean;
  returnsNothing: boolean;
  /** As a question does: only a number or a truth value. */
  returnsScalar: boolean;
  /** It gives the boards of the opposite directions. */
  isBackward: boolean;
  /** How many different boards it made, the unchanged one aside. */
  variety: number;
  right: number;
  errors: number;
  /** The first call raised no error. */
  works: boolean;
}

/** One function of a board has one direction. */
export const probesFor = (calling: Calling) =>
  calling.shape === "line" || isOfWholeMove(calling) ? PROBES : PROBES.slice(0, 1);

export const seemsRight = ({ right }: Trial): boolean => right === PROBES.length;

const MAX_PLACES = 8;

const cellsOf = (board: string) => board.split(/[ |]/);
const sumOf = (board: string) => cellsOf(board).reduce((sum, cell) => sum + (Number(cell) || 0), 0);
const isWhole = (board: string) => board.replace(/[^ |]/g, "") === BEFORE.replace(/[^ |]/g, "");

/**
 * The first place that has a changed board. A list of other things, such as the merged tiles, has neither a board's size
 * nor its sum. It is never asked which place is right, for then a wrong result could hide behind a right one.
 */
function placeOfResult(places: string[], boardsAt: (place: string) => string[]): string | undefined {
  const isWholeOfTiles = (board: string) => isWhole(board) && !/true|false/.test(board);
  const isBoard = (boards: string[]) =>
    boards.some(isWholeOfTiles) || boards.every((one) => sumOf(one) === sumOf(BEFORE));
  const returned = places.filter((place) => place !== ARGUMENT && isBoard(boardsAt(place)));
  return (returned.length > 0 ? returned : [ARGUMENT]).find((place) => boardsAt(place).some((one) => one !== BEFORE));
}

export function trialOf(facts: FunctionFacts, given: Calling, replies: (Outcome[] | undefined)[]): Trial {
  const probes = probesFor(given);
  const answersAt = (resultAt?: string) =>
    probes.map((one, at) => {
      const outcomes = replies[at];
      const isAnswered = outcomes?.length && !outcomes.some(({ error }) => error);
      return isAnswered ? answerOf({ ...given, resultAt }, one, outcomes) : undefined;
    });
  const boardsAt = (place?: string) => answersAt(place).flatMap((answer) => answer ?? []);
  const outcomes = replies.flatMap((reply) => reply?.filter(({ error }) => !error) ?? []);
  const places = [...new Set(outcomes.flatMap((one) => [...placesIn(given, one).keys()]))].slice(0, MAX_PLACES);
  const resultAt = placeOfResult(places, boardsAt);

  const [answers, boards] = [answersAt(resultAt), boardsAt(resultAt)];
  const texts = boards.flatMap(cellsOf);
  const cells = texts.map(Number);
  const returned = outcomes.map((one) => one.returned);
  // With its arguments swapped, a function may slide the letters of the word.
  const variety = new Set(boards.filter((board) => /[1-9]/.test(board) && board !== BEFORE)).size;
  const returnsOnly = (test: (value: unknown) => boolean) => returned.length > 0 && returned.every(test);
  const addsTile = cells.includes(2) || cells.includes(4);
  return {
    facts,
    calling: { ...given, resultAt },
    merges: cells.includes(32) || cells.includes(64),
    givesWholeBoards: boards.every(isWhole),
    addsTile,
    isRightTurn: addsTile && answers.every((answer, at) => answer?.replace(/\b[24]\b/, "0") === ANSWERS[at]),
    hasOtherCells: cells.includes(Number.NaN),
    ownBlank: Object.keys(BLANKS).find((blank) => texts.includes(cellText(blank))),
    isRightElsewhere: places.some((place) => place !== resultAt && boardsAt(place).join() === ANSWERS.join()),
    returnsNothing: returnsOnly((value) => value === "None" || value === "undefined"),
    returnsScalar: returnsOnly((value) => typeof value === "number" || typeof value === "boolean"),
    isBackward: answers[0] === ANSWERS[1] && answers[1] === ANSWERS[0],
    variety,
    right: answers.filter((answer, at) => answer === ANSWERS[at]).length,
    errors: probes.length - boards.length,
    works: answers[0] !== undefined,
  };
}
