// A program in its scratch folder, as the core's grader wants it.
import { writeFileSync } from "node:fs";
import { endOfLog } from "../../worker/core/judge/run/log.ts";
import type { Budget, Fault, Run } from "../../worker/core/judge/run/runner.ts";
import { attempt } from "../usage-error.ts";
import { type Execution, execute, type Limits, MIB } from "./execute.ts";
import type { Isolation, Site } from "./isolation.ts";
import { OUT_OF_MEMORY } from "./languages.ts";

export interface Conditions {
  isolation: Isolation;
  /** In seconds, for one run. */
  timeLimit: number;
  strict?: boolean;
  /** Other programs run meanwhile, so a time-out proves nothing. */
  isCrowded?: boolean;
}

/** Thrown in place of a time-out in a crowd. Grade the program again, alone. */
export class NeedsQuiet extends Error {}

const RUN_LIMITS = { memoryBytes: 512 * MIB, outputBytes: 16 * MIB };
export const BUILD_LIMITS: Limits = { milliseconds: 60_000, memoryBytes: 2048 * MIB, outputBytes: 64 * MIB };

export const budgetFor = ({ timeLimit }: Conditions): Budget => ({
  run: 1000 * timeLimit,
  total: 1000 * (3 * timeLimit + 15),
  least: 250,
});

export async function perform(
  command: string[],
  site: Site,
  conditions: Conditions,
  limits: Limits,
): Promise<Execution> {
  const execution = await execute(command, site, conditions.isolation, limits);
  if (execution.fault?.verdict === "time-limit" && conditions.isCrowded) throw new NeedsQuiet();
  return execution;
}

/** The scratch folder's name is new each time, and means nothing to the student. */
export const withoutScratch = (log: string, { scratch }: Site): string =>
  log.replaceAll(`${scratch.work}/`, "").replaceAll(`${scratch.root}/`, "");

const REFUSED_MEMORY: Fault = { verdict: "memory-limit", what: "ran out of memory" };

const THROUGH_PIPE = ["bash", "-o", "pipefail", "-c", '"$@" | cat', "-"];

/** A pipe costs two more processes, so only a program that turns out to need one gets it. */
async function performWhole(command: string[], site: Site, conditions: Conditions, limits: Limits): Promise<Execution> {
  const execution = await perform(site.needsPipe ? [...THROUGH_PIPE, ...command] : command, site, conditions, limits);
  if (site.needsPipe || !execution.hasReopenedStdout) return execution;
  site.needsPipe = true;
  const again = await performWhole(command, site, conditions, limits);
  return { ...again, milliseconds: execution.milliseconds + again.milliseconds };
}

export async function runOn(
  input: string,
  command: string[],
  site: Site,
  conditions: Conditions,
  allowance: number,
): Promise<Run> {
  attempt("write the cases", () => writeFileSync(site.scratch.cases, input));
  const limits = { ...RUN_LIMITS, milliseconds: allowance };
  const { stdout, stderr, milliseconds, fault } = await performWhole(
    [...command, site.scratch.cases],
    site,
    conditions,
    limits,
  );
  return {
    output: stdout,
    log: endOfLog(withoutScratch(stderr, site)),
    cost: milliseconds,
    fault: fault?.verdict === "runtime-error" && OUT_OF_MEMORY.test(stderr) ? REFUSED_MEMORY : fault,
  };
}
