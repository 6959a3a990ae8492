// Grades one student in the browser. Each gets a fresh worker, so that none can touch another's grade.
import type { ClassGrader, RunSettings } from "../../worker/core/class/index.ts";
import type { Files } from "../../worker/core/files/index.ts";
import { type SuiteName, taskOf } from "../../worker/core/grade/index.ts";
import { runJob } from "../shared/grading/client.ts";

/** Each Python takes about 100 MB. */
const MAX_JOBS = 6;

export const JOBS = Math.min(MAX_JOBS, navigator.hardwareConcurrency || 2);

export async function gradeInBrowser(
  files: Files,
  { suite, grading }: RunSettings,
  isCrowded: boolean,
  signal: AbortSignal,
): ReturnType<ClassGrader["grade"]> {
  const job = { files, task: taskOf(grading), suite: suite?.name as SuiteName, seed: suite?.seed ?? "" };
  const result = await runJob(job, { signal });
  if (!result) return undefined;
  if ("failure" in result) return isCrowded ? undefined : { reason: result.failure.replace(/\.$/, "") };
  if ("reason" in result) return result;
  // Another student's program may have taken the time or the memory.
  return isCrowded && /^(time|memory)-limit$/.test(result.report.verdict) ? undefined : result;
}
