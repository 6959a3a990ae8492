// How the page grades a student. Each gets a fresh worker, so that none can touch another's grade.
import {
  appendLine,
  type ClassGrader,
  type RunFolder,
  type RunSettings,
  readLines,
} from "../../worker/core/class/index.ts";
import { type NoScore, type SuiteName, taskOf } from "../../worker/core/grade/index.ts";
import { runJob } from "../shared/grading/client.ts";

/** Each Python takes about 100 MB. */
const MAX_JOBS = 6;

/** Why some work has no score, so that a reload need not run it again. */
export const REASONS_FILE = ".reasons.jsonl";

/** It runs nothing, and answers only for work that was tried before. */
export function storedReasons(folder: RunFolder): ClassGrader {
  const lines = readLines<NoScore & { digest: string }>(folder, REASONS_FILE);
  const reasons = new Map(lines.map((line) => [line.digest, line]));
  return { jobs: 1, grade: async (_files, _isCrowded, digest) => reasons.get(digest), onResult() {} };
}

export function browserGrader(
  folder: RunFolder,
  { suite, grading }: RunSettings,
  signal: AbortSignal,
  onResult: () => void,
): ClassGrader {
  const exam = { task: taskOf(grading), suite: suite?.name as SuiteName, seed: suite?.seed };
  return {
    jobs: Math.min(MAX_JOBS, navigator.hardwareConcurrency || 2),
    signal,
    onResult,
    async grade(files, isCrowded, digest) {
      const result = await runJob({ ...exam, files }, { signal });
      // Another student's program may have taken the time or the memory.
      if (!result || (isCrowded && "failure" in result)) return undefined;
      if ("report" in result)
        return isCrowded && /^(time|memory)-limit$/.test(result.report.verdict) ? undefined : result;
      const noScore: NoScore =
        "failure" in result
          ? { reason: result.failure.replace(/\.$/, "") }
          : { reason: result.reason, file: result.file };
      appendLine(folder, REASONS_FILE, { digest, ...noScore });
      return noScore;
    },
  };
}
