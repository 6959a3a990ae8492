// Builds a submission once, in a scratch folder, and runs it as often as the grader asks.

import { join, posix } from "node:path";
import { budgetOf, type Run, type Runner, startOfLog } from "../../worker/core/grade/index.ts";
import { NO_BYTES, reveal } from "../../worker/core/puzzle/index.ts";
import { faultInWords, verdictOf } from "../../worker/core/report/messages/index.ts";
import { type Submission, submissionOf } from "../submission/submission.ts";
import { UsageError } from "../usage-error.ts";
import { CommandRunner } from "./command-runner.ts";
import type { Language, Sources } from "./language.ts";
import { BUILD_LIMITS } from "./limits.ts";
import type { RunOptions } from "./run-options.ts";
import { runProcess } from "./run-process.ts";
import { buildCache, makeScratch, type Scratch } from "./scratch.ts";
import { locate } from "./tools.ts";
import { unbufferAll } from "./unbuffered.ts";
import { type Workspace, withoutScratch } from "./workspace.ts";

/** A submission with its language's tool, in a scratch folder. */
export class Build {
  private readonly language: Language;
  private readonly sources: Sources;
  private readonly workspace: Workspace;
  private readonly options: RunOptions;
  private readonly runner: CommandRunner;

  constructor({ language, sources, otherLanguages }: Submission, scratch: Scratch, options: RunOptions) {
    const tool = locate(language.tool);
    if (!tool) throw new UsageError(`this is ${language.name}, and ${language.tool.name} is not installed`);
    this.language = language;
    this.sources = { ...sources, tool };
    const env = { ...language.env?.(this.sources), ...unbufferAll([language, ...otherLanguages], scratch) };
    const tools = [...otherLanguages.flatMap((one) => locate(one.tool) ?? []), tool];
    this.workspace = { scratch, cwd: join(scratch.work, sources.folder), tools, env };
    this.options = options;
    this.runner = new CommandRunner(language.run(this.sources), { ...this.workspace }, options, language);
  }

  run(input: string, allowance: number): Promise<Run> {
    return this.runner.run(input, allowance);
  }

  filesWritten() {
    return this.runner.hints.filesWritten();
  }

  build(): Promise<Run | undefined> {
    return this.compile(this.language.builds?.(this.sources) ?? []);
  }

  checkSyntax(): Promise<Run | undefined> {
    const { check } = this.language;
    return this.compile(check ? [[this.sources.tool, ...check, this.sources.entry]] : []);
  }

  /** The first command's failure, unless one of them works. */
  private async compile(commands: string[][]): Promise<Run | undefined> {
    const { cacheVariable } = this.language;
    const cache = cacheVariable && buildCache(this.options.isolation.user);
    const workspace = cache
      ? { ...this.workspace, cache, env: { ...this.workspace.env, [cacheVariable]: cache } }
      : { ...this.workspace };
    const { buildMemoryBytes: memoryBytes = BUILD_LIMITS.memoryBytes } = this.options;
    let failure: Run | undefined;
    let left = BUILD_LIMITS.milliseconds;
    for (const command of new Map(commands.map((one) => [one.join(" "), one])).values()) {
      const limits = { ...BUILD_LIMITS, memoryBytes, milliseconds: left };
      const { stdout, stderr, fault, milliseconds } = await runProcess(command, workspace, this.options, limits);
      if (!fault) return undefined;
      const isRefused = verdictOf(fault) === "runtime-error";
      const log = startOfLog(stderr || withoutScratch(stdout.toString(), this.workspace.scratch));
      failure ??= {
        output: NO_BYTES,
        log,
        cost: 0,
        fault: { kind: "compile", compiler: isRefused ? undefined : fault },
      };
      left -= milliseconds;
      if (!isRefused) break;
    }
    return failure;
  }
}

export async function inScratch<T>(
  submission: Submission,
  { isolation }: RunOptions,
  use: (scratch: Scratch) => Promise<T>,
) {
  const scratch = makeScratch(submission.files, isolation.user);
  return use(scratch).finally(scratch.remove);
}

const workingLanguages = new Set<Language>();

/** Before the student is blamed for a failure, a program that does nothing must work. */
async function checkTools(language: Language, options: RunOptions): Promise<void> {
  if (workingLanguages.has(language)) return;
  const entry = {
    path: `blank${language.extensions[0]}`,
    stem: "blank",
    text: language.blank,
    language,
    isPlain: true,
  };
  const blank = submissionOf({ files: new Map(), sources: [entry] }, entry);
  const { fault, log } = await inScratch(blank, options, async (scratch) => {
    const build = new Build(blank, scratch, options);
    return (await build.build()) ?? build.run("", BUILD_LIMITS.milliseconds);
  });
  const where = options.isolation.kind === "none" ? "here" : "under isolation";
  const why = fault && (reveal(log.split("\n")[0]) || faultInWords(fault));
  if (why) throw new UsageError(`${posix.basename(language.tool.name)} does not work ${where}: ${why}`);
  workingLanguages.add(language);
}

export function runnerFor(submission: Submission, scratch: Scratch, options: RunOptions): Runner {
  const build = new Build(submission, scratch, options);
  let isFirst = true;
  const runFirst = async (input: string, allowance: number): Promise<Run> => {
    isFirst = false;
    const run = (await build.build()) ?? (await build.run(input, allowance));
    if (!run.fault || verdictOf(run.fault) === "time-limit" || run.output.length > 0) return run;
    await checkTools(submission.language, options);
    return (verdictOf(run.fault) === "runtime-error" && (await build.checkSyntax())) || run;
  };
  return {
    budget: budgetOf(options.timeLimit),
    hints: { source: submission.sources.text, filesWritten: () => build.filesWritten() },
    run: (input, allowance) => (isFirst ? runFirst(input, allowance) : build.run(input, allowance)),
  };
}
