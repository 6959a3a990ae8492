// Notes on the cases themselves: a suite, or a teacher's file under audit.
import { count, type Direction, listOf } from "../../puzzle/index.ts";
import { type NoteSection, noteMaker } from "./entry.ts";

export const SUITE_NOTES = {
  "no-second-check": {
    place: "remark",
    words: ({ suite }: { suite: string }) =>
      `The suite ${suite} has few crowded lines, so a program that is wrong on those can pass it. ${suite === "standard" ? "Try the suite thorough, or grade the program itself." : "Grade the program itself."}`,
  },
  "not-the-suite": {
    place: "remark",
    words: ({ suite, seed }: { suite: string; seed: string }) =>
      `These are no longer the cases of the practice suite ${suite}, seed ${seed}, so there is no score.`,
  },
  "direction-untested": {
    place: "remark",
    words: ({ directions }: { directions: Direction[] }) =>
      `No case moves ${listOf(directions, "or")}, so any mistake made only there would pass.`,
  },
  "audit-cut-short": {
    place: "remark",
    words: ({ cases }: { cases: number }) =>
      `Only the first ${count(cases, "case")} were audited. Later ones may catch more.`,
  },
  "audit-limits": {
    place: "remark",
    words: () =>
      "An audit tries only the known mistakes, each made on every side and in every line. It cannot promise that a program which passes is right: one may fail only on some side, some tile or some rare line. The suite thorough looks for those.",
  },
} satisfies NoteSection;

/** As `note`, for code that the verifier loads. */
export const suiteNote = noteMaker(SUITE_NOTES);
