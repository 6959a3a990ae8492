// A run on one case of the student's own, with all that it printed.
import { useState } from "preact/hooks";
import { sampleOf } from "../../../worker/core/handout/index.ts";
import { isIssue, parseCase } from "../../../worker/core/puzzle/index.ts";
import type { Report } from "../../../worker/core/report/index.ts";
import { isStale, type JobHandle } from "../use-job.ts";
import type { Work } from "../work.ts";
import { Printout, ProgressBar, StatusWords, wordsFor } from "./status.tsx";

const [FIRST_CASE] = sampleOf({}).input.split("\n");

/** The case that is best to look at next. */
const failingCaseIn = ({ culprit, smallestFailure, failures }: Report): string | undefined =>
  (culprit ?? smallestFailure ?? failures[0])?.input;

interface OwnCaseProps {
  work: Work;
  job: JobHandle;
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
  const trial = state?.result?.kind === "tried" ? state.result.trial : undefined;

  const run = (event: Event) => {
    event.preventDefault();
    const puzzle = parseCase(line.trim());
    setProblem(isIssue(puzzle) ? `Column ${puzzle.column}: ${puzzle.message}` : undefined);
    if (!isIssue(puzzle)) job.start(work, { kind: "try", puzzle });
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
          <StatusWords words={wordsFor(state)} isStale={isStale(state, work)} />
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
