// Gives a program its cases, and turns what its process did into the `Run` that the core grades.

import { writeFileSync } from "node:fs";
import { type Budget, budgetOf, endOfLog, type Run, type Runner } from "../../worker/core/grade/index.ts";
import { verdictOf } from "../../worker/core/report/messages/index.ts";
import { attempt } from "../usage-error.ts";
import type { Language } from "./language.ts";
import { LARGE_STACK_BYTES, RUN_LIMITS } from "./limits.ts";
import type { RunOptions } from "./run-options.ts";
import { PRLIMIT, type ProcessResult, runProcess } from "./run-process.ts";
import type { Workspace } from "./workspace.ts";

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
  readonly hints = { filesWritten: () => this.workspace.written?.starts() ?? [] };
  private readonly command: string[];
  private readonly workspace: Workspace;
  private readonly options: RunOptions;
  private readonly largeStack: Language["largeStack"];
  private usesPipe = false;
  private stack: "untried" | "large" | "usual" = PRLIMIT ? "untried" : "usual";

  constructor(command: string[], workspace: Workspace, options: RunOptions, language?: Language) {
    this.budget = budgetOf(options.timeLimit);
    this.command = command;
    this.workspace = workspace;
    this.options = options;
    this.largeStack = language?.largeStack;
  }

  async run(input: string, allowance: number): Promise<Run> {
    attempt("write the cases", () => writeFileSync(this.workspace.scratch.cases, input));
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
    this.workspace.written?.removeNew();
    const [tool, ...args] = this.command;
    const isLarge = this.stack === "large";
    const { flags = [], env } = (isLarge && this.largeStack) || {};
    const command = [...(this.usesPipe ? THROUGH_PIPE : []), tool, ...flags, ...args, this.workspace.scratch.cases];
    const workspace = isLarge
      ? { ...this.workspace, env: { ...this.workspace.env, ...env }, stackBytes: LARGE_STACK_BYTES }
      : this.workspace;
    const result = await runProcess(command, workspace, this.options, { ...RUN_LIMITS, milliseconds });
    if (this.usesPipe || !result.hasReopenedStdout) return result;
    this.usesPipe = true;
    return this.runOnce(milliseconds);
  }
}
