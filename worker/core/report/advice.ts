// What a student should try next.

import type { StageId } from "../explain/index.ts";
import { CHALLENGE } from "../puzzle/index.ts";
import { hasNote, type Verdict } from "./messages/index.ts";
import { type Point, pointsOf } from "./sections.ts";
import { type ShownFailure, sideOf } from "./shown-failures.ts";
import type { NamedMistake, Report } from "./types.ts";
import { exampleInWords } from "./words.ts";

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
export const hasFixedSide = ({ notes, stages = [], failures }: Report): boolean =>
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

export function whatToTry(report: Report, mistakes: NamedMistake[], failures: ShownFailure[]): Point[] {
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
