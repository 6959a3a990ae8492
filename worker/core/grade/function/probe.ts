// A few small calls, which show what a function does and how it wants to be called.
import { type Calling, requestFor } from "./calling.ts";
import { callingsOf, countQuoted, foreignCallingsOf } from "./callings.ts";
import type { Harness } from "./harness.ts";
import type { FunctionFacts, Survey } from "./protocol.ts";
import { probesFor, type Trial, trialOf } from "./trial.ts";

/** Compared from the left. A wrong word can fall into an `else` and so make one board; then the file's words say more. */
function fitOf({ calling, merges, variety, right, errors }: Trial, source: string): number[] {
  if (calling.shape !== "board-and-direction") return [Number(merges), right, -errors];
  return [variety > 1 ? variety : 0, countQuoted(calling.directions, source), right, Number(merges), -errors];
}

function bestOf(trials: Trial[], source: string): Trial {
  const fits = new Map(trials.map((trial) => [trial, fitOf(trial, source)]));
  const compare = (a: number[] = [], b: number[] = []) => b.map((value, at) => value - a[at]).find(Boolean) ?? 0;
  return trials.toSorted((a, b) => compare(fits.get(a), fits.get(b)))[0];
}

export interface Probed {
  facts: FunctionFacts;
  /** For each shape that its parameters allow, the way of calling that suits it best. */
  trials: Trial[];
  /** It answers to numbers or to words of its own, which have no fixed meaning. */
  hasForeignDirections: boolean;
}

/** A function that makes blanks of its own kind, such as None, is given those, if it then makes no other kind. */
export async function probe(harness: Harness, survey: Survey, functions: FunctionFacts[]): Promise<Probed[]> {
  const blankOf = ({ trials }: Probed) => trials.find(({ merges, ownBlank }) => merges && ownBlank)?.ownBlank;
  const probed = await probeWith(harness, survey, functions);
  const blank = probed.map(blankOf).find(Boolean);
  if (!blank) return probed;
  const suits = ({ trials }: Probed) => trials.some(({ merges, hasOtherCells }) => merges && !hasOtherCells);
  const again = await probeWith(harness, survey, functions, blank);
  return probed.map((one, at) => (blankOf(one) && suits(again[at]) ? again[at] : one));
}

async function probeWith(
  harness: Harness,
  survey: Survey,
  functions: FunctionFacts[],
  blank?: string,
): Promise<Probed[]> {
  const { source } = harness.code;
  const plans = functions.map((facts) => {
    const callings = callingsOf(facts, survey, source).map((calling) => ({ ...calling, blank }));
    return { facts, callings, foreign: foreignCallingsOf(facts, callings[0]) };
  });
  const all = plans.flatMap(({ callings, foreign }) => [...callings, ...foreign]);
  const replies = await harness.probe(
    all.flatMap((calling) => probesFor(calling).map((one) => requestFor(calling, one))),
  );

  return plans.map(({ facts, callings, foreign }) => {
    const take = (calling: Calling) => trialOf(facts, calling, replies.splice(0, probesFor(calling).length));
    const [tried, others] = [callings.map(take), foreign.map(take)];
    const shapes = [...new Set(callings.map(({ shape }) => shape))];
    const trials = shapes.map((shape) =>
      bestOf(
        tried.filter(({ calling }) => calling.shape === shape),
        source,
      ),
    );
    const isSteered = ({ variety }: Trial) => variety > 1;
    return { facts, trials, hasForeignDirections: others.some(isSteered) && !tried.some(isSteered) };
  });
}
