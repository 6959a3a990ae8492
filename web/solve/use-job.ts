import { useRef, useState } from "preact/hooks";
import { stringOf } from "../shared/editor/doc.ts";
import { type Progress, runJob } from "../shared/grading/client.ts";
import type { Result, Task } from "../shared/grading/job.ts";
import type { Work } from "./work.ts";

export interface JobState {
  /** The work as it was when the job began. */
  work: Work;
  /** Set until the job ends. */
  progress?: Progress;
  /** Missing while it runs, and if it was stopped. */
  result?: Result;
}

/** The latest job. To start one ends the one before. */
export function useJob() {
  const [state, setState] = useState<JobState>();
  const latest = useRef<AbortController | undefined>(undefined);
  const stop = () => latest.current?.abort();

  async function start(work: Work, task: Task) {
    stop();
    const controller = new AbortController();
    latest.current = controller;
    const show = (state: JobState) => latest.current === controller && setState(state);
    const onProgress = (progress: Progress) => controller.signal.aborted || show({ work, progress });
    onProgress({ step: "starting" });
    const result = await runJob(work.language, stringOf(work.program), task, { signal: controller.signal, onProgress });
    // If one download has failed, this ends the others.
    controller.abort();
    show({ work, result });
  }
  function clear() {
    stop();
    latest.current = undefined;
    setState(undefined);
  }
  return { state, start, stop, clear };
}

export type JobHandle = ReturnType<typeof useJob>;

/** Whether there is a result, and it is of other work than this. */
export const isStale = ({ work: then, result }: JobState, now: Work): boolean =>
  result !== undefined && (then.language !== now.language || then.suite !== now.suite || !then.program.eq(now.program));
