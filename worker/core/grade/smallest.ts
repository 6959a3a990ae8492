// Runs a program on smaller and smaller boards, to find the smallest case and the smallest line that it really fails.

import {
  boardsOfSmallLines,
  boardWith,
  bySize,
  compareLines,
  describeLine,
  isWrong,
  type SeenLine,
  smallerLine,
  smallerThan,
  unturn,
} from "../explain/index.ts";
import { type Case, DIRECTIONS, type Note } from "../puzzle/index.ts";
import type { Report } from "../report/index.ts";
import { type CaseList, withNotes } from "../verify/index.ts";
import type { Answer } from "./answers.ts";
import { exampleOf, type Outcome, outcomeAt, Prober } from "./probe.ts";
import type { BudgetedRunner } from "./runner.ts";
import { checkByTextbook, withSeenExample } from "./textbook-check.ts";

const MAX_ROUNDS = 12;
/** Several failures are shrunk side by side, since any one may get stuck. */
const BEAM = 4;
/** Of a great many failures, only this many are weighed. */
const MAX_STARTS = 500;

const STATE_LEAKS: Note = {
  code: "depends-on-other-cases",
  message:
    "The smallest failing case passes when it is run alone. Something is left over from the case before, such as a list that is never cleared, or the output is random.",
};

const STOPS_EARLY: Note = {
  code: "skips-cases",
  message:
    "A case with no answer is answered when it is run alone. The input has many cases, one a line: read them all.",
};

const smallestFailing = (outcomes: Outcome[]) =>
  outcomes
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
async function shrink(failures: Outcome[], directions: Case["direction"][], prober: Prober): Promise<Outcome[]> {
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
  const starts = failed.slice(0, MAX_STARTS).map((index) => outcomeAt(cases, index, answers[index]));
  if (starts.length === 0) return report;

  const prober = new Prober(runner, missingFails);
  const textbook = await checkByTextbook(report.mistakes, prober);
  const directions = DIRECTIONS.filter((direction) => starts.some(({ one }) => one.direction === direction));
  const failures = await shrink([...starts, ...textbook.failures], directions, prober);
  const [smallest] = smallestFailing(failures);
  const [alone = smallest] = await prober.run([smallest.one]);

  if (alone.isRight && !smallest.board) return withNotes({ ...report, mistakes: textbook.mistakes }, [STOPS_EARLY]);
  if (alone.isRight) {
    const smallestFailure = exampleOf(smallestFailing(starts)[0]);
    return withNotes({ ...report, mistakes: textbook.mistakes, smallestFailure }, [STATE_LEAKS]);
  }
  const line = alone.board?.lines.filter(isWrong).reduce<SeenLine | undefined>(smallerLine, undefined);
  return {
    ...report,
    mistakes: textbook.mistakes.map((named, _, all) => withSeenExample(named, all, failures)),
    smallestFailure: exampleOf(alone),
    smallestLine: line ? describeLine(line, prober.seen) : report.smallestLine,
  };
}
