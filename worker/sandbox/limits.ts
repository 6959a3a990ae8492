import type { Budget } from "../core/grade/index.ts";
import { numeral } from "../core/puzzle/index.ts";
import type { CaseList } from "../core/verify/index.ts";

const KIB = 1024;
export const MAX_SOURCE_BYTES = 256 * KIB;
/** An unhurried right program answers this much within one run's fuel. */
export const MAX_CASES_BYTES = 160 * KIB;
export const MAX_CASES = 2000;
export const MAX_OUTPUT_BYTES = 2048 * KIB;
export const MAX_ERROR_BYTES = 4 * KIB * KIB;
export const MAX_OUTPUT_LINES = 25_000;
export const MAX_WRITES = 150_000;
/** QuickJS's stack and data included. With the largest body beside it, this still fits a Worker's 128 MB. */
export const MEMORY_BYTES = 32 * KIB * KIB;

/** A unit of fuel is one call or one turn of a loop inside QuickJS itself. */
export const BUDGET: Budget = { run: 100e6, total: 350e6, least: 4e6 };
/** What the host does for a program counts towards the total too: to set up a run, and to take and judge its output. */
export const FUEL_FOR = { run: 400_000, write: 800, byte: 80, line: 5000 };

export const whySourceIsTooLong = (bytes: number): string | undefined =>
  bytes > MAX_SOURCE_BYTES
    ? `The source is ${numeral(bytes)} bytes, over the limit of ${MAX_SOURCE_BYTES / KIB} KiB.`
    : undefined;

/** The count is looked at first, so that a great many cases are never written out. */
export const whyCasesAreTooMany = (cases: CaseList): string | undefined =>
  cases.count > MAX_CASES || cases.text.length > MAX_CASES_BYTES
    ? `These ${numeral(cases.count)} cases are too much for the sandbox's budget, which is ${numeral(MAX_CASES)} cases and ${MAX_CASES_BYTES / KIB} KiB. The slide2048 command takes more.`
    : undefined;
