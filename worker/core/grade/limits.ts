// The limits of a program that is timed by the clock: a process, or Python in the browser.
import type { Budget } from "./runner.ts";

/** In seconds. */
export const DEFAULT_TIME_LIMIT = 5;
export const RUN_LIMITS = { memoryBytes: 512 * 2 ** 20, outputBytes: 16 * 2 ** 20 };

export const budgetOf = (timeLimit = DEFAULT_TIME_LIMIT): Budget => ({
  run: 1000 * timeLimit,
  total: 1000 * (3 * timeLimit + 15),
  least: 250,
});
