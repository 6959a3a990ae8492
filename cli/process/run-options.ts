import type { Grading } from "../grading.ts";
import type { Isolation } from "./isolation.ts";

export interface RunOptions extends Grading {
  isolation: Isolation;
  strict?: boolean;
  /** The reader is a student, who can change the files but cannot give a flag. */
  isForStudent?: boolean;
  /** For a machine that has less than a build may usually take. */
  buildMemoryBytes?: number;
  /** Other programs run at the same time, and may be the cause of a time-out or a full disk. */
  isParallel?: boolean;
}

/** Thrown in place of a failure that another program may have caused. Grade the program again, alone. */
export class RetryAlone extends Error {}
