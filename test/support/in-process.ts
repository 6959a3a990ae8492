// Grades with real compilers and isolation, but without the cost of starting the command.

import { gradeSource } from "../../cli/process/host.ts";
import { bubblewrap, ISOLATION_OFF } from "../../cli/process/isolation.ts";
import { toolFor } from "../../cli/process/toolchains.ts";
import { ownExam, suiteExam } from "../../worker/core/grade/exam.ts";
import { reasonInWords } from "../../worker/core/grade/host.ts";

const best = bubblewrap([]);
const isolation = typeof best === "string" ? ISOLATION_OFF : best;

export const filesOf = (files) => new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]));

/** Whether slide2048 finds the tools of these languages. */
export const canRun = (...names) => names.every(toolFor);

/** The report on some files, with their language. By default on the two sample cases. No score is thrown. */
export async function gradeFiles(files, { suite = "sample", cases = "", ...options } = {}) {
  const exam = cases ? ownExam(cases) : suiteExam(suite, "a");
  const defaults = { isolation, timeLimit: 5, secondCheck: true };
  const result = await gradeSource(filesOf(files), exam, { ...defaults, ...options });
  if ("reason" in result) throw new Error(reasonInWords(result));
  return { ...result.report, language: result.language };
}
