// A Web Worker that does jobs with the core's grader. public/_headers gives it a policy that allows no network.
import {
  CannotGrade,
  gradeSubmission,
  hasPassed,
  suiteExam,
  type Tried,
  tryOut,
} from "../../../worker/core/grade/index.ts";
import { drawSeed } from "../../../worker/core/puzzle/index.ts";
import { BrowserHost, type Page } from "./host.ts";
import type { GraderMessage, Job, JobResult, NotRun, TrialJob } from "./job.ts";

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
  const result = await gradeSubmission(exam, files, task, host, options).finally(() => host.close());
  if ("report" in result && hasPassed(result.report)) return result;
  return host.lack ?? result;
}

async function tryText({ files, text, isOurs, timeLimit }: TrialJob): Promise<Tried | NotRun> {
  const host = new BrowserHost(page, { timeLimit, shortenLog: (log) => log.slice(-MAX_SHOWN_LENGTH) });
  const tried = await tryOut(files, host, text, isOurs);
  return "verdict" in tried && tried.verdict === "accepted" ? tried : (host.lack ?? tried);
}

const notRunFor = (error: unknown): NotRun =>
  error instanceof CannotGrade
    ? error.noScore
    : { failure: `The grader failed in this browser, and the program is not to blame. ${error}` };

function takeJob(): void {
  nextMessage<Job | TrialJob>()
    .then<JobResult | Tried>((job) => ("text" in job ? tryText(job) : grade(job)))
    .catch(notRunFor)
    .then((result) => send({ kind: "done", result }))
    .then(takeJob);
}

takeJob();
