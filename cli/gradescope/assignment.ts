import type { Grading, SuiteName } from "../../worker/core/grade/index.ts";
import type { Visibility } from "../../worker/core/report/index.ts";

/**
 * assignment.json, in the zip. It has no seed, since each run draws its own.
 * A zip holds the grader that reads it, so no grader meets another version.
 */
export interface Assignment {
  version: 2;
  suite?: SuiteName;
  input?: string;
  points: number;
  visibility: Visibility;
  grading: Grading;
}
