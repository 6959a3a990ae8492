// What a student is told, in the order in which it is told. The text formats and the pages only lay this out.
import { type Note, reveal, sumOf } from "../puzzle/index.ts";
import { hasFixedSide, whatToTry } from "./advice.ts";
import { entryIn, NOTES, VERDICTS, type Verdict } from "./messages/index.ts";
import { type Point, pointsOf, type Section, sectionOf } from "./sections.ts";
import { type ShownFailure, shownFailures } from "./shown-failures.ts";
import type { NamedMistake, Report, RuleResult } from "./types.ts";
import { decidingTally, failedSecondCheck, reachInWords } from "./words.ts";

export interface Log {
  title: string;
  /** With what cannot be seen spelt out. */
  lines: string[];
}

export interface Feedback {
  /** A fault that is not logic, and its cure. These come before the verdict. */
  opening: Section[];
  /** After the verdict: what works, what is wrong, the smallest line, and what to try. */
  sections: Section[];
  /** `isUrgent` if it says why the program stopped. It then comes before the failures. */
  log?: Log & { isUrgent: boolean };
  failures: ShownFailure[];
  /** The notes that no section holds. */
  remarks: string[];
  /** Empty if they would mislead. */
  rules: RuleResult[];
}

/** Mistakes and stages that are told in full. More would not fit the first screen. */
const MAX_FAULTS = 2;
/** A second stage with a smaller share of the wrong lines only distracts from the first. */
const MIN_STAGE_SHARE = 0.2;

function whatWorks(report: Report): Point[] {
  if (report.verdict === "presentation-error") return pointsOf("Every answer has the right tiles.");
  const suite = failedSecondCheck(report) && "It passes the suite, and fails only on the harder cases that follow.";
  return pointsOf([suite, report.works].filter(Boolean).join(" "));
}

function logicFaults(report: Report, mistakes: NamedMistake[]): Point[] {
  const { stages = [], condition } = report;
  const named = mistakes.slice(0, MAX_FAULTS).map((mistake) => ({
    lead: `${mistake.title}.`,
    text: `${mistake.evidence} ${reachInWords(mistake, report)}`,
  }));
  const wrongLines = sumOf(stages.map(({ lines }) => lines));
  const mainStages = stages.filter(({ lines }, at) => at === 0 || lines >= MIN_STAGE_SHARE * wrongLines);
  const { passed, total } = decidingTally(report);
  const isExplained = sumOf(report.mistakes.map(({ explains }) => explains)) >= total - passed;
  const shownStages = isExplained ? [] : mainStages.slice(0, MAX_FAULTS - named.length);
  const others = mistakes.slice(MAX_FAULTS).map(({ title }) => `${title}.`);
  return [
    ...named,
    ...pointsOf(others.length > 0 && `Also: ${others.join(" ")}`),
    ...pointsOf(...shownStages.map(({ message }) => message), named.length === 0 && condition),
  ];
}

const isStopped = (verdict: Verdict) => VERDICTS.indexOf(verdict) < VERDICTS.indexOf("wrong-answer");

function logOf({ log, verdict, cause }: Report): Feedback["log"] {
  if (!log) return undefined;
  const title = verdict === "compile-error" ? "The compiler said" : "The program said";
  // The dots keep the spaces at each end from being spelt out.
  const lines = log.split("\n").map((line) => reveal(`.${line.replaceAll("\t", "    ")}.`).slice(1, -1));
  return { title, lines, isUrgent: isStopped(verdict) || cause !== undefined };
}

export function feedbackOf(report: Report): Feedback {
  const { cause } = report;
  const placeOf = (note: Note) => entryIn(NOTES, note).place;
  const notes = report.notes.filter((note) => placeOf(note) !== "data");
  const remarksBeside = (isTold: (note: Note) => boolean) =>
    notes.filter((note) => !isTold(note)).map(({ message }) => message);
  const log = logOf(report);
  if (cause) {
    const opening = [
      ...sectionOf("The cause", pointsOf(cause.message)),
      ...sectionOf("The cure", pointsOf(cause.cure)),
    ];
    const remarks = remarksBeside((note) => placeOf(note) === "form" || entryIn(NOTES, note).yieldsToCause === true);
    return { opening, sections: [], log, failures: [], remarks, rules: [] };
  }

  const mistakes = report.mistakes.filter(({ toldWith }) => !toldWith);
  const failures = shownFailures(report);
  const isSideToBlame = hasFixedSide(report);
  const logic = isSideToBlame ? [] : logicFaults(report, mistakes);
  const isAboutForm = logic.length === 0 && !isSideToBlame;
  const isTold = (note: Note) => placeOf(note) === "run" || (isAboutForm && placeOf(note) === "form");
  const told = pointsOf(...notes.filter(isTold).map(({ message }) => message));
  const sections = [
    ...sectionOf("What works", whatWorks(report)),
    ...sectionOf("What is wrong", isStopped(report.verdict) ? [...told, ...logic] : [...logic, ...told]),
    ...sectionOf("The smallest line", pointsOf(!isSideToBlame && report.smallestLine?.message)),
    ...sectionOf("What to try", whatToTry(report, mistakes.slice(0, MAX_FAULTS), failures)),
  ];
  const rules = report.verdict === "compile-error" || failedSecondCheck(report) ? [] : report.rules;
  return { opening: [], sections, log, failures, remarks: remarksBeside(isTold), rules };
}
