// A Web Worker that does jobs, one at a time, with the core's grader. public/_headers gives it a policy that allows no network.

import {
  budgetOf,
  endOfLog,
  gradeOutput,
  gradeSubmission,
  type Host,
  hasPassed,
  type Run,
  type Runner,
  runnerOfFile,
  type SuiteName,
  suiteExam,
} from "../../../worker/core/grade/index.ts";
import { type Case, cut, drawSeed, fromUtf8, makeBoard, slide, toUtf8 } from "../../../worker/core/puzzle/index.ts";
import { faultInWords, verdictOf } from "../../../worker/core/report/messages/index.ts";
import { CaseList, withNotes } from "../../../worker/core/verify/index.ts";
import { PROGRAM_FILE as JAVASCRIPT_FILE } from "../../../worker/sandbox/guest/host.ts";
import { whySourceIsTooLong } from "../../../worker/sandbox/limits.ts";
import { Sandbox } from "../../../worker/sandbox/sandbox.ts";
import type { Engine, GraderMessage, Job, Result } from "./job.ts";
import { HARNESS_FILE, PROGRAM_FILE as PYTHON_FILE } from "./python/protocol.ts";
import { explainPython, Python } from "./python/python.ts";

interface EngineOptions {
  timeLimit: number;
  shortenLog(stderr: string): string;
  onSnapshot(snapshot: Blob): void;
}

/** Kept from one job to the next, since they are slow to start. Each run still begins from a clean state. */
const started: { quickJs?: WebAssembly.Module; python?: Python } = {};

async function startEngine(engine: Engine, options: EngineOptions): Promise<Host["runnerFor"]> {
  const { language } = engine;
  const { timeLimit, shortenLog, onSnapshot } = options;
  if (language === "javascript") {
    started.quickJs ??= await WebAssembly.compile(await engine.wasm.arrayBuffer());
    const module = started.quickJs;
    const sandbox = new Sandbox(() => module, shortenLog);
    return ({ text }) => sandbox.runnerFor(text);
  }

  if (!started.python) {
    started.python = new Python(engine.files);
    onSnapshot(await started.python.start());
  }
  const { python } = started;
  return ({ role, text }) => ({
    budget: budgetOf(timeLimit),
    hints: { source: text, filesWritten: () => python.filesWritten },
    async run(input, milliseconds) {
      const fileName = role === "harness" ? HARNESS_FILE : PYTHON_FILE;
      const run = await python.run({ fileName, source: text, input, milliseconds });
      return { ...run, log: shortenLog(run.log) };
    },
  });
}

/** More would make the page slow. */
const MAX_SHOWN_LENGTH = 100_000;

const send = (message: GraderMessage) => postMessage(message);

const explain = ({ engine, source }: Job, ending: Pick<Run, "notes"> & { log?: string }) =>
  engine.language === "python" ? explainPython(source, ending) : [];

async function hostFor({ engine, task, timeLimit }: Job): Promise<Host> {
  const shortenLog = task.kind === "grade" ? endOfLog : (log: string) => log.slice(-MAX_SHOWN_LENGTH);
  const onSnapshot = (snapshot: Blob) => send({ kind: "started", snapshot });
  const runnerFor = await startEngine(engine, { timeLimit, shortenLog, onSnapshot });
  let runs = 0;
  const counted = (runner: Runner): Runner => ({
    ...runner,
    run(input, allowance) {
      send({ kind: "running", runs: ++runs });
      return runner.run(input, allowance);
    },
  });
  return { whyCannotRun: () => undefined, runnerFor: (program) => counted(runnerFor(program)) };
}

const fileOf = ({ engine, source }: Job): [string, Uint8Array] => [
  engine.language === "python" ? PYTHON_FILE : JAVASCRIPT_FILE,
  toUtf8(source),
];

async function grade(job: Job, host: Host, suite: SuiteName): Promise<Result> {
  const exam = suiteExam(suite, drawSeed(crypto), "drawn");
  const result = await gradeSubmission(exam, new Map([fileOf(job)]), { kind: "any" }, host, { python2: false });
  if ("reason" in result) return { kind: "failed", problem: `Not graded: ${result.reason}.` };
  const { report } = result;
  return { kind: "graded", report: hasPassed(report) ? report : withNotes(report, explain(job, report)) };
}

async function tryCase(job: Job, host: Host, puzzle: Case): Promise<Result> {
  const cases = CaseList.of([puzzle]);
  const runner = await runnerOfFile(...fileOf(job), host);
  const run = await runner.run(cases.text, runner.budget.run);
  const { output, log, fault, notes = [] } = run;
  const explanations = [...notes, ...explain(job, run)].map(({ message }) => message);
  const trial = {
    expected: makeBoard(slide(puzzle).grid),
    output: cut(fromUtf8(output), MAX_SHOWN_LENGTH),
    log,
    verdict: verdictOf(fault) ?? gradeOutput({ cases, notes: [] }, output).verdict,
    remarks: fault ? [`The program ${faultInWords(fault)}.`, ...explanations] : [],
  };
  return { kind: "tried", trial };
}

async function resultOf(job: Job): Promise<Result> {
  const { source, task } = job;
  const problem = whySourceIsTooLong(toUtf8(source).length);
  if (problem) return { kind: "failed", problem };
  const host = await hostFor(job);
  return task.kind === "grade" ? grade(job, host, task.suite) : tryCase(job, host, task.puzzle);
}

self.onmessage = ({ data }: MessageEvent<Job>) =>
  resultOf(data).then(send, (error) =>
    send({ kind: "failed", problem: `The grader failed in this browser, and your program is not to blame: ${error}` }),
  );
