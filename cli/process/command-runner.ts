// Gives a program its cases, and turns what its process did into the `Run` that the core grades.

import { writeFileSync } from "node:fs";
import { type Budget, budgetOf, endOfLog, type Run, type Runner } from "../../worker/core/grade/index.ts";
import { verdictOf } from "../../worker/core/report/messages/index.ts";
import { attempt } from "../usage-error.ts";
import { LARGE_STACK_BYTES, RUN_LIMITS } from "./limits.ts";
import { PRLIMIT, type ProcessResult, type RunOptions, runProcess } from "./run-process.ts";
import type { Workplace } from "./scratch.ts";
import type { Toolchain } from "./toolchains.ts";

/** How the languages say that they were refused memory, or ran out of stack. */
const OUT_OF_MEMORY =
  /^MemoryError|OutOfMemoryError|std::bad_alloc|NoMemoryError|memory allocation of \d+ bytes failed|out of memory|Array buffer allocation failed/im;
const OUT_OF_STACK = /StackOverflowError|Maximum call stack size|SystemStackError|has overflowed its stack/;

const THROUGH_PIPE = ["bash", "-o", "pipefail", "-c", '"$@" | cat', "-"];

/** Costs are rounded up to this, so that the noise in a short run's time does not change how many reruns fit. */
const COST_STEP_MS = 80;

const mayLackStack = ({ fault, stderr }: ProcessResult) =>
  (fault?.kind === "signal" && fault.signal === "SIGSEGV") ||
  (verdictOf(fault) === "runtime-error" && OUT_OF_STACK.test(stderr));

/**
 * A command that is ready to run. Two things are given only to a program that turns out to need them: a pipe for its
 * stdout, which costs two more processes, and a large stack, which each of its threads would reserve too.
 */
export class CommandRunner implements Runner {
  readonly budget: Budget;
  readonly hints = { filesWritten: () => this.workplace.written?.starts() ?? [] };
  private readonly command: string[];
  private readonly workplace: Workplace;
  private readonly options: RunOptions;
  private readonly largeStack: Toolchain["largeStack"];
  private usesPipe = false;
  private stack: "untried" | "large" | "usual" = PRLIMIT ? "untried" : "usual";

  constructor(command: string[], workplace: Workplace, options: RunOptions, toolchain?: Toolchain) {
    this.budget = budgetOf(options.timeLimit);
    this.command = command;
    this.workplace = workplace;
    this.options = options;
    this.largeStack = toolchain?.largeStack;
  }

  async run(input: string, allowance: number): Promise<Run> {
    attempt("write the cases", () => writeFileSync(this.workplace.scratch.cases, input));
    let result = await this.runOnce(allowance);
    if (this.stack === "untried" && mayLackStack(result)) {
      this.stack = "large";
      const again = await this.runOnce(allowance);
      // Endless recursion fills any stack, and is quicker and clearer on the usual one.
      if (!again.fault || again.stdout.length > result.stdout.length) result = again;
      else this.stack = "usual";
    }
    const { stdout, stderr, milliseconds, fault } = result;
    return {
      output: stdout,
      log: endOfLog(stderr),
      cost: verdictOf(fault) === "time-limit" ? allowance : COST_STEP_MS * Math.ceil(milliseconds / COST_STEP_MS),
      fault: verdictOf(fault) === "runtime-error" && OUT_OF_MEMORY.test(stderr) ? { kind: "memory-refused" } : fault,
    };
  }

  private async runOnce(milliseconds: number): Promise<ProcessResult> {
    // A program is written to run once, and may trip over the files that its last run left.
    this.workplace.written?.removeNew();
    const [tool, ...args] = this.command;
    const isLarge = this.stack === "large";
    const { flags = [], env } = (isLarge && this.largeStack) || {};
    const command = [...(this.usesPipe ? THROUGH_PIPE : []), tool, ...flags, ...args, this.workplace.scratch.cases];
    const workplace = isLarge
      ? { ...this.workplace, env: { ...this.workplace.env, ...env }, stackBytes: LARGE_STACK_BYTES }
      : this.workplace;
    const result = await runProcess(command, workplace, this.options, { ...RUN_LIMITS, milliseconds });
    if (this.usesPipe || !result.hasReopenedStdout) return result;
    this.usesPipe = true;
    return this.runOnce(milliseconds);
  }
}
