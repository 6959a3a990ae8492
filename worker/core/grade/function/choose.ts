// Which function is the move. Where that is unclear, it says why, and never guesses.
import type { Cause } from "../../report/index.ts";
import { namesReachedFrom, namesUsedBy } from "./calling.ts";
import type { Harness } from "./harness.ts";
import { isNoMove, kindOfParameter, suggestsMove, suggestsOtherDirection, suggestsTurning } from "./names.ts";
import type { FileSurvey, FunctionFacts } from "./protocol.ts";
import { type FunctionTrial, type Probed, probe, rankOf, seemsRight, shapeOf } from "./trial.ts";
import {
  cannotCall,
  DRIVER,
  firstFewOf,
  hasNoShape,
  needsFunction,
  needsOneMove,
  needsWrapper,
  noneIsTheMove,
  noSuchFunction,
  severalCouldBe,
  signatureOf,
} from "./words.ts";

const MAX_PROBED = 60;

/** Why no function was chosen, in sentences. */
export interface NoChoice {
  unclear: string;
  /** True if the file has something like a move. */
  hasCandidates: boolean;
  /** For a student who has no flags to give, and can only change the file. */
  cause?: Cause;
}

export async function chooseByName(
  harness: Harness,
  survey: FileSurvey,
  name: string,
): Promise<FunctionTrial | NoChoice> {
  const facts = survey.functions.find((one) => one.name === name);
  if (!facts) {
    const missing = noSuchFunction(name, survey);
    const unclear = survey.methods.length > 0 ? `${missing} ${DRIVER}` : missing;
    return { unclear, hasCandidates: false, cause: needsFunction(name, missing) };
  }
  const trial = shapeOf((await probe(harness, survey, [facts]))[0]);
  const isAlone = trial?.calling.shape === "four-functions" && trial.calling.names.length === 1;
  if (trial && !isAlone) return trial;
  return { unclear: hasNoShape([facts], []), hasCandidates: true, cause: needsFunction(name, cannotCall([facts])) };
}

type Calls = (caller: { facts: FunctionFacts }, callee: FunctionTrial) => boolean;

/** Not a question such as a score, and not a handler of keys. */
const mayMove = ({ facts, variety, returnsScalar }: FunctionTrial) =>
  variety > 0 || (!returnsScalar && facts.parameters.some(kindOfParameter));

const takesBoard = ({ facts, trials }: Probed) =>
  facts.parameters.map(kindOfParameter).includes("board") ||
  trials.some(({ calling, merges }) => merges && calling.shape !== "line");

/** By its name and parameters alone, for it may be so wrong that it does nothing. */
function isMeantForBoard(one: Probed): boolean {
  const { name, parameters } = one.facts;
  const kinds = parameters.map(kindOfParameter);
  const isMove = suggestsMove(name) || (kinds.includes("direction") && !suggestsTurning(name));
  return kinds.includes("board") && isMove && shapeOf(one)?.calling.shape !== "line";
}

/** Those that merge or are named as a move, and their callers, which may be so wrong that they do neither. */
function likeMoves(probed: Probed[], calls: Calls): FunctionTrial[] {
  const shaped = probed.flatMap((one) => shapeOf(one) ?? []).filter(({ facts }) => !suggestsOtherDirection(facts.name));
  const merging = shaped.filter(({ merges }) => merges);
  const callsOne = (caller: FunctionTrial) =>
    mayMove(caller) && merging.some((inner) => calls(caller, inner) && rankOf(caller) >= rankOf(inner));
  // A step may have a higher shape than the move that uses it, as `shift(board, direction)` has in `move_left(board)`.
  const isStep = (one: FunctionTrial) =>
    merging.some((outer) => calls(outer, one) && rankOf(outer) < rankOf(one) && outer.right > one.right);
  const isTurnOfFour = (one: FunctionTrial) =>
    one.isRightTurn &&
    merging.some((inner) => calls(one, inner) && inner.calling.shape === "four-functions" && seemsRight(inner));
  return shaped.filter(
    (one) => (one.merges || suggestsMove(one.facts.name) || callsOne(one)) && !isStep(one) && !isTurnOfFour(one),
  );
}

/** Among functions of one shape. A helper gives way to its caller, unless that is a whole turn: a move and a new tile. */
function outermost(candidates: FunctionTrial[], calls: Calls, { functions }: FileSurvey): FunctionTrial[] {
  const isTurn = (one: FunctionTrial) =>
    one.addsTile && candidates.some((inner) => calls(one, inner) && inner.right > 0);
  const moves = candidates.filter((one) => !isTurn(one));
  const outer = moves.filter((one) => !moves.some((caller) => calls(caller, one) && !calls(one, caller)));
  if (!outer.some(({ merges }) => merges)) return outer;
  // Ignore `compress()` when `move()` exists. But beside a `combine()` that only merges, it may be the other half.
  const isUsed = ({ facts }: FunctionTrial) => functions.some(({ uses }) => uses.includes(facts.name));
  const mayBeHalf = (one: FunctionTrial) => isUsed(one) && !outer.some(seemsRight);
  // One that fails or does nothing may be the move.
  return outer.filter((one) => one.merges || one.variety === 0 || mayBeHalf(one));
}

/** One that is named as a question or a test counts only if it makes a move of a higher shape than all others do. */
async function probeLikely(harness: Harness, survey: FileSurvey): Promise<Probed[]> {
  const usual = survey.functions.filter(({ name }) => !isNoMove(name));
  const likelyFirst = usual.toSorted((a, b) => Number(suggestsMove(b.name)) - Number(suggestsMove(a.name)));
  const doubtful = survey.functions.filter(({ name }) => isNoMove(name) && suggestsMove(name));
  const probed = await probe(harness, survey, [...likelyFirst, ...doubtful].slice(0, MAX_PROBED));
  const sure = probed.slice(0, usual.length);
  const highest = Math.max(...sure.flatMap((one) => shapeOf(one) ?? []).map((one) => (one.merges ? rankOf(one) : -1)));
  const isHigherMove = (trial?: FunctionTrial) => trial?.merges && !trial.returnsScalar && rankOf(trial) > highest;
  return [...sure, ...probed.slice(usual.length).filter((one) => isHigherMove(shapeOf(one)))];
}

export async function chooseAuto(harness: Harness, survey: FileSurvey): Promise<FunctionTrial | NoChoice> {
  const probed = await probeLikely(harness, survey);
  const reach = new Map(probed.map(({ facts }) => [facts, namesReachedFrom([facts.name], survey.functions)]));
  const calls: Calls = ({ facts }, callee) =>
    facts !== callee.facts && Boolean(reach.get(facts)?.has(callee.facts.name));

  const found = likeMoves(probed, calls);
  const exists = (name: string) => survey.functions.some((one) => one.name === name);
  const callable = found.filter(
    ({ calling }) => calling.shape !== "four-functions" || calling.names.filter(exists).length > 1,
  );
  const highest = Math.max(...callable.map(rankOf));
  const best = outermost(
    callable.filter((one) => rankOf(one) === highest),
    calls,
    survey,
  );

  // A right line must not stand in for a move of the board that we cannot call.
  const movesBoard = (one: Probed) =>
    one.hasForeignDirections ||
    (best.length > 0 && isMeantForBoard(one)) ||
    found.some((trial) => trial.facts === one.facts && trial.calling.shape !== "line") ||
    (takesBoard(one) && best.some((line) => calls(one, line)));
  const above = highest > 0 ? [] : probed.filter(movesBoard).map(({ facts }) => facts);

  const options = best.map(({ facts }) => facts);
  if (above.length > 0) return { unclear: hasNoShape(above, options), hasCandidates: true, cause: needsWrapper(above) };
  if (best.length > 1) return { unclear: severalCouldBe(options), hasCandidates: true, cause: needsOneMove(options) };
  const named = survey.functions.filter(({ name }) => suggestsMove(name));
  const cause = needsWrapper(named, survey.methods.map(({ name }) => name).filter(suggestsMove));
  return best[0] ?? { unclear: noneIsTheMove(survey), hasCandidates: false, cause };
}

// A function that fails the small calls may still be right, if we call it or read it wrongly. Then it gets no score.

const ASKS = /\b(input|raw_input|prompt|question|readline)\(|\bargv\[/;
const CONVERTS = /\b(?:int|parseInt|Number)\(([\w$]+)/;
const TARGETS = /^[\w$\s,=]*=(?!=)/;
const namesIn = (text = "") => text.match(/[\w$]+/g) ?? [];

/** The file's global names that get their values from the player. */
function askedGlobals(source: string, { constants, failures }: FileSurvey): string[] {
  const globals = new Set([...constants.map(([name]) => name), ...failures.flatMap(({ names }) => names)]);
  const asked = new Set<string>();
  for (const statement of source.split(/[\n;{]/)) {
    if (statement.trimStart().startsWith("global ")) for (const name of namesIn(statement)) globals.add(name);
    // The text may be asked for on one line, and made a number on another.
    if (ASKS.test(statement) || asked.has(CONVERTS.exec(statement)?.[1] ?? ""))
      for (const name of namesIn(TARGETS.exec(statement)?.[0])) asked.add(name);
  }
  return [...asked].filter((name) => globals.has(name));
}

function refusal(message: string, cure: string): NoChoice {
  const unclear = `${message} ${cure} To grade it as it is, use a --driver file.`;
  return { unclear, hasCandidates: true, cause: { code: "unclear-function", message, cure } };
}

export function doubtAbout(trial: FunctionTrial, survey: FileSurvey, source: string): NoChoice | undefined {
  if (seemsRight(trial)) return undefined;
  const what = firstFewOf([signatureOf(trial.facts)]);
  if (trial.isRightElsewhere)
    return refusal(
      `${what} gives two results that differ, in what it returns or in its argument, so it was not graded.`,
      "Let it return the tiles as they are after the move, and no other list.",
    );
  // Without its side, a function could not merge a whole board. So this one is simply wrong.
  if (trial.merges && trial.givesWholeBoards) return undefined;
  const { functions } = survey;
  const used = namesUsedBy(trial.calling, functions);
  const isFunction = (name: string) => functions.some((one) => one.name === name);
  const asked = askedGlobals(source, survey).filter((name) => used.has(name) && !isFunction(name));
  if (asked.length === 0) return undefined;
  return refusal(
    `${what} uses ${firstFewOf(asked)}, which the file asks its player for, so it was not graded.`,
    "Let it use only its parameters. The side is the length of the list that it is given.",
  );
}
