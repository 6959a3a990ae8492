import { type Exam, SUITE_NAMES, SUITES, suiteExam } from "../../worker/core/grade/index.ts";
import { changedFlag, type GradingOptions, gradingFrom } from "../grading.ts";
import { warn } from "../io.ts";
import { DEFAULT_POINTS } from "../options.ts";
import { type ExamOptions, examFrom } from "../reporting.ts";
import { UsageError } from "../usage-error.ts";
import { type RunFolder, type Settings, VERSION } from "./run-folder.ts";

export type Choices = ExamOptions & GradingOptions;

export interface Plan {
  exam: Exam;
  settings: Settings;
  /** What the assignment was worth in the run that goes on. */
  earlierPoints?: number;
}

function examOf(folder: RunFolder, { suite }: Settings): Exam {
  if (!suite) return examFrom({ input: folder.pathOf("own-cases.txt") });
  const name = SUITE_NAMES.find((one) => one === suite.name && SUITES[one].version === suite.version);
  if (!name) throw new UsageError(`the run in ${folder.path} is on a suite that this slide2048 does not have`);
  return suiteExam(name, suite.seed, suite.seedSource);
}

function planNewRun(choices: Choices): Plan {
  const exam = examFrom(choices, crypto);
  const points = choices.points ?? DEFAULT_POINTS;
  return { exam, settings: { version: VERSION, suite: exam.suite, points, grading: gradingFrom(choices) } };
}

/** A whole class is graded alike, so only the points may change. */
function planResume(folder: RunFolder, stored: Settings, choices: Choices): Plan {
  const exam = examOf(folder, stored);
  const changed = [
    choices.suite !== undefined && choices.suite !== exam.suite?.name && "--suite",
    choices.seed !== undefined && choices.seed !== exam.suite?.seed && "--seed",
    choices.input !== undefined && examFrom(choices).cases.text !== exam.cases.text && "--input",
    changedFlag(stored.grading, choices),
  ].find(Boolean);
  if (changed) {
    const problem = changed === "--no-second-check" ? `began without ${changed}` : `has another ${changed}`;
    throw new UsageError(`the run in ${folder.path} ${problem}; leave it out to go on, or give another --out`);
  }
  if (stored.version === 1)
    warn(
      `slide2048: the run in ${folder.path} is of version 1, and goes on with its old rules, so that the class is graded alike: no second check, a row for each file or folder, and the same columns. Its feedback files are kept as they are. For today's rules, give another --out`,
    );
  return { exam, settings: { ...stored, points: choices.points ?? stored.points }, earlierPoints: stored.points };
}

/** A new run, or the one that is in the folder. Nothing is written yet. */
export function planRun(folder: RunFolder, choices: Choices): Plan {
  const stored = folder.readSettings();
  return stored ? planResume(folder, stored, choices) : planNewRun(choices);
}
