// Notes on a program: which file was run, how the run ended, and what the machine lacked.

import { listOf, numeral, reveal } from "../../puzzle/index.ts";
import type { NoteSection } from "./entry.ts";
import { type Fault, faultInWords } from "./faults.ts";

type Stop = { fault: Fault };
const stopped = ({ fault }: Stop) => `The program ${faultInWords(fault)}.`;
/** An exit status tells a beginner nothing. */
const briefOfExit =
  (words: string) =>
  ({ fault }: Stop) =>
    fault.kind === "exit" ? words : undefined;
const costsNothing = (what: string) =>
  `The program ${what}, but only after it had answered every case. That costs nothing here; other judges may fail it.`;

export const RUN_NOTES = {
  "compile-error": { place: "run", yieldsToCause: true, words: stopped },
  "runtime-error": {
    place: "run",
    yieldsToCause: true,
    words: stopped,
    brief: briefOfExit("The program stopped with an error."),
  },
  "time-limit": { place: "run", words: stopped },
  "memory-limit": { place: "run", words: stopped },
  "output-limit": { place: "run", words: stopped },
  "exit-status": {
    place: "remark",
    words: ({ fault }: Stop) => costsNothing(faultInWords(fault)),
    brief: briefOfExit(costsNothing("ended with an error code")),
  },
  "right-but-slow": {
    place: "run",
    flagsRow: true,
    words: () => "Every answer was right, and only the time was too long.",
  },
  culprit: {
    place: "data",
    words: ({ caseNumber, fault }: Stop & { caseNumber: number }) =>
      `Run on case ${numeral(caseNumber)} alone, it ${faultInWords(fault)}. The other cases were run again in smaller groups, and what was answered counts.`,
  },
  "no-culprit": {
    place: "remark",
    yieldsToCause: true,
    words: () =>
      "No one case is to blame: every case was answered, in this run or in smaller groups, and those answers count.",
  },
  "never-answers": {
    place: "remark",
    yieldsToCause: true,
    words: ({ mayMissInput }: { mayMissInput: boolean }) =>
      `It answered none of the cases that it was tried on, in groups or alone.${mayMissInput ? " The cases come as a path in the first argument, and on stdin." : ""}`,
  },
  "depends-on-other-cases": {
    place: "run",
    words: () =>
      "The smallest failing case passes when it is run alone. Something is left over from the case before, such as a list that is never cleared, or the output is random.",
  },
  "skips-cases": {
    place: "form",
    words: () =>
      "A case with no answer is answered when it is run alone. The input has many cases, one a line: read them all.",
  },

  entry: {
    place: "remark",
    words: ({ path }: { path: string }) => `Of several source files, ${reveal(path)} was taken as the entry.`,
  },
  "entry-tried": {
    place: "remark",
    flagsRow: true,
    words: ({ among, path, why }: { among: string; path: string; why: string }) =>
      `${among} could each be the entry. ${reveal(path)} was graded, because ${why}.`,
  },
  dialect: {
    place: "remark",
    words: ({ language }: { language: string }) =>
      `The program was run as ${language}, because it has code that only that version takes.`,
  },
  "driver-replaced": {
    place: "remark",
    flagsRow: true,
    words: ({ path }: { path: string }) =>
      `${reveal(path)} was not graded, because the teacher's driver has the same name and replaces it.`,
  },
  "driver-failed": {
    place: "remark",
    flagsRow: true,
    words: ({ driver }: { driver: string }) =>
      `The teacher's driver, ${reveal(driver)}, got no answer from this code. Check that its files, classes and functions have the names that the assignment asks for.`,
  },
  "file-renamed": {
    place: "remark",
    words: ({ name }: { name: string }) =>
      `The teacher's driver needs a file called ${name}, so the only source file was given that name.`,
  },

  "command-isolated": {
    place: "run",
    words: () => "Under isolation a command sees only the files that it names. Show it others with --expose PATH.",
  },
  "not-isolated": {
    place: "remark",
    isOpen: true,
    words: ({ why }: { why: string }) =>
      `The program ran with no isolation, because ${why}. It could reach the files and the network of whoever ran it.`,
  },
  "no-other-user": {
    code: "not-isolated",
    words: () => "The program could not be run as another user, so it could reach the grader's files.",
  },
  "network-not-blocked": {
    place: "remark",
    isOpen: true,
    words: () => "The network could not be blocked on this machine, so the program could reach it.",
  },
  "memory-not-watched": {
    place: "remark",
    words: () =>
      "Memory cannot be watched on this system, so the memory limit was not applied. Time was measured by the clock.",
  },

  "missing-feature": {
    place: "run",
    words: ({ features }: { features: string[] }) =>
      `The program looked for ${listOf(features)}, which the sandbox does not have.`,
  },
} satisfies NoteSection;
