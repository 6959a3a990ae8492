import { type Exam, suiteExam } from "../../worker/core/judge/grade.ts";
import { SUITE_NAMES, SUITES } from "../../worker/core/judge/suites/suites.ts";
import { DEFAULT_POINTS, DEFAULT_TIME_LIMIT } from "../options.ts";
import { type ExamOptions, examFrom } from "../reporting.ts";
import { UsageError } from "../usage-error.ts";
import type { RunFolder, Settings } from "./run-folder.ts";

export interface Choices extends ExamOptions {
  timeLimit?: number;
}

function examOf(folder: RunFolder, { suite }: Settings): Exam {
  if (!suite) return examFrom({ input: folder.pathOf("own-cases.txt") });
  const name = SUITE_NAMES.find((one) => one === suite.name && SUITES[one].version === suite.version);
  if (!name) throw new UsageError(`the run in ${folder.path} is on a suite that this slide2048 does not have`);
  return suiteExam(name, suite.seed, suite.seedSource);
}

/** Begins a run, or goes on with the one in the folder. A whole class is graded alike, so only the points may change. */
export function settle(folder: RunFolder, choices: Choices): { exam: Exam; settings: Settings } {
  const before = folder.readSettings();
  const exam = before ? examOf(folder, before) : examFrom(choices, crypto);
  const timeLimit = before?.timeLimit ?? choices.timeLimit ?? DEFAULT_TIME_LIMIT;
  const changed = [
    choices.suite !== undefined && choices.suite !== exam.suite?.name && "--suite",
    choices.seed !== undefined && choices.seed !== exam.suite?.seed && "--seed",
    choices.timeLimit !== undefined && choices.timeLimit !== timeLimit && "--time-limit",
    before && choices.input !== undefined && examFrom(choices).cases.text !== exam.cases.text && "--input",
  ].find(Boolean);
  if (changed)
    throw new UsageError(
      `the run in ${folder.path} has another ${changed}; leave it out to go on, or give another --out`,
    );

  const settings = { suite: exam.suite, timeLimit, points: choices.points ?? before?.points ?? DEFAULT_POINTS };
  folder.begin(settings, exam.suite ? undefined : exam.cases.text);
  return { exam, settings };
}
