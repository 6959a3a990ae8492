// A Web Worker that does one job with the core's grader. public/_headers gives it a policy that allows no network.
import {
  CannotGrade,
  gradeOutput,
  gradeSubmission,
  hasPassed,
  runnerOfFile,
  suiteExam,
} from "../../../worker/core/grade/index.ts";
import { cut, drawSeed, fromUtf8, makeBoard, slide } from "../../../worker/core/puzzle/index.ts";
import { faultInWords, verdictOf } from "../../../worker/core/report/messages/index.ts";
import { CaseList } from "../../../worker/core/verify/index.ts";
import { BrowserHost, type Page } from "./host.ts";
import type { GraderMessage, Job, JobResult, NotRun, TrialJob, Tried } from "./job.ts";

/** More would make the page slow. */
const MAX_SHOWN_LENGTH = 100_000;

const send = (message: GraderMessage) => postMessage(message);

const nextMessage = <Message>() =>
  new Promise<Message>((resolve, reject) => {
    self.onmessage = ({ data }) => resolve(data);
    self.onmessageerror = () => reject(new Error("the page's message could not be read"));
  });

const page: Page = {
  send,
  ask(question) {
    send(question);
    return nextMessage();
  },
};

async function grade({ files, task, suite, seed, options, timeLimit }: Job): Promise<JobResult> {
  const exam = seed === undefined ? suiteExam(suite, drawSeed(crypto), "drawn") : suiteExam(suite, seed);
  const host = new BrowserHost(page, { timeLimit });
  const result = await gradeSubmission(exam, files, task, host, options);
  if ("report" in result && hasPassed(result.report)) return result;
  return host.lack ?? result;
}

async function tryCase({ files, puzzle, timeLimit }: TrialJob): Promise<Tried | NotRun> {
  const host = new BrowserHost(page, { timeLimit, shortenLog: (log) => log.slice(-MAX_SHOWN_LENGTH) });
  const cases = CaseList.of([puzzle]);
  const [[name, content]] = files;
  const runner = await runnerOfFile(name, content, host);
  const { output, log, fault, notes = [] } = await runner.run(cases.text, runner.budget.run);
  if (fault && host.lack) return host.lack;
  return {
    expected: makeBoard(slide(puzzle).grid),
    output: cut(fromUtf8(output), MAX_SHOWN_LENGTH),
    log,
    verdict: verdictOf(fault) ?? gradeOutput({ cases, notes: [] }, output).verdict,
    remarks: fault ? [`The program ${faultInWords(fault)}.`, ...notes.map(({ message }) => message)] : [],
  };
}

const notRunFor = (error: unknown): NotRun =>
  error instanceof CannotGrade
    ? error.noScore
    : { failure: `The grader failed in this browser, and the program is not to blame. ${error}` };

nextMessage<Job | TrialJob>()
  .then<JobResult | Tried>((job) => ("puzzle" in job ? tryCase(job) : grade(job)))
  .catch(notRunFor)
  .then((result) => send({ kind: "done", result }));
