// Small calls on one board, which show what a function does, how it wants to be called, and so what its shape is.
import { type Case, DIRECTIONS, makeBoard, sameLine, slide, toRows, turnToLeft } from "../../puzzle/index.ts";
import {
  ARGUMENT,
  answerOf,
  BLANKS,
  type Calling,
  callingsOf,
  cellText,
  countQuoted,
  foreignCallingsOf,
  isNothing,
  isOfWholeMove,
  MISSING,
  placesIn,
  requestFor,
  spellingsIn,
} from "./calling.ts";
import type { Harness } from "./harness.ts";
import { FUNCTION_SHAPES, isDirectionWord, isLeftName, kindOfParameter } from "./names.ts";
import type { CallOutcome, FileSurvey, FunctionFacts } from "./protocol.ts";

/**
 * Every direction gives another board, and needs every step: `16 0 16 8` has a gap to close before its merge, and one
 * after it. Only a merge makes a 32, and only a new tile is a 2 or a 4.
 */
const GRID = [
  [16, 0, 16, 8],
  [0, 8, 16, 16],
  [16, 0, 8, 0],
  [8, 16, 0, 16],
];
const BEFORE = makeBoard(GRID);
export const PROBES: Case[] = DIRECTIONS.map((direction) => ({ direction, grid: GRID }));
const ANSWERS = PROBES.map((one) => makeBoard(slide(one).grid));

/** What a function did when it was called in one way. */
export interface FunctionTrial {
  facts: FunctionFacts;
  calling: Calling;
  /** By direction. */
  outcomes: CallOutcome[][];
  isRight: boolean[];
  /** Some result is all numbers, and has tiles in other places than before. */
  moves: boolean;
  merges: boolean;
  /** It would be right if gaps were closed before it, or after it. */
  onlyMissesGaps: boolean;
  /** Its boards are right for other directions, as they are if `board[x][y]` has the column first. */
  hasOtherAxes: boolean;
  /** It is right for every direction, if a line slides toward its end, or if a board is a list of columns. */
  hasOtherLayout: boolean;
  /** Its result is in its argument. */
  isInPlace: boolean;
  /** Every result has the size of the board. */
  givesWholeBoards: boolean;
  addsTile: boolean;
  /** It adds a tile, and does all else right. */
  isRightTurn: boolean;
  /** The cells of its results that are no tile and no 0, as text: "None", "'.'" or "-1". */
  otherCells: string[];
  /** The right boards are in another place than the one that is read. */
  isRightElsewhere: boolean;
  returnsNothing: boolean;
  /** As a question does: only a number or a truth value. */
  returnsScalar: boolean;
  /** How many different boards it made, the unchanged one aside. */
  variety: number;
  right: number;
  errors: number;
  /** The first call raised no error. */
  works: boolean;
}

/** One function of a board has one direction. */
const probesFor = (calling: Calling) =>
  calling.shape === "line" || isOfWholeMove(calling) ? PROBES : PROBES.slice(0, 1);

export const seemsRight = ({ right }: FunctionTrial): boolean => right === PROBES.length;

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

const withoutGaps = (line: number[]) => line.filter(Boolean);

/** Each line has the right tiles; or each is closed up, and lacks only the merges across a gap. */
function onlyMissesGaps(answers: (string | undefined)[]): boolean {
  const lines = PROBES.flatMap(({ direction }, at) => {
    const answer = answers[at];
    if (!answer || !isWhole(answer)) return [undefined];
    const linesOf = (board: string) => turnToLeft(toRows(cellsOf(board).map(Number), GRID.length), direction);
    return linesOf(answer).map((after, row) => ({
      after,
      before: linesOf(BEFORE)[row],
      right: linesOf(ANSWERS[at])[row],
    }));
  });
  const hasRightTiles = lines.every((line) => line && sameLine(withoutGaps(line.after), withoutGaps(line.right)));
  const isClosedUp = ({ before, after, right }: Record<"before" | "after" | "right", number[]>) =>
    sameLine(after, right) || sameLine(after, [...withoutGaps(before), 0, 0, 0].slice(0, GRID.length));
  return hasRightTiles || lines.every((line) => line && isClosedUp(line));
}

function trialOf(facts: FunctionFacts, given: Calling, outcomes: CallOutcome[][]): FunctionTrial {
  const probes = probesFor(given);
  const answersAt = (resultAt?: string) => probes.map((one, at) => answerOf({ ...given, resultAt }, one, outcomes[at]));
  const boardsAt = (place?: string) => answersAt(place).flatMap((answer) => answer ?? []);
  const returns = outcomes.flat().filter(({ error }) => error === undefined);
  const places = [...new Set(returns.flatMap((one) => [...placesIn(given, one).keys()]))].slice(0, MAX_PLACES);
  const resultAt = placeOfResult(places, boardsAt);

  const answers = answersAt(resultAt);
  const isRight = answers.map((answer, at) => answer === ANSWERS[at]);
  const boards = boardsAt(resultAt);
  const texts = boards.flatMap(cellsOf).filter((text) => text !== MISSING);
  const cells = texts.map(Number);
  // With its arguments swapped, a function may slide the letters of the word.
  const changed = boards.filter((board) => /[1-9]/.test(board) && board !== BEFORE);
  const returnsOnly = (test: (value: unknown) => boolean) =>
    returns.length > 0 && returns.every((one) => test(one.returned));
  const withoutNewTile = (board?: string) => board?.replace(/\b[24]\b/g, "0");
  const addsTile = cells.includes(2) || cells.includes(4);
  const merges = cells.includes(32) || cells.includes(64);
  const ways = answers.map((answer) => ANSWERS.indexOf(answer ?? ""));
  const isTurned = new Set(ways).size === PROBES.length && !ways.includes(-1) && isRight.includes(false);
  return {
    facts,
    calling: { ...given, resultAt },
    outcomes,
    isRight,
    moves: changed.some((board) => /^[\d |]*$/.test(board) && withoutNewTile(board) !== BEFORE),
    merges,
    onlyMissesGaps: merges && onlyMissesGaps(answers),
    // Its caller may also turn the board for UP and DOWN, and then ask for LEFT or RIGHT.
    hasOtherAxes: isTurned || ways.slice(2).some((way) => way === 0 || way === 1),
    hasOtherLayout: isTurned && (given.shape === "line" || ways[0] > 1),
    isInPlace: resultAt === ARGUMENT && returns.every(({ argument }) => argument !== null),
    givesWholeBoards: boards.every(isWhole),
    addsTile,
    isRightTurn: addsTile && answers.every((answer, at) => withoutNewTile(answer) === ANSWERS[at]),
    otherCells: texts.filter((text) => Number.isNaN(Number(text)) || text === "-1"),
    isRightElsewhere: places.some((place) => place !== resultAt && boardsAt(place).join() === ANSWERS.join()),
    returnsNothing: returnsOnly(isNothing),
    returnsScalar: returnsOnly((value) => typeof value === "number" || typeof value === "boolean"),
    variety: new Set(changed).size,
    right: isRight.filter(Boolean).length,
    errors: probes.length - boards.length,
    works: answers[0] !== undefined,
  };
}

/** Compared from the left. A wrong word can fall into an `else` and so make one board; then the file's words say more. */
function fitOf({ calling, merges, variety, right, errors }: FunctionTrial, source: string): number[] {
  if (calling.shape !== "board-and-direction") return [Number(merges), right, -errors];
  return [variety > 1 ? variety : 0, countQuoted(calling.directions, source), right, Number(merges), -errors];
}

function bestOf(trials: FunctionTrial[], source: string): FunctionTrial {
  const fits = new Map(trials.map((trial) => [trial, fitOf(trial, source)]));
  const compare = (a: number[] = [], b: number[] = []) => b.map((value, at) => value - a[at]).find(Boolean) ?? 0;
  return trials.toSorted((a, b) => compare(fits.get(a), fits.get(b)))[0];
}

export interface Probed {
  facts: FunctionFacts;
  /** For each shape that its parameters allow, the way of calling that suits it best. */
  trials: FunctionTrial[];
  /** It answers to numbers or to words of its own, which have no fixed meaning. */
  hasForeignDirections: boolean;
}

/** A function that makes blanks of its own kind, such as None, is given those, if it then makes no other kind. */
export async function probe(harness: Harness, survey: FileSurvey, functions: FunctionFacts[]): Promise<Probed[]> {
  const blankOf = ({ trials }: Probed) =>
    Object.keys(BLANKS).find((blank) => trials.some((one) => one.merges && one.otherCells.includes(cellText(blank))));
  const probed = await probeWith(harness, survey, functions);
  const blank = probed.map(blankOf).find(Boolean);
  if (!blank) return probed;
  const suits = ({ trials }: Probed) => trials.some(({ merges, otherCells }) => merges && otherCells.length === 0);
  const again = await probeWith(harness, survey, functions, blank);
  return probed.map((one, at) => (blankOf(one) && suits(again[at]) ? again[at] : one));
}

async function probeWith(
  harness: Harness,
  survey: FileSurvey,
  functions: FunctionFacts[],
  blank?: string,
): Promise<Probed[]> {
  const { source } = harness.code;
  const spellings = spellingsIn(survey, source);
  const plans = functions.map((facts) => {
    const callings = callingsOf(facts, survey, spellings).map((calling) => ({ ...calling, blank }));
    return { facts, callings, foreign: foreignCallingsOf(facts, callings[0]) };
  });
  const all = plans.flatMap(({ callings, foreign }) => [...callings, ...foreign]);
  const replies = await harness.probe(
    all.flatMap((calling) => probesFor(calling).map((one) => requestFor(calling, one))),
  );

  return plans.map(({ facts, callings, foreign }) => {
    const take = (calling: Calling) => trialOf(facts, calling, replies.splice(0, probesFor(calling).length));
    // A function of one line takes a flat board too. So that needs a parameter's name that asks for it, or right boards.
    const takesBoard = facts.parameters.map(kindOfParameter).includes("board");
    const tried = callings.map(take).filter(({ calling, right }) => !calling.isFlat || takesBoard || right > 1);
    const others = foreign.map(take);
    const shapes = [...new Set(callings.map(({ shape }) => shape))];
    const trials = shapes.map((shape) =>
      bestOf(
        tried.filter(({ calling }) => calling.shape === shape),
        source,
      ),
    );
    const isSteered = ({ variety }: FunctionTrial) => variety > 1;
    return { facts, trials, hasForeignDirections: others.some(isSteered) && !tried.some(isSteered) };
  });
}

export const rankOf = ({ calling }: FunctionTrial): number => FUNCTION_SHAPES.indexOf(calling.shape);

/** A second parameter that changes nothing, such as a score, is no direction. */
function acts({ calling, merges, variety, facts }: FunctionTrial): boolean {
  const hasDirection = variety > 1 || facts.parameters.map(kindOfParameter).includes("direction");
  return merges && (calling.shape !== "board-and-direction" || hasDirection);
}

/** For a function that merges nothing, because it is wrong or is only a step. */
function seemsMeant({ facts, calling, works }: FunctionTrial, trials: FunctionTrial[]): boolean {
  const kinds = facts.parameters.map(kindOfParameter);
  if (calling.shape === "board-and-direction") {
    if (isLeftName(facts.name)) return false;
    const [boardAt, directionAt] = calling.isDirectionFirst ? [1, 0] : [0, 1];
    const mayBeDirection = kinds[directionAt] === undefined && facts.parameters[directionAt].length === 1;
    return (kinds[boardAt] ?? "board") === "board" && (kinds[directionAt] === "direction" || mayBeDirection);
  }
  const isLine = calling.shape === "line";
  if (kinds[0]) return kinds[0] === (isLine ? "line" : "board");
  // Its one parameter is the direction, and the board is elsewhere.
  if (facts.words.filter(isDirectionWord).length > 1) return false;
  const other = trials.find((one) => one.calling.shape === (isLine ? "four-functions" : "line"));
  return other && other.works !== works ? works : isLine !== isLeftName(facts.name);
}

/** The trial that shows its shape. A function of a board alone counts as one of four, even if it has no siblings. */
export function shapeOf({ trials, hasForeignDirections }: Probed): FunctionTrial | undefined {
  if (hasForeignDirections) return undefined;
  const highestFirst = trials.toSorted((a, b) => rankOf(b) - rankOf(a));
  if (trials.some(({ merges }) => merges)) return highestFirst.find(acts);
  return highestFirst.find((trial) => seemsMeant(trial, trials));
}
