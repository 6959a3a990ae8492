// This machine as a host: it builds a program once, in a scratch folder, and runs it as often as the grader asks.
import { basename, join } from "node:path";
import type { Files } from "../../worker/core/files/index.ts";
import {
  budgetOf,
  CannotGrade,
  type Exam,
  type GameToPlay,
  type Graded,
  gradeSubmission,
  type Host,
  type Language,
  type NoScore,
  type Player,
  type Program,
  programOfText,
  type Run,
  type Runner,
  startOfLog,
  taskOf,
  withPlayer,
} from "../../worker/core/grade/index.ts";
import { NO_BYTES, reveal } from "../../worker/core/puzzle/index.ts";
import { faultInWords, verdictOf } from "../../worker/core/report/messages/index.ts";
import { CommandRunner } from "./command-runner.ts";
import { lookAtDisk, wasDiskFullSince } from "./disk.ts";
import { GameProcess } from "./game-process.ts";
import { notesOn } from "./isolation.ts";
import { BUILD_LIMITS } from "./limits.ts";
import { RetryAlone, type RunOptions, runProcess } from "./run-process.ts";
import { buildCache, makeScratch, type Scratch, type Workplace, withoutScratch } from "./scratch.ts";
import { TOOLCHAINS, type Toolchain, toolFor, unbufferAll } from "./toolchains.ts";

/** Grades a student's files with this machine's compilers, and leaves nothing behind. */
export async function gradeSource(files: Files, exam: Exam, options: RunOptions): Promise<Graded | NoScore> {
  const start = performance.now();
  const host = new ProcessHost(options);
  const isFullDiskShared = () => {
    lookAtDisk();
    return options.isParallel && wasDiskFullSince(start);
  };
  try {
    const result = await gradeSubmission(exam, files, taskOf(options), host, { audience: "command", ...options });
    if ("reason" in result && isFullDiskShared()) throw new RetryAlone();
    return result;
  } catch (error) {
    throw isFullDiskShared() ? new RetryAlone() : error;
  } finally {
    await host.close();
  }
}

const workingLanguages = new Set<Language>();

class ProcessHost implements Host {
  readonly notes;
  private readonly options: RunOptions;
  private readonly scratches: Scratch[] = [];
  private readonly games: GameProcess[] = [];

  constructor(options: RunOptions) {
    this.options = options;
    this.notes = notesOn(options.isolation);
  }

  whyCannotRun({ name }: Language): string | undefined {
    return toolFor(name) ? undefined : `this is ${name}, and ${TOOLCHAINS[name].tool.name} is not installed`;
  }

  runnerFor(program: Program): Runner {
    const build = this.prepare(program);
    const { runner } = build;
    let isFirst = true;
    const runFirst = async (input: string, allowance: number): Promise<Run> => {
      isFirst = false;
      const run = (await build.compile()) ?? (await runner.run(input, allowance));
      if (!run.fault || run.fault.kind === "time" || run.output.length > 0) return run;
      await this.checkTools(program.language);
      return (verdictOf(run.fault) === "runtime-error" && (await build.checkSyntax())) || run;
    };
    return {
      budget: budgetOf(this.options.timeLimit),
      hints: { ...runner.hints, source: program.text },
      run: (input, allowance) => (isFirst ? runFirst(input, allowance) : runner.run(input, allowance)),
    };
  }

  playerFor(game: GameToPlay): Player | undefined {
    if (game.kind !== "python") return undefined;
    const playing = this.prepare(withPlayer(game.program)).play();
    this.games.push(playing);
    return (order) => playing.obey(order);
  }

  async close(): Promise<void> {
    for (const game of this.games) await game.stop();
    for (const scratch of this.scratches) scratch.remove();
  }

  private prepare(program: Program): Build {
    const scratch = makeScratch(program.files, this.options.isolation.user);
    this.scratches.push(scratch);
    return new Build(program, scratch, this.options);
  }

  /** Before the student is blamed for a failure, a program that does nothing must work. */
  private async checkTools(language: Language): Promise<void> {
    if (workingLanguages.has(language)) return;
    const { blank, tool } = TOOLCHAINS[language.name];
    const build = this.prepare(programOfText(language, blank));
    const { fault, log } = (await build.compile()) ?? (await build.runner.run("", BUILD_LIMITS.milliseconds));
    const where = this.options.isolation.kind === "none" ? "here" : "under isolation";
    const why = fault && (reveal(log.split("\n")[0]) || faultInWords(fault));
    if (why) throw new CannotGrade(`${basename(tool.name)} does not work ${where}: ${why}`);
    workingLanguages.add(language);
  }
}

/** A program with its language's tool, in a scratch folder. */
class Build {
  readonly runner: CommandRunner;
  private readonly program: Program;
  private readonly toolchain: Toolchain;
  private readonly tool: string;
  private readonly workplace: Workplace;
  private readonly options: RunOptions;

  constructor(program: Program, scratch: Scratch, options: RunOptions) {
    const { language, otherLanguages, folder } = program;
    const names = [...otherLanguages, language].map(({ name }) => name);
    const toolchain = TOOLCHAINS[language.name];
    const toolchains = names.map((name) => TOOLCHAINS[name]);
    const settings = toolchains.flatMap((one) => Object.entries(one.env?.(program) ?? {}));
    const env = { ...Object.fromEntries(settings), ...unbufferAll(toolchains, scratch) };
    this.program = program;
    this.toolchain = toolchain;
    this.tool = toolFor(language.name) ?? toolchain.tool.name;
    this.workplace = {
      scratch,
      cwd: join(scratch.work, folder),
      tools: names.flatMap((name) => toolFor(name) ?? []),
      exposed: toolchains.flatMap((one) => one.libraries?.() ?? []),
      env,
    };
    this.options = options;
    this.runner = new CommandRunner(toolchain.run(this.tool, program), { ...this.workplace }, options, toolchain);
  }

  compile(): Promise<Run | undefined> {
    const { helperSets, needed } = this.program;
    const commandsWith = (helpers: string[]) => this.toolchain.builds?.(this.tool, this.program, helpers) ?? [];
    // An error in a file that is not needed would mislead.
    return this.tryInTurn(helperSets.flatMap(commandsWith), commandsWith(needed)[0]);
  }

  play(): GameProcess {
    // Python orders a set of strings anew in each run, and one seed must give one play.
    const workplace = { ...this.workplace, env: { ...this.workplace.env, PYTHONHASHSEED: "0" } };
    return new GameProcess([this.tool, this.program.entry], workplace, this.options);
  }

  checkSyntax(): Promise<Run | undefined> {
    const { check } = this.toolchain;
    return this.tryInTurn(check ? [[this.tool, ...check, this.program.entry]] : []);
  }

  /** Undefined if one of them works. Otherwise the failure of the `telling` one, or of the first. */
  private async tryInTurn(commands: string[][], telling = commands[0]): Promise<Run | undefined> {
    const { cacheVariable } = this.toolchain;
    const cache = cacheVariable && buildCache(this.options.isolation.user);
    const workplace = cache
      ? { ...this.workplace, cache, env: { ...this.workplace.env, [cacheVariable]: cache } }
      : { ...this.workplace };
    const { buildMemoryBytes: memoryBytes = BUILD_LIMITS.memoryBytes } = this.options;
    let failure: Run | undefined;
    let left = BUILD_LIMITS.milliseconds;
    for (const command of new Map(commands.map((one) => [one.join(" "), one])).values()) {
      const limits = { ...BUILD_LIMITS, memoryBytes, milliseconds: left };
      const { stdout, stderr, fault, milliseconds } = await runProcess(command, workplace, this.options, limits);
      if (!fault) return undefined;
      const isRefused = verdictOf(fault) === "runtime-error";
      const log = startOfLog(stderr || withoutScratch(stdout.toString(), this.workplace.scratch));
      if (!failure || command.join(" ") === telling.join(" "))
        failure = {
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
