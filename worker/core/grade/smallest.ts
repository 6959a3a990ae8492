// Runs a program on smaller and smaller boards, to find the smallest case and the smallest line that it really fails.

import {
  boardsOfSmallLines,
  boardWith,
  bySize,
  compareLines,
  describeLine,
  inWords,
  isWrong,
  MISTAKES,
  type Mistake,
  type SeenLine,
  showsMistake,
  smallerLine,
  smallerThan,
  textbookLines,
  unturn,
} from "../explain/index.ts";
import { type Case, DIRECTIONS, type Direction, isIssue, parseCase } from "../puzzle/index.ts";
import type { NamedMistake, Report } from "../report/index.ts";
import { note } from "../report/messages/index.ts";
import { type CaseList, withNotes } from "../verify/index.ts";
import { type Answer, type Attempt, attemptAt, exampleOf, Prober } from "./answers.ts";
import type { BudgetedRunner } from "./runner.ts";

const MAX_ROUNDS = 12;
/** Several failures are shrunk side by side, since any one may get stuck. */
const BEAM = 4;
/** Of a great many failures, only this many are weighed. */
const MAX_STARTS = 500;

const smallestFailing = (attempts: Attempt[]) =>
  attempts
    .filter(({ isRight }) => !isRight)
    .sort((a, b) => bySize(a.one, b.one))
    .slice(0, BEAM);

/** The smallest wrong lines, each on a board of its own. */
const smallestLinesAlone = (seen: SeenLine[]): Case[] =>
  seen
    .filter((line) => isWrong(line) && line.before.some(Boolean))
    .sort((a, b) => compareLines(a.before, b.before))
    .slice(0, BEAM)
    .map(({ board: { direction }, before }) => unturn({ direction, before: boardWith([before], before.length) }));

/** Shrinking alone can stop at a case that is not the smallest, so every small line is tried first. */
async function shrink(failures: Attempt[], directions: Case["direction"][], prober: Prober): Promise<Attempt[]> {
  const all = [...failures, ...(await prober.run(directions.flatMap(boardsOfSmallLines)))];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const beam = smallestFailing(all).map(({ one }) => one);
    const smaller = [...smallestLinesAlone(prober.seen), ...beam.flatMap(smallerThan)];
    const fresh = prober.untried(smaller).filter((one) => bySize(one, beam[beam.length - 1]) < 0);
    if (fresh.length === 0) break;
    all.push(...(await prober.run(fresh)));
  }
  return all.filter(({ isRight }) => !isRight);
}

/** Checks a report's names against the program, and adds the smallest case and line that it was seen to fail. */
export async function withSmallestFailure(
  report: Report,
  { cases, answers }: { cases: CaseList; answers: (Answer | undefined)[] },
  runner: BudgetedRunner,
): Promise<Report> {
  const missingFails = report.verdict === "wrong-answer" && answers.some(Boolean);
  const failed = answers.flatMap((answer, index) => ((answer ? !answer.isRight : missingFails) ? index : []));
  const starts = failed.slice(0, MAX_STARTS).map((index) => attemptAt(cases, index, answers[index]));
  if (starts.length === 0) return report;

  const prober = new Prober(runner, missingFails);
  const textbook = await checkByTextbook(report.mistakes, prober);
  const directions = DIRECTIONS.filter((direction) => starts.some(({ one }) => one.direction === direction));
  const failures = await shrink([...starts, ...textbook.failures], directions, prober);
  const [smallest] = smallestFailing(failures);
  const [alone = smallest] = await prober.run([smallest.one]);

  if (alone.isRight && !smallest.board)
    return withNotes({ ...report, mistakes: textbook.mistakes }, [note("skips-cases")]);
  if (alone.isRight) {
    const smallestFailure = exampleOf(smallestFailing(starts)[0]);
    return withNotes({ ...report, mistakes: textbook.mistakes, smallestFailure }, [note("depends-on-other-cases")]);
  }
  const line = alone.board?.lines.filter(isWrong).reduce<SeenLine | undefined>(smallerLine, undefined);
  return {
    ...report,
    mistakes: textbook.mistakes.map((named, _, all) => withSeenExample(named, all, failures)),
    smallestFailure: exampleOf(alone),
    smallestLine: line ? describeLine(line, prober.seen) : report.smallestLine,
  };
}

// Before a program is told that it makes a mistake, it is run on that mistake's textbook lines.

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

/** The smallest of these attempts that shows a mistake, as its example. */
function withSeenExample(named: NamedMistake, all: NamedMistake[], attempts: Attempt[]): NamedMistake {
  const current = parseCase(named.example.input);
  const better = attempts.filter(({ one }) => !named.example.observed || isIssue(current) || bySize(one, current) < 0);
  const [smallest] = showing(named, all, better).sort((a, b) => bySize(a.one, b.one));
  return smallest ? { ...named, example: exampleOf(smallest) } : named;
}

function showing(named: NamedMistake, all: NamedMistake[], attempts: Attempt[]): Attempt[] {
  const [mistake] = mistakeOf(named);
  const others = all.filter((other) => other !== named).flatMap(mistakeOf);
  return attempts.filter(
    ({ board }) => board && named.scope.directions.includes(board.direction) && showsMistake(board, mistake, others),
  );
}

/** Tries the scope's smallest side. A direction may need longer lines, so the largest side is its second chance. */
async function runTextbook(named: NamedMistake, all: NamedMistake[], prober: Prober) {
  const [mistake] = mistakeOf(named);
  const [smallest = 0, ...larger] = named.scope.sides.filter((side) => textbookLines(mistake, side).length > 0);
  const attempts = await prober.runAll([
    ...predictedCases(named),
    ...textbookCases(mistake, smallest, named.scope.directions),
  ]);
  const unshownDirections = () => {
    const answered = directionsIn(attempts.filter(({ board }) => board));
    const shown = directionsIn(showing(named, all, attempts));
    return [...answered].filter((direction) => !shown.has(direction));
  };
  const unshown = unshownDirections();
  if (unshown.length === 0) return { attempts, isShown: true };
  attempts.push(...(await prober.runAll(larger.slice(-1).flatMap((side) => textbookCases(mistake, side, unshown)))));
  return { attempts, isShown: unshownDirections().length === 0 };
}

/**
 * Before a program is told that it makes a mistake, it is run on that mistake's textbook lines. A name is dropped if
 * they do not fail in its way, in some direction that it claims. One that shows only sometimes claims no more.
 */
async function checkByTextbook(all: NamedMistake[], prober: Prober) {
  const kept: NamedMistake[] = [];
  const failures: Attempt[] = [];
  for (const named of all) {
    const { attempts, isShown } = await runTextbook(named, all, prober);
    failures.push(...attempts.filter(({ isRight }) => !isRight));
    if (isShown || named.limits?.includes("sometimes")) kept.push(withSeenExample(named, all, attempts));
  }
  return { mistakes: kept.length < all.length ? inWords(kept) : kept, failures };
}

const directionsIn = (attempts: Attempt[]) => new Set(attempts.map(({ one }) => one.direction));
