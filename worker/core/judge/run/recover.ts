// After a crash or a limit: runs the unanswered cases again in smaller groups, and finds a case that does it.
import { DIRECTIONS, range } from "../../puzzle/board.ts";
import type { CaseList } from "../case-list.ts";
import { type Answer, answersIn } from "./answers.ts";
import type { Fault, Run, Trials } from "./runner.ts";

/** It gives up after 40 crashes in a row that answer nothing, or 10 such limits, which cost more. */
const PATIENCE = 40;
const strainOf = ({ verdict }: Fault) => (verdict === "runtime-error" ? 1 : 4);

export interface Recovery {
  answers: (Answer | undefined)[];
  faults: Fault[];
  /** A case that stops the program all by itself. */
  culprit?: { index: number; fault: Fault; log: string };
}

/** Neighbours in this order differ in side and in direction, so a program that works anywhere soon shows it. */
function groupsOf(cases: CaseList, indices: number[]): number[][] {
  const sides = [...cases.sides].sort((a, b) => b - a);
  const groups = range(sides.length * DIRECTIONS.length).map((): number[] => []);
  for (const index of indices) {
    const { side, direction } = cases.packedAt(index);
    const place = sides.indexOf(side);
    groups[((direction + place) % DIRECTIONS.length) * sides.length + place].push(index);
  }
  return groups.filter((group) => group.length > 0);
}

function halvesOf(indices: number[]): number[][] {
  const half = Math.ceil(indices.length / 2);
  return [indices.slice(0, half), indices.slice(half)].filter((part) => part.length > 0);
}

export async function recover(cases: CaseList, first: Run & { fault: Fault }, trials: Trials): Promise<Recovery> {
  const recovery: Recovery = { answers: answersIn(first, cases), faults: [first.fault] };
  const unanswered = (indices: number[]) => indices.filter((index) => !recovery.answers[index]);
  const groups = groupsOf(cases, unanswered(range(cases.count)));
  // A run's first unanswered case is the suspect, unless buffered answers were lost with the program.
  const suspects: number[][] = [];

  for (let strain = 0; strain < PATIENCE || !recovery.culprit; ) {
    const wantsSingle = !recovery.culprit || strain >= PATIENCE / 2;
    const batch = wantsSingle ? (suspects.shift() ?? groups.shift()) : (groups.shift() ?? suspects.shift());
    if (!batch) break;
    const batchCases = cases.pick(batch);
    const run = await trials.rerun(batchCases, { isPatient: batch.length === 1 && !recovery.culprit });
    if (!run) break;
    for (const [at, answer] of answersIn(run, batchCases).entries()) recovery.answers[batch[at]] = answer;

    const { fault, log } = run;
    const left = unanswered(batch);
    strain = fault && left.length === batch.length ? strain + strainOf(fault) : 0;
    if (!fault || left.length === 0) continue;
    recovery.faults.push(fault);
    if (batch.length === 1) recovery.culprit ??= { index: batch[0], fault, log };
    else suspects.push(left.slice(0, 1));
    // Until a culprit is found, the hunt goes deep.
    groups.splice(recovery.culprit ? groups.length : 0, 0, ...halvesOf(left.slice(1)));
  }
  return recovery;
}
