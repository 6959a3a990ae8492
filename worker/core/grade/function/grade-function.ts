// The steps of grading a function, shared by the command, the edge and the browser.

import type { Report } from "../../report/index.ts";
import { withNotes } from "../../verify/index.ts";
import { type Exam, type GradeOptions, gradeProgram, hasPassed, withCause } from "../index.ts";
import type { Calling } from "./calling.ts";
import { chooseAuto, chooseByName, type NoChoice } from "./choose.ts";
import { doubtAbout } from "./doubts.ts";
import { functionRunner } from "./function-runner.ts";
import { type Code, type FailedRun, Harness } from "./harness.ts";
import { AUTO } from "./names.ts";
import type { Survey } from "./protocol.ts";
import type { Trial } from "./trial.ts";
import { describe, notGraded, otherBlank, returnsNothing, suspicions } from "./words.ts";

export type { Code };

export interface Found {
  harness: Harness;
  survey: Survey;
  trial: Trial;
  isAuto: boolean;
}

export type Finding = Found | NoChoice | FailedRun;

/** `name` may be "auto". */
export async function findFunction(code: Code, name: string): Promise<Finding> {
  const loaded = await Harness.load(code);
  if ("fault" in loaded) return loaded;
  const { harness, survey } = loaded;
  const isAuto = name === AUTO;
  const trial = await (isAuto ? chooseAuto(harness, survey) : chooseByName(harness, survey, name));
  if ("unclear" in trial) return trial;
  return doubtAbout(trial, survey, code.source) ?? { harness, survey, trial, isAuto };
}

export async function gradeFound(exam: Exam, found: Found | FailedRun, given: GradeOptions = {}): Promise<Report> {
  const options = { ...given, isFunction: true };
  // A file that cannot be loaded would fail in the same way each time, so it gets no reruns.
  if ("fault" in found)
    return gradeProgram(exam, { budget: { run: 1, total: 0, least: 1 }, run: () => found }, options);

  const { harness, survey, trial, isAuto } = found;
  const gradeAs = (calling: Calling) => gradeProgram(exam, functionRunner(harness, calling), options);
  let { calling } = trial;
  let report = await gradeAs(calling);
  // A few calls cannot always tell a function of lists from one of arrays.
  if (survey.hasNumpy && !hasPassed(report)) {
    const other = { ...calling, asNumpy: !calling.asNumpy };
    const otherReport = await gradeAs(other);
    if (hasPassed(otherReport)) [calling, report] = [other, otherReport];
  }
  const notes = [
    ...(report.verdict === "accepted" ? [] : suspicions(trial, survey, report.log)),
    ...otherBlank(calling),
    ...(isAuto ? notGraded(trial, survey) : []),
  ];
  const isSilent = trial.returnsNothing && trial.variety === 0 && report.mistakes[0]?.id === "unchanged";
  const explained = isSilent ? withCause(report, returnsNothing(trial)) : report;
  return { ...withNotes(explained, notes), function: describe({ ...trial, calling }, harness.code.fileName) };
}

export async function gradeFunction(
  exam: Exam,
  code: Code,
  name: string,
  options?: GradeOptions,
): Promise<Report | NoChoice> {
  const found = await findFunction(code, name);
  return "unclear" in found ? found : gradeFound(exam, found, options);
}
