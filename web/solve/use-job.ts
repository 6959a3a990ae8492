import { useRef, useState } from "preact/hooks";
import type { Files } from "../../worker/core/files/index.ts";
import { toUtf8 } from "../../worker/core/puzzle/index.ts";
import { whySourceIsTooLong } from "../../worker/sandbox/limits.ts";
import { stringOf } from "../shared/editor/doc.ts";
import type { Watcher } from "../shared/grading/client.ts";
import type { NotRun, Progress } from "../shared/grading/job.ts";
import { isHtml } from "./editor/recognise.ts";
import { FILE_NAMES, type HandedIn } from "./work.ts";

export interface JobState<Result> {
  /** The work as it was when the job began. */
  work: HandedIn;
  /** Set until the job ends. */
  progress?: Progress;
  /** Missing if it was stopped. While it runs, this is the result of the job before. */
  result?: Result | NotRun;
}

export interface JobHandle<Result> {
  state?: JobState<Result>;
  start(work: HandedIn, run: (files: Files, watcher: Watcher) => Promise<Result | NotRun | undefined>): void;
  stop(): void;
  clear(): void;
}

function filesOf({ program, language, project }: HandedIn): Files | NotRun {
  if (project) return project.files;
  const source = stringOf(program);
  if (!source.trim()) return { failure: "Write or paste a program first." };
  const content = toUtf8(source);
  const failure = whySourceIsTooLong(content.length);
  return failure ? { failure } : new Map([[isHtml(source) ? "index.html" : FILE_NAMES[language], content]]);
}

/** The latest job. To start one ends the one before. */
export function useJob<Result>(): JobHandle<Result> {
  const [state, setState] = useState<JobState<Result>>();
  const latest = useRef<AbortController | undefined>(undefined);
  const stop = () => latest.current?.abort();
  return {
    state,
    stop,
    async start(work, run) {
      stop();
      const controller = new AbortController();
      const { signal } = controller;
      latest.current = controller;
      const onProgress = (progress: Progress) =>
        signal.aborted || setState((before) => ({ work, progress, result: before?.result }));
      onProgress({ step: "starting" });
      const files = filesOf(work);
      const result = files instanceof Map ? await run(files, { signal, onProgress }) : files;
      // If one download has failed, this ends the others.
      controller.abort();
      if (latest.current === controller) setState({ work, result });
    },
    clear() {
      stop();
      latest.current = undefined;
      setState(undefined);
    },
  };
}

/** Whether the job was of other work than this. */
export const isStale = ({ work: then }: JobState<unknown>, now: HandedIn): boolean =>
  then.project !== now.project ||
  then.language !== now.language ||
  then.suite !== now.suite ||
  !then.program.eq(now.program);
