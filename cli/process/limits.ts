// What a build and a run may use.
import { RUN_LIMITS as TIMED_RUN_LIMITS } from "../../worker/core/grade/index.ts";

export const MIB = 2 ** 20;
export const MAX_PROCESSES = 128;

export interface Limits {
  milliseconds: number;
  memoryBytes: number;
  /** For stdout, and for stderr. */
  outputBytes: number;
  /** For all the files that it writes. */
  fileBytes: number;
}

export const RUN_LIMITS = { ...TIMED_RUN_LIMITS, fileBytes: 64 * MIB };
export const BUILD_LIMITS: Limits = {
  milliseconds: 60_000,
  memoryBytes: 2048 * MIB,
  outputBytes: 64 * MIB,
  fileBytes: 512 * MIB,
};

/** Nearly all the memory. The rest is for the program's other needs. */
export const LARGE_STACK_BYTES = RUN_LIMITS.memoryBytes - 16 * MIB;
