import type { Note } from "../puzzle/index.ts";
import type { Verdict } from "../report/messages/index.ts";
import type { CaseList } from "../verify/index.ts";

/** Why a run did not end well. */
export interface Fault {
  verdict: Exclude<Verdict, "accepted" | "presentation-error" | "wrong-answer">;
  /** Completes "The program …". */
  what: string;
}

export interface Run {
  output: Uint8Array;
  /** The end of stderr, or the compiler's message. */
  log: string;
  /** In the budget's unit. */
  cost: number;
  fault?: Fault;
  /** What may explain a failure. */
  notes?: Note[];
}

/** In milliseconds for a process, and in fuel for the sandbox. */
export interface Budget {
  /** The time limit. */
  run: number;
  /** For all runs together. */
  total: number;
  /** No run is cut shorter than this. */
  least: number;
}

/** What a runner may know beside the output. It helps to name a fault that is not logic, and never changes a score. */
export interface Hints {
  source?: string;
  /** The files that the program has written so far, each with the start of its text. */
  filesWritten?(): { name: string; start: string }[];
}

/** Runs one program, and knows nothing of the puzzle. */
export interface Runner {
  budget: Budget;
  hints?: Hints;
  run(input: string, allowance: number): Promise<Run> | Run;
}

/** Crashes are cheap, so it is this count that ends their reruns, alike on every runner. */
const MAX_RUNS = 120;

/** A program's runs, kept within its budget. */
export class BudgetedRunner {
  private readonly runner: Runner;
  private runs = 0;
  private spent = 0;
  private hasTimedOut = false;
  private slowestFinish: number | undefined;

  constructor(runner: Runner) {
    this.runner = runner;
  }

  async run(cases: CaseList, allowance = this.runner.budget.run): Promise<Run> {
    const run = await this.runner.run(cases.text, allowance);
    this.runs++;
    this.spent += run.cost;
    if (run.fault?.verdict === "time-limit") this.hasTimedOut = true;
    else if (!run.fault) this.slowestFinish = Math.max(this.slowestFinish ?? 0, run.cost);
    return run;
  }

  /** Undefined once the budget is spent. After one time-out, no rerun waits out the whole limit. */
  async rerun(cases: CaseList): Promise<Run | undefined> {
    const { run, total, least } = this.runner.budget;
    const enough =
      this.slowestFinish === undefined ? Math.max(4 * least, run / 5) : Math.max(least, 3 * this.slowestFinish);
    const fair = this.hasTimedOut ? Math.min(run, enough) : run;
    const left = total - this.spent;
    if (this.runs >= MAX_RUNS || left < least) return undefined;
    const result = await this.run(cases, Math.min(fair, left));
    return left < fair && result.fault?.verdict === "time-limit" ? undefined : result;
  }
}
