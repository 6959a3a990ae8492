// A student's file inside its language's harness. The harness is an ordinary program, so any runner can run it.
/// <reference path="./text.d.ts" />

import { cut, NO_BYTES } from "../../puzzle/index.ts";
import { verdictOf } from "../../report/messages/index.ts";
import { type Budget, type FailedRun, type Run, type Runner, startOfLog } from "../runner.ts";
import JAVASCRIPT_HARNESS from "./javascript/harness.js?raw";
import { rewrite, rewriteScript } from "./javascript/rewrite.ts";
import { factsOf, methodsIn, parseFile } from "./javascript/syntax.ts";
import {
  type CallOutcome,
  type CallRequest,
  type FileSurvey,
  type Method,
  OUTCOMES,
  repliesIn,
  SETTINGS,
  SURVEY,
  SYNTAX_ERROR,
} from "./protocol.ts";
import PYTHON_HARNESS from "./python/harness.py?raw";

/** A student's file, and the host's way to run a program in its language. */
export interface Code {
  language: "python" | "javascript";
  source: string;
  /** As errors should name it. */
  fileName: string;
  /** The other files in its language. In a page, scripts share their top-level names with no import. */
  neighbours?: string[];
  /** Runs the file itself, as a program. */
  runner(): Runner;
  /** The harness reads stdin. In JavaScript it is CommonJS. Where the student has other files, it runs in their folder. */
  runnerOfHarness(program: string): Runner;
}

const MAX_SHOWN_LINE = 200;

const doesNotCompile = (log: string): FailedRun => ({
  output: NO_BYTES,
  log: startOfLog(log),
  cost: 0,
  fault: { kind: "compile" },
});

/** As Node does, and Python's own traceback. */
function withLine({ source, fileName }: Code, line: number, message: string): string {
  const text = source.split("\n")[line - 1];
  return text === undefined ? message : `${fileName}:${line}\n${cut(text, MAX_SHOWN_LINE)}\n\n${message}`;
}

/** Python's stdin may be in any encoding. */
const asAscii = (json: string) =>
  json.replace(/[^\0-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

export class Harness {
  readonly code: Code;
  private readonly program: string;
  private readonly runner: Runner;
  private runawayLine?: number | null;
  /** On the survey and the probes. */
  private spent = 0;

  private constructor(code: Code, program: string) {
    this.code = code;
    this.program = program;
    this.runner = code.runnerOfHarness(program);
  }

  /** Loads the file once, to see what it has. */
  static async load(given: Code): Promise<{ harness: Harness; survey: FileSurvey } | FailedRun> {
    const code = { ...given, source: given.source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") };
    if (code.language === "python") return new Harness(code, PYTHON_HARNESS).survey([]);
    let parsed: { program: string; methods: Method[] };
    try {
      const tree = parseFile(code.source);
      const loaders = [rewrite(code.source, tree), ...(code.neighbours ?? []).flatMap(rewriteScript)];
      parsed = { program: `module.exports = [${loaders}];\n${JAVASCRIPT_HARNESS}`, methods: methodsIn(tree) };
    } catch (error) {
      // A RangeError is code nested too deep to read.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      return doesNotCompile(withLine(code, Number(/\((\d+):\d+\)$/.exec(error.message)?.[1]), String(error)));
    }
    return new Harness(code, parsed.program).survey(parsed.methods);
  }

  /** What is left for grading. */
  get budget(): Budget {
    const { budget } = this.runner;
    return { ...budget, total: Math.max(budget.run, budget.total - this.spent) };
  }

  /** Small calls that may fail. Those that the run never reached have no outcomes. */
  async probe(requests: CallRequest[]): Promise<CallOutcome[][]> {
    return requests.length === 0 ? [] : repliesIn((await this.prepare(requests)).output, OUTCOMES);
  }

  async call(requests: CallRequest[], allowance: number): Promise<{ run: Run; replies: CallOutcome[][] }> {
    const run = await this.run(requests, allowance);
    return { run, replies: repliesIn(run.output, OUTCOMES).slice(0, requests.length) };
  }

  /** An outcome's error, with the student's line in it. */
  explain(error: string): string {
    if (this.code.language === "python") return error;
    const [, after = ""] = error.split(`(${this.code.fileName}:`, 2);
    return withLine(this.code, Number.parseInt(after, 10), error);
  }

  private async survey(methods: Method[]): Promise<{ harness: Harness; survey: FileSurvey } | FailedRun> {
    let run = await this.prepare([]);
    // The turns of a loop can be so slow that the time ends before they do.
    if (verdictOf(run.fault) === "time-limit" || verdictOf(run.fault) === "memory-limit") {
      this.runawayLine = 0;
      run = await this.prepare([]);
    }
    const [refusal] = repliesIn(run.output, SYNTAX_ERROR);
    if (refusal) return doesNotCompile(refusal.syntaxError);
    const [found] = repliesIn(run.output, SURVEY);
    if (!found) return { ...run, output: NO_BYTES, fault: { kind: "early-end", ...run.fault, whileLoading: true } };
    this.runawayLine = found.runawayLine;
    const functions = found.functions.flatMap((one) => {
      if (!("text" in one)) return one;
      const facts = factsOf(one.name, one.text);
      return facts ? { ...facts, isImported: !this.program.includes(one.text) } : [];
    });
    return { harness: this, survey: { ...found, functions, methods: [...found.methods, ...methods] } };
  }

  private async prepare(probes: CallRequest[]): Promise<Run> {
    const run = await this.run(probes, this.runner.budget.run, true);
    this.spent += run.cost;
    return run;
  }

  private run(requests: CallRequest[], allowance: number, isProbe = false): Promise<Run> | Run {
    const { language, source, fileName } = this.code;
    const file = language === "python" ? { source } : { lineCount: source.split("\n").length };
    const settings = { ...SETTINGS, ...file, fileName, isProbe, runawayLine: this.runawayLine };
    return this.runner.run(
      [settings, ...requests].map((one) => `${asAscii(JSON.stringify(one))}\n`).join(""),
      allowance,
    );
  }
}
