import type { SuiteName } from "../../worker/core/judge/suites/suites.ts";

/** assignment.json, in the zip. It has no seed, since each run draws its own. */
export interface Assignment {
  suite?: SuiteName;
  input?: string;
  timeLimit: number;
  points: number;
}
