// Whether a failure would be the student's. A function that fails may be right, if we load, call or read it wrongly.
// So a failing score needs evidence, and without it there is none.
import { type Case, DIRECTIONS, makeBoard, slide } from "../../puzzle/index.ts";
import type { Cause, Report } from "../../report/index.ts";
import { causeOf, hasNote } from "../../report/messages/index.ts";
import { answerOf, isNothing, namesCalledBy, requestFor } from "./calling.ts";
import type { Harness } from "./harness.ts";
import { isNoMove, isTestName, kindOfParameter } from "./names.ts";
import type { FileSurvey, FunctionFacts, Piece } from "./protocol.ts";
import { type FunctionTrial, PROBES, seemsRight } from "./trial.ts";
import { isPartOf, type Usage } from "./usage.ts";
import { failureOf, firstFewOf, firstWrongCall, shown, signatureOf } from "./words.ts";

/** A file that is loaded, and what is known of it. */
export interface LoadedFile {
  harness: Harness;
  survey: FileSurvey;
  usage: Usage;
}

/** The code around a function. */
export interface Surroundings {
  /** The names of the function, and of all that it uses. */
  family: Set<string>;
  /** The pieces that use it, but for its tests. */
  users: Piece[];
  /** The texts of the other files that use it, likewise. */
  usingFiles: string[];
  /** What else the file holds, but for printing, tests and plain values. */
  rest: Piece[];
}

const TESTS = /\b(assert\w*|expect|describe|unittest|pytest)\b/;
/** It may close gaps or fill a line up, as with `filter(Boolean)`, `if tile != 0`, `if (row[at])` or `+ [0]`. */
const HANDLES_BLANKS =
  /filter|sort|splice|slice|concat|\.\.\.|remove|\bdel\b|\bpop\(|pad|fill\(|empty|blank|zero|[=!]==? ?(0|None|null)\b|> ?0\b|\+ ?\[0|\[0\] ?\*|(append|push|count|index|unshift)\(0|\bif\W+(not )?\w+((\[[^\]\n]{0,20}\])+ ?[):]| ?\])/i;
/** More than a call on a fixed board, as a demonstration has. */
const PLAYS = /\bwhile\b|input|random|key|event|revers|::-1/i;
/** A loop whose counter is not used, as in `for _ in range(3): row = step(row)`. */
const REPEATS = /\bfor(?: (\w+) in range\(| ?\((?:let |var )?(\w+) ?=[^)\n]{0,80}\))(?!.{0,300}\b\1\2\b)/s;
/** A game may have an `assert` too. */
const onlyTests = (text: string) => TESTS.test(text) && !/\bwhile\b|\binput\(|keydown|keyup/i.test(text);

export const isUsed = ({ users, usingFiles }: Surroundings): boolean => users.length + usingFiles.length > 0;

/** `helpers` are right functions of a lower shape, which a student may have written first. */
export function surroundingsOf(
  { harness, survey, usage }: LoadedFile,
  trial: FunctionTrial,
  helpers: FunctionFacts[],
): Surroundings {
  const { fileName, neighbours = [], unrunTexts = [] } = harness.code;
  const graded = namesCalledBy(trial.calling);
  const family = usage.familyOf(graded);
  const usesIt = usage.usesAnyOf(graded);
  const isTest = ({ name, text }: Piece) => (name ? isTestName(name) : onlyTests(text));
  const anyName = graded.map((name) => name.replaceAll("$", "\\$")).join("|");
  const mentionsIt = new RegExp(`\\b(${anyName})\\b`);
  const definesIt = new RegExp(`\\b(def|function) (${anyName})\\b`);
  const keepsResult = new RegExp(`(?<!(print|log)\\(\\*?)\\b(${anyName})\\b`);
  const plays = (text: string) =>
    (PLAYS.test(text) || REPEATS.test(text)) && (keepsResult.test(text) || !mentionsIt.test(text));
  const isDemonstration = ({ name, text }: Piece) =>
    (!name || /main|print|show|display|demo|example/i.test(name)) && !plays(text) && !HANDLES_BLANKS.test(text);
  const isPlain = ({ name, hasFunction }: Piece) => (name ? /main|print|show|display/i.test(name) : !hasFunction);

  const others = survey.pieces.filter((one) => one.file === fileName && !isPartOf(family, one) && !isTest(one));
  const ofHelpers = usage.familyOf(helpers.map(({ name }) => name));
  return {
    family,
    users: others.filter((one) => usesIt(one) && !isDemonstration(one)),
    usingFiles: [...neighbours, ...unrunTexts].filter(
      (text) => mentionsIt.test(text) && !definesIt.test(text) && !onlyTests(text),
    ),
    rest: others.filter((one) => !usesIt(one) && !isPlain(one) && !isPartOf(ofHelpers, one)),
  };
}

// Its definitions

/** What the function itself assigns to or changes, such as a score. That is its state, and no definition. */
const stateOf = ({ pieces }: FileSurvey, family: Set<string>) =>
  new Set(pieces.flatMap((piece) => (piece.name && isPartOf(family, piece) ? piece.changes : [])));

/** A statement that failed or was cut short, and that defines or fills something that the function needs. */
function unfinishedPiece({ survey, usage }: LoadedFile, family: Set<string>): Piece | undefined {
  const state = stateOf(survey, family);
  const isNeeded = (name: string) => family.has(name) && !state.has(name);
  const writers = survey.pieces.flatMap(({ name, changes }) => (name && changes.some(isNeeded) ? name : []));
  const callsWriter = usage.usesAnyOf(writers);
  // As in `fill(table)`.
  const containers = new Set(survey.containers.filter(isNeeded));
  const isContainer = (name: string) => containers.has(name);
  const makesNeeded = (piece: Piece) =>
    [...piece.defines, ...piece.changes].some(isNeeded) || callsWriter(piece) || piece.uses.some(isContainer);
  // A game's loop always ends early here, and uses much that it does not make.
  return survey.pieces.find(
    (piece) =>
      piece.trouble?.error && (piece.trouble.needsPlayer ? piece.changes.some(isContainer) : makesNeeded(piece)),
  );
}

const ASKS = /\b(input|raw_input|prompt|question|readline)\(|\bargv\[/;

/** The function needs global values that are set by code which we do not run, such as `init()` or `N = int(input())`. */
function unsetValues({ survey, harness }: LoadedFile, trial: FunctionTrial, family: Set<string>): Cause | undefined {
  const state = stateOf(survey, family);
  const functions = new Set(survey.functions.map(({ name }) => name));
  const containers = new Set(survey.containers);
  const inErrors = new Set(trial.outcomes.flat().flatMap(({ message }) => message?.match(/[\w$]+/g) ?? []));
  // Without its side or its table, a function could not merge a whole board.
  const works = trial.merges && trial.givesWholeBoards;
  // Its own state matters only if it is missing, or is a list that must be cleared between moves.
  const matters = (name: string) => (state.has(name) ? inErrors.has(name) || containers.has(name) : !works);
  const isUnset = (name: string) => family.has(name) && !functions.has(name) && matters(name);
  const namesSetBy = (piece: Piece) => {
    if (piece.trouble) return [...piece.defines, ...piece.changes];
    return (piece.name || piece.hasFunction) && !isPartOf(family, piece) ? piece.changes : [];
  };

  const setters = survey.pieces.filter((piece) => namesSetBy(piece).some(isUnset));
  const names = [...setters.flatMap(namesSetBy), "document"].filter(isUnset);
  if (names.length === 0) return undefined;
  const isAsked = setters.some(({ text }) => ASKS.test(text));
  const call = firstWrongCall(trial, harness.code.language);
  return causeOf("unset-values", { what: shown(signatureOf(trial.facts)), names: firstFewOf(names), isAsked, call });
}

// The way that we call it

/** Members that a student may ask of a list by mistake, such as `line.lenght`, or `line.push` in Python. */
const LIST_MEMBER = /^(len|push|app?end|add|remove|insert)/;

/** It wants objects or a dictionary where we give lists and numbers, or it has a cell such as "." or -1. */
const hasOtherValues = ({ outcomes, otherCells }: FunctionTrial) =>
  outcomes.flat().some(({ lacks = [] }) => lacks.some((member) => !LIST_MEMBER.test(member))) ||
  otherCells.some((text) => /^["'-]/.test(text));

/** A function that moves none of our tiles may move others: new ones, a global board's, or those in a number or a text. */
function movesOtherTiles({ survey }: LoadedFile, { outcomes, addsTile }: FunctionTrial, family: Set<string>): boolean {
  const isOfStub = (value: unknown = "null") =>
    value === "null" || isNothing(value) || typeof value === "boolean" || Array.isArray(value);
  const returnsOther = outcomes.flat().some(({ returned }) => !isOfStub(returned));
  return addsTile || returnsOther || survey.containers.some((name) => family.has(name));
}

/** In some games a cell holds the power: 3 for the tile 8. */
async function takesExponents({ harness }: LoadedFile, { calling }: FunctionTrial): Promise<boolean> {
  const toExponents = (grid: Case["grid"]) => grid.map((row) => row.map((tile) => tile && Math.log2(tile)));
  const cases = PROBES.map((one) => ({ ...one, grid: toExponents(one.grid) }));
  const outcomes = await harness.probe(cases.map((one) => requestFor(calling, one)));
  return cases.some(
    (one, at) => answerOf(calling, one, outcomes[at]) === makeBoard(toExponents(slide(PROBES[at]).grid)),
  );
}

/** By direction: whether the file has the word, the constant or the function that we use for it. */
function knownDirections({ harness, survey }: LoadedFile, { calling }: FunctionTrial): boolean[] {
  if (calling.shape === "line") return DIRECTIONS.map(() => true);
  if (calling.shape === "four-functions")
    return calling.names.map((name) =>
      survey.functions.some((one) => one.name === name && one.required <= 1 && one.parameters.length > 0),
    );
  const text = [harness.code.source, ...(harness.code.neighbours ?? [])].join("\n");
  return calling.directions.map(
    (word) => typeof word === "object" || new RegExp(`["'\`/|]${word}["'\`/|]|\\b${word}:`).test(text),
  );
}

const failsUnknownDirection = (file: LoadedFile, trial: FunctionTrial) =>
  knownDirections(file, trial).some((isKnown, at) => !isKnown && !trial.isRight[at]);

/** It has "left", but "top" in place of "up". */
const hasOtherWords = (file: LoadedFile, trial: FunctionTrial) =>
  trial.calling.shape === "board-and-direction" &&
  /["'`](top|bottom)["'`]/i.test(file.harness.code.source) &&
  failsUnknownDirection(file, trial);

/** A name in a list of parameters or arguments. */
const LISTED_NAME = /(?<=[(,]\s{0,9})[\w$]+(?=\s?[,):])/g;

/** Our words mean something to it. One that wants key codes or vectors may take each of them for LEFT, its `else`. */
function takesOurDirections(file: LoadedFile, trial: FunctionTrial, family: Set<string>): boolean {
  const { calling, facts, variety } = trial;
  if (calling.shape !== "board-and-direction" || variety > 1 || knownDirections(file, trial).includes(true))
    return true;
  const direction = facts.parameters[calling.isDirectionFirst ? 0 : 1];
  // A stub names its direction in its head and nowhere else. The stub may be a method that it calls.
  const ignoresDirection = ({ text }: Piece) => {
    const words = text.split(/[^\w$]+/);
    const directions = (text.match(LISTED_NAME) ?? []).filter((name) => kindOfParameter(name) === "direction");
    return [...new Set([...directions, direction])].some((name) => words.filter((word) => word === name).length === 1);
  };
  return file.survey.pieces.some((one) => isPartOf(family, one) && ignoresDirection(one));
}

/** With no game around it, a function can only have been written for the task. So it is enough that it fits our call. */
async function isMeantForTask(file: LoadedFile, trial: FunctionTrial, family: Set<string>): Promise<boolean> {
  const { calling, facts, right, moves } = trial;
  if (!takesOurDirections(file, trial, family)) return false;
  if (right > 0) return true;
  if (trial.hasOtherLayout || hasOtherValues(trial) || (await takesExponents(file, trial))) return false;
  if (moves) return true;
  if (movesOtherTiles(file, trial, family)) return false;
  // A board of another name may be one flat list, or one number.
  const board = facts.parameters[calling.shape === "board-and-direction" && calling.isDirectionFirst ? 1 : 0];
  return calling.shape === "line" || kindOfParameter(board) === "board" || trial.errors === 0;
}

/** The texts of the code that could do what the function leaves undone. */
function textsAround({ survey, usage }: LoadedFile, { family, users, usingFiles, rest }: Surroundings): string[] {
  const used = usage.familyOf(users.flatMap(({ uses }) => uses));
  const helpers = (users.length > 0 ? survey.pieces.filter(({ name }) => used.has(name)) : rest).filter(
    // To look for a blank, as a new tile and the end of the game do, moves nothing.
    ({ name, text }) => !family.has(name) && !isNoMove(name) && !/random|choice|randint/.test(text),
  );
  return [...[...users, ...helpers].map(({ text }) => text), ...usingFiles];
}

/** In a game, a function may be one step of the move, or keep to rules that only its callers know. */
function isWholeMove(file: LoadedFile, trial: FunctionTrial, around: Surroundings): boolean {
  if (trial.addsTile || trial.hasOtherAxes || (isUsed(around) && failsUnknownDirection(file, trial))) return false;
  // The probe needs every step, so one right board shows that the function has them all.
  if (trial.right > 0) return true;
  const isMended = textsAround(file, around).some((text) => HANDLES_BLANKS.test(text));
  return trial.onlyMissesGaps && !isMended;
}

/** Why there can be no failing score, if there can be none. A function that is given by name needs less evidence. */
export async function doubtAbout(
  file: LoadedFile,
  trial: FunctionTrial,
  around: Surroundings,
  isAuto: boolean,
): Promise<Cause | undefined> {
  const what = shown(signatureOf(trial.facts));
  const unfinished = unfinishedPiece(file, around.family);
  if (unfinished) return causeOf("unfinished-definition", { what, failure: failureOf(unfinished) });
  // A move needs no chance. So this is a game's turn, even if no probe got a new tile.
  const isTurn = isAuto && file.survey.pieces.some((one) => isPartOf(around.family, one) && /random/.test(one.text));
  if (seemsRight(trial)) return isTurn ? causeOf("uses-chance", { what }) : undefined;
  if (trial.isRightElsewhere) return causeOf("two-results", { what });
  const unset = unsetValues(file, trial, around.family);
  if (unset || !isAuto) return unset;

  const isAlone = !isUsed(around) && around.rest.length === 0;
  const isMeant = isAlone ? await isMeantForTask(file, trial, around.family) : isWholeMove(file, trial, around);
  if (isMeant && !isTurn && !hasOtherWords(file, trial)) return undefined;
  const call = firstWrongCall(trial, file.harness.code.language);
  return causeOf("no-evidence", { what, call, addsTile: trial.addsTile && trial.moves });
}

/** It has 2048 or more, or no blank. */
const mayEndGame = (board: string) => !/\b0\b/.test(board) || board.split(/[ |]/).some((tile) => Number(tile) >= 2048);

/**
 * A game may never make a call that we made, as on a blank line or after it is won, and may reset values between calls.
 * So of a function that a game uses, only a wrong board is evidence, and only one that it also gives when called alone.
 * Where the game is won or lost, it may give a word or a new board.
 */
export function doubtAboutFailure({ facts }: FunctionTrial, report: Report): Cause | undefined {
  const what = shown(signatureOf(facts));
  if (hasNote(report, "only-side-four")) return undefined;
  if (report.verdict === "runtime-error") return causeOf("stops-outside-game", { what, line: report.stoppedAt?.line });
  if (hasNote(report, "depends-on-other-cases")) return causeOf("keeps-state", { what });
  const endsGame = report.verdict === "wrong-answer" && report.failures.every(({ expected }) => mayEndGame(expected));
  return endsGame ? causeOf("ends-game", { what }) : undefined;
}
