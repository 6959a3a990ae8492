// Grades with real compilers and isolation, but without the cost of starting the command.

import { gradeSource } from "../../cli/process/grade-source.ts";
import { bubblewrap, ISOLATION_OFF } from "../../cli/process/isolation.ts";
import { LANGUAGES } from "../../cli/process/languages.ts";
import { locate } from "../../cli/process/tools.ts";
import { ownExam, suiteExam } from "../../worker/core/grade/exam.ts";

const best = bubblewrap([]);
const isolation = typeof best === "string" ? ISOLATION_OFF : best;

export const filesOf = (files) => new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]));

/** Whether slide2048 finds the tools of these languages. */
export const canRun = (...names) => names.every((name) => locate(LANGUAGES.find((one) => one.name === name).tool));

/** The report on some files, with their language. By default on the two sample cases. */
export async function gradeFiles(files, { suite = "sample", cases = "", ...options } = {}) {
  const exam = cases ? ownExam(cases) : suiteExam(suite, "a");
  const defaults = { isolation, timeLimit: 5, secondCheck: true };
  const { language, report } = await gradeSource(filesOf(files), exam, { ...defaults, ...options });
  return { ...report, language };
}
