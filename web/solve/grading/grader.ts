// A Web Worker that does jobs, one at a time, with the core's grader. public/_headers gives it a policy that allows no network.

import {
  type Code,
  gradeProgramOrFunction,
  runnerOfProgramOrFunction,
} from "../../../worker/core/grade/function/index.ts";
import {
  endOfLog,
  gradeOutput,
  hasPassed,
  type Run,
  type Runner,
  type SuiteName,
  suiteExam,
} from "../../../worker/core/grade/index.ts";
import { type Case, cut, drawSeed, fromUtf8, makeBoard, slide, toUtf8 } from "../../../worker/core/puzzle/index.ts";
import { CaseList, withNotes } from "../../../worker/core/verify/index.ts";
import { whySourceIsTooLong } from "../../../worker/sandbox/limits.ts";
import { explainPython } from "../python/explain.ts";
import { startEngine } from "./engines.ts";
import type { GraderMessage, Job, Result } from "./job.ts";

/** More would make the page slow. */
const MAX_SHOWN_LENGTH = 100_000;

const send = (message: GraderMessage) => postMessage(message);

const explain = ({ language, source }: Code, ending: Pick<Run, "notes"> & { log?: string }) =>
  language === "python" ? explainPython(source, ending) : [];

async function codeOf({ engine, source, task, timeLimit }: Job): Promise<Code> {
  const shortenLog = task.kind === "grade" ? endOfLog : (log: string) => log.slice(-MAX_SHOWN_LENGTH);
  const onSnapshot = (snapshot: Blob) => send({ kind: "started", snapshot });
  const code = await startEngine(engine, source, { timeLimit, shortenLog, onSnapshot });
  let runs = 0;
  const counted = (runner: Runner): Runner => ({
    ...runner,
    run(input, allowance) {
      send({ kind: "running", runs: ++runs });
      return runner.run(input, allowance);
    },
  });
  return { ...code, runnerOf: (program) => counted(code.runnerOf(program)) };
}

async function grade(code: Code, suite: SuiteName): Promise<Result> {
  const report = await gradeProgramOrFunction(suiteExam(suite, drawSeed(crypto), "drawn"), code);
  return { kind: "graded", report: hasPassed(report) ? report : withNotes(report, explain(code, report)) };
}

async function tryCase(code: Code, puzzle: Case): Promise<Result> {
  const cases = CaseList.of([puzzle]);
  const runner = await runnerOfProgramOrFunction(code);
  const run = await runner.run(cases.text, runner.budget.run);
  const { output, log, fault, notes = [] } = run;
  const explanations = [...notes, ...explain(code, run)].map(({ message }) => message);
  const trial = {
    expected: makeBoard(slide(puzzle).grid),
    output: cut(fromUtf8(output), MAX_SHOWN_LENGTH),
    log,
    verdict: fault?.verdict ?? gradeOutput({ cases, notes: [] }, output).verdict,
    remarks: fault ? [`The program ${fault.what}.`, ...explanations] : [],
  };
  return { kind: "tried", trial };
}

async function resultOf(job: Job): Promise<Result> {
  const { source, task } = job;
  const problem = whySourceIsTooLong(toUtf8(source).length);
  if (problem) return { kind: "failed", problem };
  const code = await codeOf(job);
  return task.kind === "grade" ? grade(code, task.suite) : tryCase(code, task.puzzle);
}

self.onmessage = ({ data }: MessageEvent<Job>) =>
  resultOf(data).then(send, (error) =>
    send({ kind: "failed", problem: `The grader failed in this browser, and your program is not to blame: ${error}` }),
  );
