// Faults that are not in the slide's logic. Each needs evidence that wrong logic alone would not give.
import type { Cause, Report } from "../../report/index.ts";
import type { BudgetedRunner } from "../runner.ts";
import { causeInAnswers } from "./answer-count.ts";
import type { Evidence } from "./evidence.ts";
import { causeOfSilence } from "./no-answers.ts";

export const findCause = async (evidence: Evidence, runner: BudgetedRunner): Promise<Cause | undefined> =>
  causeOfSilence(evidence) ?? (await causeInAnswers(evidence, runner));

/** The verdict and the score stay. The diagnosis goes, since it would explain a slide that never took place. */
export function withCause(report: Report, cause: Cause): Report {
  const { works, stages, condition, smallestLine, smallestFailure, culprit, ...rest } = report;
  return { ...rest, cause, mistakes: [] };
}
