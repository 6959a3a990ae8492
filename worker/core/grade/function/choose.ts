// Which function is the move. Where that is unclear, it says why, and never guesses.
import { causeOf } from "../../report/messages/index.ts";
import { narrow } from "../submission/project.ts";
import type { LoadedFile } from "./evidence.ts";
import { isNoMove, kindOfParameter, suggestsMove, suggestsOtherDirection, suggestsTurning } from "./names.ts";
import type { FileSurvey, FunctionFacts } from "./protocol.ts";
import { type FunctionTrial, type Probed, probe, rankOf, seemsRight, shapeOf } from "./trial.ts";
import { cannotCall, firstFewOf, type NoChoice, noneIsTheMove, noSuchFunction, signatureOf } from "./words.ts";

const MAX_PROBED = 60;

export interface Choice {
  trial: FunctionTrial;
  /** The functions of a lower shape that merge tiles. */
  helpers: FunctionFacts[];
}

export async function chooseByName({ harness, survey }: LoadedFile, name: string): Promise<Choice | NoChoice> {
  const facts = survey.functions.find((one) => one.name === name);
  if (!facts) return noSuchFunction(name, survey);
  const trial = shapeOf((await probe(harness, survey, [facts]))[0]);
  const isAlone = trial?.calling.shape === "four-functions" && trial.calling.names.length === 1;
  if (trial && !isAlone) return { trial, helpers: [] };
  return { unclear: causeOf("needs-function", { name, why: cannotCall([facts]) }), sign: "candidates" };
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
async function probeLikely({ harness, survey }: LoadedFile): Promise<Probed[]> {
  const usual = survey.functions.filter(({ name }) => !isNoMove(name));
  const likelyFirst = usual.toSorted((a, b) => Number(suggestsMove(b.name)) - Number(suggestsMove(a.name)));
  const doubtful = survey.functions.filter(({ name }) => isNoMove(name) && suggestsMove(name));
  const probed = await probe(harness, survey, [...likelyFirst, ...doubtful].slice(0, MAX_PROBED));
  const sure = probed.slice(0, usual.length);
  const highest = Math.max(...sure.flatMap((one) => shapeOf(one) ?? []).map((one) => (one.merges ? rankOf(one) : -1)));
  const isHigherMove = (trial?: FunctionTrial) => trial?.merges && !trial.returnsScalar && rankOf(trial) > highest;
  return [...sure, ...probed.slice(usual.length).filter((one) => isHigherMove(shapeOf(one)))];
}

export async function chooseAuto(file: LoadedFile): Promise<Choice | NoChoice> {
  const { survey, usage } = file;
  const probed = await probeLikely(file);
  const reach = new Map(probed.map(({ facts }) => [facts, usage.usedBy([facts.name])]));
  const calls: Calls = ({ facts }, callee) =>
    facts !== callee.facts && Boolean(reach.get(facts)?.has(callee.facts.name));

  const found = likeMoves(probed, calls);
  const exists = (name: string) => survey.functions.some((one) => one.name === name);
  const callable = found.filter(
    ({ calling }) => calling.shape !== "four-functions" || calling.names.filter(exists).length > 1,
  );
  const highest = Math.max(...callable.map(rankOf));
  const tied = outermost(
    callable.filter((one) => rankOf(one) === highest),
    calls,
    survey,
  );
  // One function may have two names, and what a wrapper keeps to itself is no rival of what the file gives out.
  const distinct = tied.filter((one) => one === tied.find(({ facts }) => facts.firstName === one.facts.firstName));
  const best = narrow(distinct, [({ facts }) => !facts.isInner]);

  // A right line must not stand in for a move of the board that we cannot call.
  const movesBoard = (one: Probed) =>
    one.hasForeignDirections ||
    (best.length > 0 && isMeantForBoard(one)) ||
    found.some((trial) => trial.facts === one.facts && trial.calling.shape !== "line") ||
    (takesBoard(one) && best.some((line) => calls(one, line)));
  const above = highest > 0 ? [] : probed.filter(movesBoard).map(({ facts }) => facts);

  // A name is offered only if it leads to a score that we would stand by.
  const offers = best.filter(({ right }) => right > 0).map(({ facts }) => facts);
  if (above.length > 0)
    return { unclear: causeOf("needs-wrapper", { why: cannotCall(above) }), offers, sign: "candidates" };
  if (best.length === 0) return noneIsTheMove(survey);
  if (best.length > 1) {
    const options = firstFewOf(
      best.map(({ facts }) => signatureOf(facts)),
      "or",
    );
    return {
      unclear: causeOf(offers.length > 0 ? "several-moves" : "several-steps", { options }),
      offers,
      sign: "candidates",
    };
  }
  const helpers = found.filter((one) => one.merges && rankOf(one) < highest).map(({ facts }) => facts);
  return { trial: best[0], helpers };
}
