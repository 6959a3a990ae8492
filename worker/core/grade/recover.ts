// After a crash or a limit: runs the unanswered cases again in smaller groups, and finds a case that does it.

import { DIRECTIONS, range } from "../puzzle/index.ts";
import { type Fault, verdictOf } from "../report/messages/index.ts";
import type { CaseList } from "../verify/index.ts";
import { type Answer, compareRun } from "./answers.ts";
import type { BudgetedRunner } from "./runner.ts";

/** It gives up after 40 crashes in a row that answer nothing, or 14 such limits, which cost more. */
const PATIENCE = 40;
const strainOf = (fault: Fault) => (verdictOf(fault) === "runtime-error" ? 1 : 3);

export interface Recovery {
  answers: (Answer | undefined)[];
  /** The first run's comes first. */
  faults: Fault[];
  allAnswered: boolean;
  /** A case that stops the program all by itself. */
  culprit?: { index: number; fault: Fault; log: string };
}

/** Cases of one side and direction. A suspect is the first that a run left unanswered, alone. */
interface Batch {
  indices: number[];
  isSuspect?: boolean;
}

function groupsOf(cases: CaseList, indices: number[]): Batch[] {
  const groups = range((Math.max(...cases.sides) + 1) * DIRECTIONS.length).map((): number[] => []);
  for (const index of indices) {
    const { side, direction } = cases.packedAt(index);
    groups[side * DIRECTIONS.length + direction].push(index);
  }
  return groups.filter((group) => group.length > 0).map((group) => ({ indices: group }));
}

function halvesOf(indices: number[]): number[][] {
  const half = Math.ceil(indices.length / 2);
  return [indices.slice(0, half), indices.slice(half)];
}

/** How often runs have answered something, by side and by direction, so that the budget goes where the program works. */
class Odds {
  private readonly cases: CaseList;
  private readonly tallies = new Map<string, { runs: number; fruitful: number }>();

  constructor(cases: CaseList) {
    this.cases = cases;
  }

  record(batch: Batch, isFruitful: boolean): void {
    for (const tally of this.talliesOf(batch)) {
      tally.runs++;
      tally.fruitful += Number(isFruitful);
    }
  }

  of(batch: Batch): number {
    return this.talliesOf(batch).reduce((odds, { runs, fruitful }) => (odds * fruitful) / runs, 1);
  }

  private talliesOf({ indices }: Batch) {
    const { side, direction } = this.cases.packedAt(indices[0]);
    return [`side ${side}`, `direction ${direction}`].map((key) => {
      const tally = this.tallies.get(key) ?? { runs: 2, fruitful: 1 };
      this.tallies.set(key, tally);
      return tally;
    });
  }
}

export async function recover(
  cases: CaseList,
  first: { answers: Recovery["answers"]; fault: Fault },
  runner: BudgetedRunner,
): Promise<Recovery> {
  const recovery: Recovery = { answers: first.answers, faults: [first.fault], allAnswered: false };
  if (first.fault.kind === "compile") return recovery;
  const unanswered = (indices: number[]) => indices.filter((index) => !recovery.answers[index]);
  const waiting = groupsOf(cases, unanswered(range(cases.count)));
  const odds = new Odds(cases);

  for (let strain = 0; waiting.length > 0 && (strain < PATIENCE || !recovery.culprit); ) {
    // Suspects wait, unless a culprit is wanted, or all else fails: buffered answers may have been lost with the program.
    const wantsSuspect = !recovery.culprit || strain >= 0.75 * PATIENCE;
    const hopes = waiting.map((one) => odds.of(one) + Number(Boolean(one.isSuspect) === wantsSuspect));
    const [batch] = waiting.splice(hopes.indexOf(Math.max(...hopes)), 1);
    const { indices } = batch;
    const batchCases = cases.pick(indices);
    const run = await runner.rerun(batchCases);
    if (!run) break;
    for (const [at, answer] of compareRun(run, batchCases).answers().entries()) recovery.answers[indices[at]] = answer;

    const { fault, log } = run;
    const [suspect, ...rest] = unanswered(indices);
    const isFruitful = !fault || indices.some((index) => recovery.answers[index]);
    odds.record(batch, isFruitful);
    strain = isFruitful ? 0 : strain + strainOf(fault);
    if (!fault || suspect === undefined) continue;
    recovery.faults.push(fault);
    if (indices.length === 1) recovery.culprit ??= { index: suspect, fault, log };
    else waiting.push({ indices: [suspect], isSuspect: true });
    for (const part of isFruitful ? [rest] : halvesOf(rest)) if (part.length > 0) waiting.push({ indices: part });
  }
  return { ...recovery, allAnswered: recovery.answers.every(Boolean) };
}
