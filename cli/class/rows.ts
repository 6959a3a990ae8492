// A student's final result: the outcome, with the teacher's override and what a person should look at.

import { someOf } from "../../worker/core/grade/index.ts";
import { listOf, reveal } from "../../worker/core/puzzle/index.ts";
import { failedSecondCheck, type Report, tallyInWords } from "../../worker/core/report/index.ts";
import type { Outcome } from "./grade-students.ts";
import { groupBy } from "./group-by.ts";
import type { Override, Overrides } from "./overrides.ts";
import type { Roster } from "./roster.ts";
import { mainEntryOf } from "./uploads.ts";

export const NOT_GRADED = "not-graded";

/** Notes that say that the grader had to choose, or that the student may have solved another task than ours. */
const FLAGGED_NOTES = [
  "entry-tried",
  "driver-failed",
  "driver-replaced",
  "not-graded",
  "not-loaded",
  "other-cells",
  "slides-to-end",
  "whole-turn",
  "only-side-four",
];

/** More than a flag names, so that a whole class of one starter file costs no time. */
const MAX_TWINS = 10;

export interface Row extends Outcome {
  verdict: string;
  /** The override's, if there is one. */
  score?: number;
  override?: Override;
  isLate: boolean;
}

function flagsOn(report: Report): string[] {
  return [
    failedSecondCheck(report)
      ? `passed the suite, but failed the second check: ${tallyInWords(report.secondCheck)}`
      : [],
    report.cause ? `not a mistake of logic: ${report.cause.message}` : [],
    report.notes.filter(({ code }) => FLAGGED_NOTES.includes(code)).map(({ message }) => message),
  ].flat();
}

interface Context {
  version: number;
  overrides: Overrides;
  roster?: Roster;
}

export function makeRows(outcomes: Outcome[], { version, overrides, roster }: Context): Row[] {
  const byCode = groupBy(outcomes, ({ codeDigest }) => codeDigest);
  const listed = new Map(roster?.people.map((person) => [person.id, person]));
  return outcomes.map((outcome) => {
    const { student, report, reason, codeDigest } = outcome;
    const override = overrides.get(student);
    const person = listed.get(student.id ?? "");
    const twins = codeDigest
      ? (byCode.get(codeDigest) ?? []).slice(0, MAX_TWINS).filter((other) => other !== outcome)
      : [];
    const sinceVersion2 = [
      report ? flagsOn(report) : `not graded: ${reason}`,
      outcome.flags,
      twins.length > 0 ? `identical to ${someOf(twins.map((twin) => mainEntryOf(twin.student)))}` : [],
      roster && !person ? "not in the roster" : [],
    ];
    const flags = [
      student.namesakes.length > 0 ? `duplicate name: see also ${listOf(student.namesakes)}` : [],
      // The rows of version 1 stay as they were.
      version > 1 ? sinceVersion2.flat() : [],
      override ? `overridden${report ? ` from ${report.score}` : ""}: ${override.reason}` : [],
    ];
    return {
      ...outcome,
      verdict: report?.verdict ?? NOT_GRADED,
      score: override?.score ?? report?.score,
      override,
      isLate: Boolean(person?.isLate) || student.siteNames.some(({ isLate }) => isLate),
      flags: flags.flat().map(reveal),
    };
  });
}
