// From flags to how a submission is graded, whatever the cases are.

import { basename } from "node:path";
import {
  DEFAULT_TIME_LIMIT,
  type Driver,
  decodeSource,
  type Grading,
  languageOfDriver,
} from "../worker/core/grade/index.ts";
import { readWhole } from "./io.ts";

/** A grading, as flags give it. */
export interface GradingOptions extends Partial<Omit<Grading, "driver">> {
  /** A path. */
  driver?: string;
}

function readDriver(path: string): Driver {
  const driver = { name: basename(path), text: decodeSource(readWhole(path)) };
  // A file that cannot be a driver is refused now, and not once for each student.
  languageOfDriver(driver);
  return driver;
}

export const gradingFrom = (options: GradingOptions): Grading => ({
  timeLimit: options.timeLimit ?? DEFAULT_TIME_LIMIT,
  secondCheck: options.secondCheck ?? true,
  function: options.function,
  game: options.game,
  driver: options.driver === undefined ? undefined : readDriver(options.driver),
});

/** The first flag that asks for something other than what is stored. A flag that is left out asks for nothing. */
export function changedFlag(stored: Grading, options: GradingOptions): string | undefined {
  const { timeLimit, secondCheck, function: name, driver } = gradingFrom(options);
  if (options.timeLimit !== undefined && timeLimit !== stored.timeLimit) return "--time-limit";
  if (!secondCheck && stored.secondCheck) return "--no-second-check";
  if (name !== undefined && name !== stored.function) return "--function";
  if (options.game && !stored.game) return "--game";
  if (driver && (driver.name !== stored.driver?.name || driver.text !== stored.driver.text)) return "--driver";
  return undefined;
}
