// Before a program is told that it makes a mistake, it is run on that mistake's textbook lines.

import {
  boardWith,
  bySize,
  inWords,
  MISTAKES,
  type Mistake,
  showsMistake,
  textbookLines,
  unturn,
} from "../explain/index.ts";
import { type Case, type Direction, isIssue, parseCase } from "../puzzle/index.ts";
import type { NamedMistake } from "../report/index.ts";
import { exampleOf, type Outcome, type Prober } from "./probe.ts";

const mistakeOf = ({ id }: NamedMistake): Mistake[] => MISTAKES.filter((mistake) => mistake.id === id);

/** Each lies first and last in a board, as a fault may keep to an edge. */
function textbookCases(mistake: Mistake, side: number, directions: Direction[]): Case[] {
  return textbookLines(mistake, side)
    .flatMap((lines) => [0, side - lines.length].map((first) => boardWith(lines, side, first)))
    .flatMap((before) => directions.map((direction) => unturn({ direction, before })));
}

function predictedCases({ example }: NamedMistake): Case[] {
  const predicted = parseCase(example.input);
  return example.observed || isIssue(predicted) ? [] : [predicted];
}

/** The smallest of these outcomes that shows a mistake, as its example. */
export function withSeenExample(named: NamedMistake, all: NamedMistake[], outcomes: Outcome[]): NamedMistake {
  const current = parseCase(named.example.input);
  const better = outcomes.filter(({ one }) => !named.example.observed || isIssue(current) || bySize(one, current) < 0);
  const [smallest] = showing(named, all, better).sort((a, b) => bySize(a.one, b.one));
  return smallest ? { ...named, example: exampleOf(smallest) } : named;
}

function showing(named: NamedMistake, all: NamedMistake[], outcomes: Outcome[]): Outcome[] {
  const [mistake] = mistakeOf(named);
  const others = all.filter((other) => other !== named).flatMap(mistakeOf);
  return outcomes.filter(
    ({ board }) => board && named.scope.directions.includes(board.direction) && showsMistake(board, mistake, others),
  );
}

/** Tries the scope's smallest side. A direction may need longer lines, so the largest side is its second chance. */
async function runTextbook(named: NamedMistake, all: NamedMistake[], prober: Prober) {
  const [mistake] = mistakeOf(named);
  const [smallest = 0, ...larger] = named.scope.sides.filter((side) => textbookLines(mistake, side).length > 0);
  const outcomes = await prober.runAll([
    ...predictedCases(named),
    ...textbookCases(mistake, smallest, named.scope.directions),
  ]);
  const unshownDirections = () => {
    const [answered, shown] = [outcomes.filter(({ board }) => board), showing(named, all, outcomes)].map(directionsIn);
    return [...answered].filter((direction) => !shown.has(direction));
  };
  const unshown = unshownDirections();
  if (unshown.length === 0) return { outcomes, isShown: true };
  outcomes.push(...(await prober.runAll(larger.slice(-1).flatMap((side) => textbookCases(mistake, side, unshown)))));
  return { outcomes, isShown: unshownDirections().length === 0 };
}

/** Drops each name whose textbook lines do not fail in its way, in some direction that it claims. */
export async function checkByTextbook(all: NamedMistake[], prober: Prober) {
  const kept: NamedMistake[] = [];
  const failures: Outcome[] = [];
  for (const named of all) {
    const { outcomes, isShown } = await runTextbook(named, all, prober);
    failures.push(...outcomes.filter(({ isRight }) => !isRight));
    if (isShown) kept.push(withSeenExample(named, all, outcomes));
  }
  return { mistakes: kept.length < all.length ? inWords(kept) : kept, failures };
}

const directionsIn = (outcomes: Outcome[]) => new Set(outcomes.map(({ one }) => one.direction));
