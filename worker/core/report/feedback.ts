// What a student is told, as plain data. The text and the pages only lay it out.
import { CHALLENGE, type Note, RULES, reveal, sumOf } from "../puzzle/index.ts";
import {
  adviceOnStop,
  type Critique,
  FIXED_SIDE_ADVICE,
  isLineFunction,
  LEFT_OVER,
  ONE_LINE_A_CASE,
  problemOf,
} from "./advice.ts";
import { type ShownExample, showExample, showFailure, showLine, showMove, sideOf, smallestFirst } from "./examples.ts";
import { entryIn, hasNote, type NoteSection, VERDICTS } from "./messages/index.ts";
import type { NamedMistake, Report } from "./types.ts";
import { decidingTally, failedSecondCheck } from "./words.ts";

export interface Quotation {
  title: string;
  /** With what cannot be seen spelt out. */
  lines: string[];
}

/** The first screen tells one problem: what is wrong, an example, and one thing to try. */
export interface Feedback extends Partial<Critique> {
  example?: ShownExample;
  /** Notes that may change what the student does next. */
  notices: string[];
  /** The error that stopped the program. */
  error?: Quotation;
  /** The pages fold this. */
  more: {
    otherProblems: Critique[];
    examples: ShownExample[];
    remarks: string[];
    /** Such as the lines that were no answers, and what the program wrote to stderr. */
    quotations: Quotation[];
    /** Empty if they would mislead. */
    rules: { words: string; passed: number; total: number; weight?: number }[];
  };
}

type Lead = Partial<Critique> & { example?: ShownExample };

const MAX_OTHER_PROBLEMS = 2;
const MAX_OTHER_EXAMPLES = 2;
const MAX_QUOTED_LINES = 5;
const MAX_LOG_LINES = 12;
/** A second stage with a smaller share of the wrong lines only distracts from the first. */
const MIN_STAGE_SHARE = 0.2;

const isStopped = ({ verdict }: Report) => VERDICTS.indexOf(verdict) < VERDICTS.indexOf("wrong-answer");
const wordsOf = (note: Note) => note.brief ?? note.message;

/** Side 4 is right. From side 5 on, boards stop the program or come out in the wrong size, so their lines mean nothing. */
const hasFixedSide = (report: Report): boolean =>
  hasNote(report, "only-side-four") &&
  Math.min(...report.failures.map(sideOf)) === CHALLENGE.minSide + 1 &&
  (report.stages?.[0]?.id ?? "shape") === "shape";

/** A function of one line gets the same line twice, and gives two results. */
const keepsState = (report: Report): boolean =>
  isLineFunction(report) &&
  !report.mistakes.some(({ id }) => id === "spawns-tile") &&
  (report.smallestLine?.dependsOnBoard === true || hasNote(report, "depends-on-other-cases"));

function isFullyExplained(report: Report): boolean {
  const { passed, total } = decidingTally(report);
  return sumOf(report.mistakes.map(({ explains }) => explains)) >= total - passed;
}

/** A mistake that needs a larger board waits: the task may be only for 4 by 4. */
function mistakesToTell({ mistakes }: Report): NamedMistake[] {
  const needsLarger = ({ limits, scope }: NamedMistake) =>
    Number(limits?.includes("sides") === true && scope.sides[0] > CHALLENGE.minSide);
  return mistakes.filter(({ toldWith }) => !toldWith).sort((a, b) => needsLarger(a) - needsLarger(b));
}

/** The named mistakes, or else the steps that go wrong. */
function problemsOfLogic(report: Report): Critique[] {
  const isExplained = isFullyExplained(report);
  const named = mistakesToTell(report).map((mistake) => problemOf(mistake, report, isExplained));
  const { stages = [] } = report;
  const wrongLines = sumOf(stages.map(({ lines }) => lines));
  const steps = stages
    .filter(({ lines }, at) => at === 0 || lines >= MIN_STAGE_SHARE * wrongLines)
    .map(({ title, message, advice }) => ({ what: title ?? message, advice }));
  if (keepsState(report)) return [LEFT_OVER, ...(stages[0]?.id === "shape" ? steps.slice(0, 1) : [])];
  return named.length > 0 ? named : steps;
}

/** The smallest failure, unless it may show another mistake than the one that is told. */
function exampleOfLogic(report: Report): ShownExample | undefined {
  const { smallestFailure, smallestLine, function: graded } = report;
  const [first, second] = keepsState(report) ? [] : mistakesToTell(report);
  const dependsOnBoard = isLineFunction(report) ? keepsState(report) : smallestLine?.dependsOnBoard;
  const isOnlyMistake = !first || (!second && isFullyExplained(report));
  if (isOnlyMistake && smallestFailure) return showExample(smallestFailure, graded, dependsOnBoard);
  if (isOnlyMistake && smallestLine && !dependsOnBoard && !graded) return showLine(smallestLine);
  const example = first?.example ?? smallestFirst(report.failures)[0];
  return example?.input ? showExample(example, graded, dependsOnBoard) : undefined;
}

function exampleOfStop({ stoppedAt, culprit, function: graded }: Report): ShownExample | undefined {
  if (graded && stoppedAt) {
    const place = `line ${stoppedAt.line} of ${reveal(stoppedAt.file)}`;
    return stoppedAt.call
      ? { call: { code: stoppedAt.call, outcome: `never returned: it was stopped at ${place}` } }
      : { remark: `It was stopped at ${place}.` };
  }
  return culprit && !graded ? { title: "It stops on this case", input: culprit.input } : undefined;
}

/** `onRun` and `onForm` are the notes of those places. The first of them becomes the lead if nothing else is. */
function leadOf(report: Report, onRun: Note[], onForm: Note[], logic: Critique[]): Lead {
  const { cause, verdict, failures } = report;
  if (cause) return { what: cause.message, advice: cause.cure };
  const note = onRun.at(0) ?? onForm.at(0);
  if (report.wrongMove) {
    // A key that never works looks like tiles that never move, and says more.
    return { ...(note ? { what: note.message } : logic[0]), example: showMove(report.wrongMove) };
  }
  if (hasFixedSide(report)) {
    const what = onRun.find(({ code }) => code === "only-side-four")?.message;
    return { what, advice: FIXED_SIDE_ADVICE, example: isStopped(report) ? exampleOfStop(report) : undefined };
  }
  if (isStopped(report)) {
    const advice = adviceOnStop(report, hasNote(report, "no-culprit") || hasNote(report, "right-but-slow"));
    return { what: note && wordsOf(note), advice, example: exampleOfStop(report) };
  }
  if (logic.length > 0) return { ...logic[0], example: exampleOfLogic(report) };
  if (verdict === "accepted") return {};

  const [failure] = smallestFirst(failures);
  const example = failure && showFailure(failure, report);
  // With only a key, the answers need not be boards.
  const lacksBoards = failures.every(({ input }) => input) && example?.picture?.kind !== "boards";
  const isAboutForm = onForm.length > 0 && (verdict === "presentation-error" || lacksBoards);
  return { what: note && wordsOf(note), advice: isAboutForm ? ONE_LINE_A_CASE : undefined, example };
}

/** Each is unlike the others, and unlike the first screen's. One missing answer looks like another. */
function otherExamples(report: Report, lead: Lead): ShownExample[] {
  if (report.cause || report.game || keepsState(report)) return [];
  const keyOf = ({ call, input, caseNumber }: ShownExample) => call?.code ?? (input || caseNumber);
  const told = new Set(lead.example && [keyOf(lead.example)]);
  return smallestFirst(report.failures)
    .filter(({ actual }, at) => actual || (at === 0 && !lead.example && !report.function))
    .slice(0, 4 * MAX_OTHER_EXAMPLES)
    .map((failure) => showFailure(failure, report))
    .filter((example) => !told.has(keyOf(example)) && told.add(keyOf(example)))
    .slice(0, MAX_OTHER_EXAMPLES);
}

function logOf({ log, verdict, stoppedAt }: Report): Quotation | undefined {
  if (!log) return undefined;
  const title = verdict === "compile-error" ? "The compiler said" : "The program said";
  // The example has the call.
  const lines = log.split("\n").filter((line) => !stoppedAt?.call || !line.endsWith(stoppedAt.call));
  // The dots keep the spaces at each end from being spelt out.
  return { title, lines: lines.map((line) => reveal(`.${line.replaceAll("\t", "    ")}.`).slice(1, -1)) };
}

/** Debug prints would push the feedback off the screen. */
const endOf = ({ title, lines }: Quotation): Quotation => ({
  title,
  lines: lines.length > MAX_LOG_LINES ? ["…", ...lines.slice(-MAX_LOG_LINES)] : lines,
});

function extraLinesOf({ extraLines, function: graded }: Report): Quotation | undefined {
  if (graded) return undefined;
  const lines = extraLines.map(({ line, text }) => `line ${line}: ${reveal(text)}`);
  if (lines.length > MAX_QUOTED_LINES) lines.splice(MAX_QUOTED_LINES, lines.length, "…");
  return lines.length > 0 ? { title: "Extra lines", lines } : undefined;
}

/** What the diagnosis knows besides. It speaks of boards, and after the second check only of large ones. */
function remarksOnLogic(report: Report): string[] {
  if (report.cause || hasFixedSide(report)) return [];
  const [mistake] = report.mistakes;
  const isOnBoards = !isLineFunction(report) && !failedSecondCheck(report);
  return [
    failedSecondCheck(report) && "It passes the suite, and fails only on the harder cases that follow.",
    isOnBoards && report.works,
    !isLineFunction(report) && !mistake && report.condition,
    mistake?.limits?.includes("tied") && "These cases cannot tell this mistake from a similar one.",
  ].filter((remark) => typeof remark === "string");
}

/** `catalogue` must have the report's notes. The verifier gives only OUTPUT_NOTES, so that it need not load the rest. */
export function feedbackOf(report: Report, catalogue: NoteSection): Feedback {
  const { cause } = report;
  const notes = report.notes.filter((note) => {
    const { place, yieldsToCause } = entryIn(catalogue, note);
    // A function prints nothing: we wrote its output.
    if (place === "form") return !cause && !report.function;
    if (note.code === "depends-on-other-cases" && keepsState(report)) return false;
    return place !== "data" && !(cause && yieldsToCause);
  });
  const onRun = notes.filter((note) => entryIn(catalogue, note).place === "run");
  const onForm = notes.filter((note) => entryIn(catalogue, note).place === "form");
  const logic = cause || hasFixedSide(report) ? [] : problemsOfLogic(report);
  const lead = leadOf(report, onRun, onForm, logic);

  const isUrgent = (note: Note) => onRun.includes(note) || entryIn(catalogue, note).flagsRow === true;
  const untold = notes.filter((note) => wordsOf(note) !== lead.what);
  const log = logOf(report);
  // Of an endless loop, the example says all that the log does.
  const isLoopShown = !cause && report.verdict === "time-limit" && report.stoppedAt !== undefined;
  const error = (isStopped(report) || (cause && !report.function)) && !isLoopShown ? log : undefined;
  const hasRules = !cause && report.verdict !== "compile-error" && !failedSecondCheck(report);
  return {
    ...lead,
    notices: untold.filter(isUrgent).map(wordsOf),
    error,
    more: {
      otherProblems: logic.filter(({ what }) => what !== lead.what).slice(0, MAX_OTHER_PROBLEMS),
      examples: otherExamples(report, lead),
      remarks: [...remarksOnLogic(report), ...untold.filter((note) => !isUrgent(note)).map(wordsOf)],
      quotations: [extraLinesOf(report), error || !log ? undefined : endOf(log)].filter((one) => one !== undefined),
      rules: hasRules ? report.rules.map(({ id, ...tally }) => ({ words: RULES[id], ...tally })) : [],
    },
  };
}
