// A student's file inside its language's harness. The harness is an ordinary program, so any runner can run it.
/// <reference path="./text.d.ts" />
import { cut, NO_BYTES } from "../../puzzle/index.ts";
import { verdictOf } from "../../report/messages/index.ts";
import { type Budget, type FailedRun, type Run, type Runner, startOfLog } from "../runner.ts";
import JAVASCRIPT_HARNESS from "./javascript/harness.js?raw";
import { type RewrittenFiles, rewriteFiles } from "./javascript/rewrite.ts";
import { BROWSER_NAMES, factsOf } from "./javascript/syntax.ts";
import {
  type CallOutcome,
  type CallRequest,
  type FileSurvey,
  type HarnessReply,
  LIMITS,
  REPLY_MARK,
  repliesIn,
  type SentSurvey,
} from "./protocol.ts";
import PYTHON_HARNESS from "./python/harness.py?raw";
import { CELL_MARK, withoutText } from "./python/source.ts";

/** A student's file, and the host's way to run a program in its language. */
export interface Code {
  language: "python" | "javascript";
  source: string;
  /** As errors should name it. */
  fileName: string;
  /** The other files in its language. In a page, scripts share their top-level names with no import. */
  neighbours?: string[];
  /** Other code that may call its functions, but is never run. */
  unrunTexts?: string[];
  /** Runs the file itself, as a program. */
  runner(): Runner;
  /** The harness reads stdin. In JavaScript it is CommonJS. Where the student has other files, it runs in their folder. */
  runnerOfHarness(program: string): Runner;
}

/** A call that was in a long loop when its run ended. */
interface BusyCall {
  request: number;
  call: number;
  file: string;
  line: number;
}

const MAX_SHOWN_LINE = 200;

export const doesNotCompile = (log: string): FailedRun => ({
  output: NO_BYTES,
  log: startOfLog(log),
  cost: 0,
  fault: { kind: "compile" },
});

/** Puts the student's line above a message, as Node does. */
export function withLine({ source, fileName }: Code, line: number, message: string): string {
  const text = source.split("\n")[line - 1];
  return text === undefined ? message : `${fileName}:${line}\n${cut(text, MAX_SHOWN_LINE)}\n\n${message}`;
}

/** Python's stdin may be in any encoding. */
const asAscii = (json: string) =>
  json.replace(/[^\0-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** By request. One that the run never reached has none. */
function outcomesIn(replies: HarnessReply[], requests: CallRequest[]): CallOutcome[][] {
  const sent = new Map(replies.flatMap((reply) => ("outcomes" in reply ? [[reply.request, reply.outcomes]] : [])));
  return requests.map(({ calls }, index) => sent.get(index)?.slice(0, calls.length) ?? []);
}

export class Harness {
  readonly code: Code;
  private readonly rewritten?: RewrittenFiles;
  private readonly runner: Runner;
  /** The statement that kept the file from loading in time. It and the later ones get few turns. */
  private runawayStep?: number;
  private loadCost = 0;
  /** On the survey and the probes. */
  private spent = 0;

  private constructor(code: Code, rewritten?: RewrittenFiles) {
    this.code = code;
    this.rewritten = rewritten;
    const program = rewritten ? `module.exports = [${rewritten.loaders}];\n${JAVASCRIPT_HARNESS}` : PYTHON_HARNESS;
    this.runner = code.runnerOfHarness(program);
  }

  /** Loads the file once, to see what it has. */
  static async load(given: Code): Promise<{ harness: Harness; survey: FileSurvey } | FailedRun> {
    const code = { ...given, source: given.source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") };
    let rewritten: RewrittenFiles | undefined;
    try {
      if (code.language === "javascript") rewritten = rewriteFiles(code);
    } catch (error) {
      // A RangeError is code nested too deep to read.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      return doesNotCompile(withLine(code, Number(/\((\d+):\d+\)$/.exec(error.message)?.[1]), String(error)));
    }
    return new Harness(code, rewritten).survey();
  }

  /** What is left for grading. */
  get budget(): Budget {
    const { budget } = this.runner;
    return { ...budget, total: Math.max(budget.run, budget.total - this.spent) };
  }

  /** Small calls that may fail. */
  async probe(requests: CallRequest[]): Promise<CallOutcome[][]> {
    return requests.length === 0 ? [] : outcomesIn(repliesIn((await this.prepare(requests)).output), requests);
  }

  async call(requests: CallRequest[], allowance: number) {
    const run = await this.run(requests, allowance);
    const replies = repliesIn(run.output);
    const outcomes = outcomesIn(replies, requests);
    const busy = replies.flatMap((reply): BusyCall[] =>
      "busy" in reply && typeof reply.busy !== "number"
        ? [{ ...reply, request: reply.busy[0], call: reply.busy[1] }]
        : [],
    );
    // If calls that ended were busy too, the function is only slow, and no one loop is to blame.
    const last = busy.at(-1);
    const isStuck = last && last.line > 0 && last.request === busy[0].request && last.call === busy[0].call;
    return { run, outcomes, stuck: isStuck && outcomes[last.request]?.length === 0 ? last : undefined };
  }

  private async survey(): Promise<{ harness: Harness; survey: FileSurvey } | FailedRun> {
    let run = await this.prepare([]);
    let replies = repliesIn(run.output);
    if (verdictOf(run.fault) === "time-limit" || verdictOf(run.fault) === "memory-limit") {
      this.runawayStep = Number(replies.findLast((reply) => "busy" in reply)?.busy) || 0;
      run = await this.prepare([]);
      replies = repliesIn(run.output);
    }
    this.loadCost = run.cost;
    const reply = replies.findLast((one) => "survey" in one || "syntaxError" in one);
    if (!reply) return { ...run, output: NO_BYTES, fault: { kind: "early-end", ...run.fault, whileLoading: true } };
    return "survey" in reply
      ? { harness: this, survey: this.complete(reply.survey) }
      : doesNotCompile(reply.syntaxError);
  }

  /** Adds what only the source can tell. */
  private complete(sent: SentSurvey): FileSurvey {
    const { code, rewritten } = this;
    const functions = sent.functions.flatMap((one) => {
      if (!("text" in one)) return one;
      const facts = factsOf(one.text);
      return facts ? { ...one, ...facts } : [];
    });
    if (rewritten) {
      const troubles = new Map(sent.troubles);
      const pieces = rewritten.pieces.map((piece, step) => ({ ...piece, trouble: troubles.get(step) }));
      return { ...sent, functions, pieces, methods: rewritten.methods };
    }
    const lines = withoutText(code.source).split("\n");
    const pieces = sent.pieces.map((piece) => ({
      ...piece,
      text: piece.file === code.fileName ? lines.slice(piece.line - 1, piece.lastLine).join("\n") : "",
    }));
    return { ...sent, functions, pieces };
  }

  private async prepare(probes: CallRequest[]): Promise<Run> {
    const run = await this.run(probes, this.runner.budget.run, true);
    this.spent += run.cost;
    return run;
  }

  /** Each run loads the file anew. That is our way of calling, so its time comes on top of the allowance. */
  private run(requests: CallRequest[], allowance: number, isProbe = false): Promise<Run> | Run {
    const { code, rewritten, runawayStep } = this;
    const file = rewritten
      ? { lineCount: code.source.split("\n").length, members: rewritten.members, browserNames: BROWSER_NAMES }
      : { source: code.source, cellMark: CELL_MARK };
    const settings = { ...file, mark: REPLY_MARK, limits: LIMITS, fileName: code.fileName, isProbe, runawayStep };
    const input = [settings, ...requests].map((one) => `${asAscii(JSON.stringify(one))}\n`).join("");
    const isSlowToLoad = this.loadCost > this.runner.budget.run / 10;
    return this.runner.run(input, allowance + (isSlowToLoad ? this.loadCost : 0));
  }
}
