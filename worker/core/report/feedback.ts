// What a student is told, in the order in which it is told. The text formats and the pages only lay this out.
import type { StageId } from "../explain/index.ts";
import { CHALLENGE, type Note, reveal, sumOf } from "../puzzle/index.ts";
import { entryIn, hasNote, NOTES, VERDICTS, type Verdict } from "./messages/index.ts";
import { type ShownFailure, shownFailures, sideOf } from "./shown-failures.ts";
import type { NamedMistake, Report, RuleResult } from "./types.ts";
import { decidingTally, exampleInWords, failedSecondCheck, reachInWords } from "./words.ts";

interface Point {
  /** Words to stress, before the text. */
  lead?: string;
  text: string;
  /** A case that the text speaks of, to copy and run. */
  input?: string;
}

export interface Section {
  title: string;
  points: Point[];
}

const pointsOf = (...texts: (string | false | undefined)[]): Point[] => texts.flatMap((text) => (text ? { text } : []));

const sectionOf = (title: string, points: Point[]): Section[] => (points.length > 0 ? [{ title, points }] : []);

const ONE_LINE_A_CASE = "Print one line for each case, and nothing else, in this form: 4 0 0 0|2 8 0 0|0 0 0 0|2 0 0 0";

const READ_THE_ERROR = "Read the error below. It says what went wrong, and often on which line of your code.";
const CRASH_ADVICE = "Look for an index past the end of a row, or for code that ends the program early.";

const FIXED_SIDE_ADVICE =
  "Look for a 4 or a 3 in your loops and in the sizes of your lists. Use the side that each case gives instead.";

const VERDICT_ADVICE: Partial<Record<Verdict, string>> = {
  "compile-error": "Fix the first error that the compiler reports. Later errors often follow from it.",
  "time-limit": "Look for a loop that never ends, or for code that waits for more input after the last case.",
  "memory-limit": "Look for a list that grows without end, or for a function that calls itself without end.",
  "output-limit": "Look for a loop that goes on printing after the last case.",
  "presentation-error": ONE_LINE_A_CASE,
};

/** For when no mistake has a name. */
const STAGE_ADVICE: Record<StageId, string> = {
  shape: "Fill each line up with zeros after you merge, so that it is as long as it was before.",
  sum: "Look where you write to a cell. A tile that moves or merges must leave its old cell, and overwrite no other tile. Check that no row index and column index are swapped.",
  packing:
    "Look at the step that closes the gaps. It must close every gap, also after merging, and toward the correct wall.",
  order: "Look where you pick or remove a tile. Work by position, since a tile can never pass another.",
  "too-many": "Look at your test for a merge. The two tiles must be equal, and neither may be made in this move.",
  pairing:
    "Look at the loop that finds pairs. It must start at the wall, skip blanks, and go on to the end of the line.",
};

/** From side 5 on, boards stop the program or come out in the wrong size. Their lines then mean nothing. */
const hasFixedSide = ({ notes, stages = [], failures }: Report): boolean =>
  hasNote({ notes }, "only-side-four") &&
  failures.some((failure) => sideOf(failure) === CHALLENGE.minSide + 1) &&
  (stages.length === 0 || stages[0].id === "shape");

function adviceOnVerdict({ verdict, log, mistakes, stages, function: graded }: Report, failures: ShownFailure[]) {
  if (verdict === "runtime-error") return log ? READ_THE_ERROR : CRASH_ADVICE;
  // No board is wrong, so answers are missing or too many. Without cases, the answers need not be boards.
  const isAboutCount = verdict === "wrong-answer" && mistakes.length === 0 && !stages?.length;
  const lacksAnswers = failures.every(({ input, view }) => input && view.kind === "texts");
  return isAboutCount && lacksAnswers && !graded ? ONE_LINE_A_CASE : VERDICT_ADVICE[verdict];
}

function whatToTry(report: Report, mistakes: NamedMistake[], failures: ShownFailure[]): Point[] {
  const { culprit, smallestFailure, stages = [] } = report;
  const onLogic =
    mistakes.length > 0 ? mistakes.map(({ advice }) => advice) : [stages[0] && STAGE_ADVICE[stages[0].id]];
  const advice = hasFixedSide(report)
    ? pointsOf(FIXED_SIDE_ADVICE)
    : pointsOf(adviceOnVerdict(report, failures), ...onLogic);
  if (culprit) return [...advice, { text: "Run this case alone, and see where it stops:", input: culprit.input }];
  const example = smallestFailure ?? mistakes[0]?.example;
  const input = example?.input ?? (stages[0] && failures[0]?.input);
  const task =
    mistakes.length > 0 ? "Test your fix on this case:" : "Run this case, and print the board after each step:";
  // A case that was not run is not among the failures that follow, so its answer is told here.
  const prediction = example && !example.observed && exampleInWords(example);
  return input ? [...advice, { text: prediction ? `${prediction} ${task}` : task, input }] : advice;
}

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
