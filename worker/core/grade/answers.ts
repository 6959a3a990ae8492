// What a program answered: in one run, and in the further runs that probe it.

import { type SeenBoard, type SeenLine, seenBoard } from "../explain/index.ts";
import { type Case, cut, MAX_TEXT_LENGTH, makeBoard, makeCase, range, slide } from "../puzzle/index.ts";
import type { Example } from "../report/index.ts";
import { verdictOf } from "../report/messages/index.ts";
import {
  CaseList,
  Comparison,
  computedKey,
  hashBoard,
  type PrintedValue,
  parseRows,
  sumOfValue,
  textOfBoard,
  withRightStart,
} from "../verify/index.ts";
import type { BudgetedRunner, Run } from "./runner.ts";

export interface Answer {
  isRight: boolean;
  /** One line; canonical if it is a board. */
  text: string;
}

/** A run held against the right answers. Its output is read once, whatever is then asked of it. */
export function compareRun(run: Run, cases: CaseList, { strict }: { strict?: boolean } = {}) {
  const { output, fault, isTranscript } = run;
  // A flood fills every place with something, so only its start is read.
  const isFlood = verdictOf(fault) === "output-limit";
  const printed = withRightStart(isFlood ? output.subarray(0, 4 * cases.text.length) : output, cases);
  const others = new Map<number, Answer>();
  const comparison = new Comparison(computedKey(cases), printed, {
    strict,
    isTranscript,
    onRow({ status, target, candidate }, lines) {
      if (!target || !candidate || status === "right") return;
      const isUnended = fault !== undefined && candidate.end === printed.bytes.length;
      const isCutOff = isUnended && (status === "malformed" || target.index < cases.count - 1);
      const { value } = candidate;
      // A case with no answer is run again. So a board that could have been right counts, or guessing would pay.
      const isGuess = status !== "malformed" && sumOfValue(value) === sumOfValue(target.value);
      if ((isCutOff || isFlood) && !isGuess) return;
      const text = value.kind === "board" ? textOfBoard(value) : cut(lines.textOf(candidate), MAX_TEXT_LENGTH / 2);
      others.set(target.index, { isRight: false, text });
    },
  });
  const answerAt = (index: number): Answer | undefined =>
    comparison.isPassed[index] ? { isRight: true, text: makeBoard(slide(cases.at(index)).grid) } : others.get(index);
  return {
    comparison,
    /** By case. */
    answers: () => range(cases.count).map(answerAt),
    /** A failing exit status stops nothing if it comes after the last answer, as from C's `void main`. */
    isComplete: () => verdictOf(fault) === "runtime-error" && comparison.passed + others.size === cases.count,
  };
}

// Runs a program on cases of our choosing, and remembers what it did with each line.

/** No more than `standard` has, so that a program with a fixed-size array copes. */
const CASES_A_RUN = 200;

/** What the program printed for one case. With no answer, the text is empty and there is no board. */
export interface Attempt extends Answer {
  one: Case;
  board?: SeenBoard;
}

function answerIn(text: string): PrintedValue {
  const rows = parseRows(text);
  const isBoard = rows.every((row) => row.length === rows.length && !row.includes(Number.NaN));
  return isBoard ? hashBoard(rows.length, rows.flat()) : { kind: "misshapen", readRows: () => rows };
}

export function attemptAt(cases: CaseList, index: number, answer?: Answer): Attempt {
  const board = answer && seenBoard(cases.packedAt(index), answerIn(answer.text));
  return { one: cases.at(index), isRight: false, text: "", ...answer, board };
}

export const exampleOf = ({ one, text }: Attempt): Example => ({
  input: makeCase(one),
  expected: makeBoard(slide(one).grid),
  actual: text,
  observed: true,
});

export class Prober {
  readonly seen: SeenLine[] = [];
  private readonly tried = new Set<string>();
  private readonly runner: BudgetedRunner;
  /** Whether a case that gets no answer from a run that ends well has failed. */
  private readonly missingFails: boolean;

  constructor(runner: BudgetedRunner, missingFails: boolean) {
    this.runner = runner;
    this.missingFails = missingFails;
  }

  untried(cases: Case[]): Case[] {
    return cases.filter((one) => !this.tried.has(makeCase(one)));
  }

  /** Takes as many runs as these cases need. */
  async runAll(cases: Case[]): Promise<Attempt[]> {
    const attempts: Attempt[] = [];
    for (let at = 0; at < cases.length; at += CASES_A_RUN) attempts.push(...(await this.run(cases.slice(at))));
    return attempts;
  }

  /** Runs as many of these cases as fit one run. Empty once the budget is spent. */
  async run(wanted: Case[]): Promise<Attempt[]> {
    const batch = [...new Map(wanted.map((one) => [makeCase(one), one])).values()].slice(0, CASES_A_RUN);
    if (batch.length === 0) return [];
    const cases = CaseList.of(batch);
    const run = await this.runner.rerun(cases);
    const answers = run ? compareRun(run, cases).answers() : [];
    // What follows a case that stopped the program was never reached, and may be tried again.
    const reached = run?.fault && answers.includes(undefined) ? answers.indexOf(undefined) + 1 : batch.length;
    for (const one of batch.slice(0, reached)) this.tried.add(makeCase(one));

    const attempts = answers.flatMap((answer, index) =>
      answer || (this.missingFails && !run?.fault) ? attemptAt(cases, index, answer) : [],
    );
    for (const { board } of attempts) this.seen.push(...(board?.lines ?? []));
    return attempts;
  }
}
