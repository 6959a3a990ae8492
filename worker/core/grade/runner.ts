// What a host gives the grader: a way to run one program on any input, within limits.
import { count, cut, type Note } from "../puzzle/index.ts";
import { type Fault, verdictOf } from "../report/messages/index.ts";
import type { CaseList } from "../verify/index.ts";

export interface Run {
  output: Uint8Array;
  /** The end of stderr, or the compiler's message. */
  log: string;
  /** In the budget's unit. */
  cost: number;
  fault?: Fault;
  /** What may explain a failure. */
  notes?: Note[];
  /** We wrote the output, from a function's results. */
  isTranscript?: boolean;
}

export type FailedRun = Run & { fault: Fault };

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
  private readonly budget: Budget;
  private runs = 0;
  private spent = 0;
  private hasTimedOut = false;
  private slowestFinish: number | undefined;

  constructor(runner: Runner, budget = runner.budget) {
    this.runner = runner;
    this.budget = budget;
  }

  async run(cases: CaseList, allowance = this.budget.run): Promise<Run> {
    const run = await this.runner.run(cases.text, allowance);
    this.runs++;
    this.spent += run.cost;
    if (verdictOf(run.fault) === "time-limit") this.hasTimedOut = true;
    else if (!run.fault) this.slowestFinish = Math.max(this.slowestFinish ?? 0, run.cost);
    return run;
  }

  /** Undefined once the budget is spent. After one time-out, no rerun waits out the whole limit. */
  async rerun(cases: CaseList): Promise<Run | undefined> {
    const { run, total, least } = this.budget;
    const enough =
      this.slowestFinish === undefined ? Math.max(4 * least, run / 5) : Math.max(least, 3 * this.slowestFinish);
    const fair = this.hasTimedOut ? Math.min(run, enough) : run;
    const left = total - this.spent;
    if (this.runs >= MAX_RUNS || left < least) return undefined;
    const result = await this.run(cases, Math.min(fair, left));
    return left < fair && verdictOf(result.fault) === "time-limit" ? undefined : result;
  }
}

// The limits of a program that is timed by the clock: a process, or Python in the browser.

/** In seconds. This and the next two are for a process, or for Python in the browser. */
export const DEFAULT_TIME_LIMIT = 5;
export const RUN_LIMITS = { memoryBytes: 512 * 2 ** 20, outputBytes: 16 * 2 ** 20 };

export const budgetOf = (timeLimit = DEFAULT_TIME_LIMIT): Budget => ({
  run: 1000 * timeLimit,
  total: 1000 * (3 * timeLimit + 15),
  least: 250,
});

const MAX_LOG_LENGTH = 2000;

/** A compiler's first complaint is the useful one. */
export const startOfLog = (log: string): string => cut(log.replaceAll("\r\n", "\n").trimEnd(), MAX_LOG_LENGTH);

/** A program's last words are. A line that repeats, as in the trace of a stack overflow, is kept once. */
export function endOfLog(log: string): string {
  const lines = log.trimEnd().split(/\r?\n/);
  const text = lines.filter((line, at) => line !== lines[at - 1]).join("\n");
  const end = cut(text.slice(-MAX_LOG_LENGTH), MAX_LOG_LENGTH);
  return text.length > MAX_LOG_LENGTH
    ? `‹cut: ${count(text.length - MAX_LOG_LENGTH, "earlier character")}›${end}`
    : end;
}
