// A run on one case of the student's own, with all that it printed.
import { useState } from "preact/hooks";
import { sampleOf } from "../../../worker/core/handout/index.ts";
import { isIssue, parseCase } from "../../../worker/core/puzzle/index.ts";
import type { Report } from "../../../worker/core/report/index.ts";
import { runTrial } from "../../shared/grading/client.ts";
import type { Tried } from "../../shared/grading/job.ts";
import { Printout } from "../problem.tsx";
import type { JobHandle } from "../use-job.ts";
import type { Work } from "../work.ts";
import { ProgressBar, StatusWords, statusOf } from "./status.tsx";

const [FIRST_CASE] = sampleOf({}).input.split("\n");

/** The case that is best to look at next. */
const failingCaseIn = ({ culprit, smallestFailure, failures }: Report): string | undefined =>
  (culprit ?? smallestFailure ?? failures[0])?.input;

interface OwnCaseProps {
  work: Work;
  job: JobHandle<Tried>;
  /** Of the latest grading. */
  report?: Report;
  hidden: boolean;
}

export function OwnCase({ work, job, report, hidden }: OwnCaseProps) {
  const [typed, setTyped] = useState<string>();
  const failing = report && !report.cause ? failingCaseIn(report) : undefined;
  const line = typed ?? failing ?? FIRST_CASE;
  const [problem, setProblem] = useState<string>();
  const { state } = job;
  const trial = state?.result && !state.progress && "verdict" in state.result ? state.result : undefined;

  const run = (event: Event) => {
    event.preventDefault();
    const puzzle = parseCase(line.trim());
    setProblem(isIssue(puzzle) ? `Column ${puzzle.column}: ${puzzle.message}` : undefined);
    if (!isIssue(puzzle)) job.start(work, (files, watcher) => runTrial({ files, puzzle }, watcher));
  };
  if (hidden) return null;
  return (
    <section class="card stack" aria-label="Try one case">
      <form class="bar own-case" onSubmit={run}>
        <input
          type="text"
          class="grow"
          aria-label="Your own case"
          aria-invalid={problem !== undefined}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          value={line}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit">Run</button>
      </form>
      <p aria-live="polite">
        {problem ? (
          <span class="bad">{problem}</span>
        ) : state ? (
          <StatusWords {...statusOf(state, work)} />
        ) : (
          <span class="soft">
            {line === failing && "This case failed. "}Run it, or type your own case, and see all that your code prints.
          </span>
        )}
      </p>
      {state?.progress && <ProgressBar progress={state.progress} />}
      {trial && !problem && (
        <>
          <Printout label="Expected" text={trial.expected} />
          <Printout label={trial.output ? "Your output" : "Your output is empty"} text={trial.output} />
          {trial.log && <Printout label="Errors and other messages" text={trial.log} />}
        </>
      )}
    </section>
  );
}
