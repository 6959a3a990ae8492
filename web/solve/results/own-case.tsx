// A run on one case or call of the student's own, with all that it printed.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Tried } from "../../../worker/core/grade/index.ts";
import { sampleOf } from "../../../worker/core/handout/index.ts";
import { isIssue, parseCase } from "../../../worker/core/puzzle/index.ts";
import { feedbackOf, type Report } from "../../../worker/core/report/index.ts";
import { NOTES } from "../../../worker/core/report/messages/index.ts";
import { runTrial } from "../../shared/grading/client.ts";
import { AS_TYPED } from "../../shared/keys.ts";
import { Printout, StatusWords } from "../../shared/result.tsx";
import type { JobHandle } from "../use-job.ts";
import type { Work } from "../work.ts";
import { ProgressBar, statusOf } from "./status.tsx";

const [FIRST_CASE] = sampleOf({}).input.split("\n");

/** The call or the case that the feedback shows. */
function failingIn(report: Report): string | undefined {
  const { example } = feedbackOf(report, NOTES);
  return example?.call?.code ?? example?.input;
}

interface OwnCaseProps {
  work: Work;
  job: JobHandle<Tried>;
  /** Of the latest grading. */
  report?: Report;
  typed?: string;
  onType(text: string): void;
}

export default function OwnCase({ work, job, report, typed, onType }: OwnCaseProps) {
  const [problem, setProblem] = useState<string>();
  const { state } = job;
  const trial = state?.result && !state.progress && "verdict" in state.result ? state.result : undefined;
  const failing = report && failingIn(report);
  const line = typed ?? failing ?? (trial?.call || FIRST_CASE);
  const card = useRef<HTMLElement>(null);
  useEffect(() => card.current?.scrollIntoView({ block: "nearest" }), [trial]);

  const run = (event: Event) => {
    event.preventDefault();
    const text = line.trim();
    const puzzle = parseCase(text);
    // Only the grader knows which calls there are.
    const issue = isIssue(puzzle) && !/[([]/.test(text) ? puzzle : undefined;
    setProblem(issue && `Column ${issue.column}: ${issue.message}`);
    const isOurs = typed === undefined;
    const given = isOurs ? (failing ?? FIRST_CASE) : text;
    if (!issue) job.start(work, (files, watcher) => runTrial({ files, text: given, isOurs }, watcher));
  };
  return (
    <section ref={card} class="card stack trial" aria-label="Try one case">
      <form class="bar own-case" onSubmit={run}>
        <input
          type="text"
          class="grow"
          aria-label="Your own case"
          aria-invalid={problem !== undefined}
          {...AS_TYPED}
          value={line}
          onInput={({ currentTarget }) => onType(currentTarget.value)}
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
            {line === failing && "This failed. "}Run it, or type a case, or a call such as{" "}
            <code>merge([2, 2, 4, 0])</code>.
          </span>
        )}
      </p>
      {state?.progress && <ProgressBar progress={state.progress} />}
      {trial && !problem && (
        <>
          {trial.expected && <Printout label="Expected" text={trial.expected} />}
          {trial.call === undefined ? (
            <Printout label={trial.output ? "Your output" : "Your output is empty"} text={trial.output} />
          ) : (
            trial.output && <Printout label="Your result" text={trial.output} />
          )}
          {trial.log && <Printout label="Errors and other messages" text={trial.log} />}
        </>
      )}
    </section>
  );
}
