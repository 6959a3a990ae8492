// The browser as a host of the core's grader: Pyodide for Python, and the sandbox for JavaScript.
import { resolvePath } from "../../../worker/core/files/index.ts";
import {
  budgetOf,
  busyPlaceIn,
  CannotGrade,
  endOfLog,
  type GameToPlay,
  type Host,
  hasSignOfPython2,
  type Language,
  type NoScore,
  otherTextsIn,
  type Player,
  type Program,
  type Run,
  type Runner,
  type SeenMove,
  withPlayer,
} from "../../../worker/core/grade/index.ts";
import { fromUtf8, toUtf8 } from "../../../worker/core/puzzle/index.ts";
import { faultInWords, NOT_PLAYED, verdictOf } from "../../../worker/core/report/messages/index.ts";
import { BUDGET, whySourceIsTooLong } from "../../../worker/sandbox/limits.ts";
import { Sandbox } from "../../../worker/sandbox/sandbox.ts";
import type { Engines, GraderMessage } from "./job.ts";
import { pythonPlayer } from "./python/game.ts";
import { Python } from "./python/python.ts";

export interface Page {
  send(message: GraderMessage): void;
  /** One question at a time. */
  ask<Answer>(question: GraderMessage): Promise<Answer>;
}

interface BrowserOptions {
  timeLimit?: number;
  shortenLog?(stderr: string): string;
}

/** Moves come far faster than anyone can watch them. */
const SHOW_MOVE_EVERY_MS = 80;
/** So that one slow game does not hold up a class. */
const WEB_GAME_SECONDS = 300;
const USE_COMMAND = "The slide2048 command can grade it";
const NO_PYTHON_2 = `this looks like Python 2, and a browser runs only Python 3. Write print(x) with brackets, range for xrange and input for raw_input. ${USE_COMMAND} as it is`;
const PYTHON_2_ERROR = /^(Syntax|Name|Attribute|Import|ModuleNotFound|Type)Error/m;
const MISSING_MODULE = /^ModuleNotFoundError: (?:No module named|The module|import of) '?([\w.]{1,80})/m;
const PARALLEL = /can't start new thread|_multiprocessing|does not support processes|webloop\.py/;
/** A function's file loads even without these, but its results then mean nothing. */
const IMPORTS_ARRAYS = /^[ \t]*(?:import|from) (?:[\w., ]{0,80}, ?)?(numpy|pandas|scipy|numba)\b/m;

const noModule = (name: string) =>
  `the module ${name} is not here: a browser has only Python's standard library, with no windows. ${USE_COMMAND}, where ${name} is installed`;

/** What this run shows that Python here lacks. `texts` are the program's sources. */
export function lackOfPython(texts: string[], { fault, log }: Run): string | undefined {
  const arrays = texts.map((text) => IMPORTS_ARRAYS.exec(text)?.[1]).find(Boolean);
  if (arrays) return noModule(arrays);
  if (!fault) return undefined;
  if (PYTHON_2_ERROR.test(log) && texts.some(hasSignOfPython2)) return NO_PYTHON_2;
  if (PARALLEL.test(log))
    return `Python in a browser cannot start threads, processes or an asyncio loop. ${USE_COMMAND}`;
  const module = MISSING_MODULE.exec(log)?.[1];
  return module && noModule(module);
}

const lackOfJavaScript = ({ fault }: Run): string | undefined =>
  fault?.kind === "missing-feature" || fault?.kind === "file-write"
    ? `the program ${faultInWords(fault)}. ${USE_COMMAND}`
    : undefined;

/** For one job. An engine is started by the first run that needs it. */
export class BrowserHost implements Host {
  private readonly page: Page;
  private readonly timeLimit?: number;
  private readonly shortenLog: (stderr: string) => string;
  private readonly python: Python;
  private sandbox?: Sandbox;
  private runs = 0;
  private moveShownAt = -Infinity;
  private overtimeLog?: string;
  private latest?: { program: Program; lack?: NoScore & { log: string } };

  constructor(page: Page, { timeLimit, shortenLog = endOfLog }: BrowserOptions) {
    this.page = page;
    this.timeLimit = timeLimit;
    this.shortenLog = shortenLog;
    this.python = new Python(
      () => page.ask<Engines["python"]>({ kind: "needs", engine: "python" }),
      (snapshot) => page.send({ kind: "snapshot", snapshot }),
    );
  }

  /** What the program that ran last has missed here. If it has failed, that says nothing of its logic. */
  get lack() {
    return this.latest?.lack;
  }

  close(): void {
    this.python.end();
  }

  whyCannotRun({ name }: Language): string | undefined {
    if (name === "Python" || name === "JavaScript") return undefined;
    return name === "Python 2" ? NO_PYTHON_2 : `this is ${name}, which a browser cannot run. ${USE_COMMAND}`;
  }

  runnerFor(program: Program): Runner {
    const tooLong = program.role === "student" && whySourceIsTooLong(toUtf8(program.text).length);
    if (tooLong) throw new CannotGrade(`${tooLong} ${USE_COMMAND}`);
    const isPython = program.language.name === "Python";
    const budget = isPython ? budgetOf(this.timeLimit) : BUDGET;
    const run = async (input: string, allowance: number) => {
      const run = await (isPython ? this.runPython(program, input, allowance) : this.runJs(program, input, allowance));
      if (this.latest?.program !== program) this.latest = { program };
      const texts = [program.loadedText ?? program.text, ...otherTextsIn(program)];
      const reason = isPython ? lackOfPython(texts, run) : lackOfJavaScript(run);
      if (reason) this.latest.lack ??= { reason, log: run.log };
      if (verdictOf(run.fault) === "time-limit" && allowance >= budget.run)
        this.overtimeLog ??= (program.role === "harness" && busyPlaceIn(run.output)) || run.log;
      this.showRun();
      return run;
    };
    return { budget, hints: { source: program.text, filesWritten: () => this.python.filesWritten }, run };
  }

  playerFor(game: GameToPlay, seed: string): Player {
    if (game.kind === "python")
      return pythonPlayer(this.python, withPlayer(game.program), seed, budgetOf(this.timeLimit).run);
    const deadline = performance.now() + 1000 * WEB_GAME_SECONDS;
    return (order) => {
      if (performance.now() > deadline) throw new CannotGrade(NOT_PLAYED.slow(WEB_GAME_SECONDS));
      return this.page.ask({ kind: "order", page: game.page, order });
    };
  }

  readonly onMove = (move: SeenMove, count: number): void => {
    if (performance.now() - this.moveShownAt < SHOW_MOVE_EVERY_MS) return;
    this.moveShownAt = performance.now();
    this.page.send({ kind: "progress", progress: { step: "playing", move, count } });
  };

  private showRun(): void {
    this.page.send({
      kind: "progress",
      progress: { step: "running", runs: ++this.runs, overtimeLog: this.overtimeLog },
    });
  }

  private async runPython({ files, folder, entry, role }: Program, input: string, milliseconds: number): Promise<Run> {
    await this.python.start();
    if (this.runs === 0) this.showRun();
    const run = await this.python.run({ files, folder, entry, isHarness: role === "harness", input, milliseconds });
    return { ...run, log: this.shortenLog(run.log) };
  }

  private async runJs({ files, folder, text }: Program, input: string, fuel: number): Promise<Run> {
    if (!this.sandbox) {
      const module = await this.page.ask<Engines["javascript"]>({ kind: "needs", engine: "javascript" });
      this.sandbox = new Sandbox(() => module, this.shortenLog);
    }
    if (this.runs === 0) this.showRun();
    const readFile = (path: string) => {
      const content = files.get(resolvePath(folder, path));
      return content && fromUtf8(content);
    };
    return this.sandbox.run(text, input, fuel, readFile);
  }
}
