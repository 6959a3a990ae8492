// Runs a program on cases of our choosing, and remembers what it did with each line.

import { type SeenBoard, type SeenLine, seenBoard } from "../explain/index.ts";
import { type Case, makeBoard, makeCase, slide } from "../puzzle/index.ts";
import type { Example } from "../report/index.ts";
import { CaseList, hashBoard, type PrintedValue, parseRows } from "../verify/index.ts";
import { type Answer, answersIn } from "./answers.ts";
import type { BudgetedRunner } from "./runner.ts";

/** No more than `standard` has, so that a program with a fixed-size array copes. */
const CASES_A_RUN = 200;

/** What the program printed for one case. With no answer, the text is empty and there is no board. */
export interface Outcome extends Answer {
  one: Case;
  board?: SeenBoard;
}

function answerIn(text: string): PrintedValue {
  const rows = parseRows(text);
  const isBoard = rows.every((row) => row.length === rows.length && !row.includes(Number.NaN));
  return isBoard ? hashBoard(rows.length, rows.flat()) : { kind: "misshapen", readRows: () => rows };
}

export function outcomeAt(cases: CaseList, index: number, answer?: Answer): Outcome {
  const board = answer && seenBoard(cases.packedAt(index), answerIn(answer.text));
  return { one: cases.at(index), isRight: false, text: "", ...answer, board };
}

export const exampleOf = ({ one, text }: Outcome): Example => ({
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
  async runAll(cases: Case[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (let at = 0; at < cases.length; at += CASES_A_RUN) outcomes.push(...(await this.run(cases.slice(at))));
    return outcomes;
  }

  /** Runs as many of these cases as fit one run. Empty once the budget is spent. */
  async run(wanted: Case[]): Promise<Outcome[]> {
    const batch = [...new Map(wanted.map((one) => [makeCase(one), one])).values()].slice(0, CASES_A_RUN);
    if (batch.length === 0) return [];
    const cases = CaseList.of(batch);
    const run = await this.runner.rerun(cases);
    const answers = run ? answersIn(run, cases) : [];
    // What follows a case that stopped the program was never reached, and may be tried again.
    const reached = run?.fault && answers.includes(undefined) ? answers.indexOf(undefined) + 1 : batch.length;
    for (const one of batch.slice(0, reached)) this.tried.add(makeCase(one));

    const outcomes = answers.flatMap((answer, index) =>
      answer || (this.missingFails && !run?.fault) ? outcomeAt(cases, index, answer) : [],
    );
    for (const { board } of outcomes) this.seen.push(...(board?.lines ?? []));
    return outcomes;
  }
}
