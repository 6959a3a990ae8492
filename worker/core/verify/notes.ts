import { count, type Note, numeral } from "../puzzle/index.ts";
import { FORMAT_SLIPS, isPresentationError, type Slip, SPACING_SLIPS } from "./formatting.ts";

/** What a comparison found out about the output as a whole. */
export interface Findings {
  counts: Record<"missing" | "malformed" | "extra" | "extra-board" | "unchecked", number>;
  /** For each slip: how many answers have it, and the line of the first. */
  slips: Map<Slip, { lines: number; first: number }>;
  /** Right answers that came second in their case's place. */
  lateAnswers: number;
  isReordered: boolean;
  hasDebugBoards: boolean;
  isFlooded: boolean;
}

export function notesOn(findings: Findings, caseCount: number, maxLines: number, strict: boolean): Note[] {
  const { missing, malformed, extra, "extra-board": extraBoards } = findings.counts;
  const isEmpty = missing === caseCount && extra + extraBoards === 0;
  const situations: [boolean, string, string][] = [
    [findings.isFlooded, "too-many-lines", `Only the first ${numeral(maxLines)} lines of output were read.`],
    [isEmpty, "empty-output", "The output is empty."],
    [
      findings.isReordered,
      "out-of-order",
      "These are the right answers in another order. Each must be in its case's place.",
    ],
    [missing > 0 && !isEmpty, "missing-answers", `${count(missing, "case has", "cases have")} no answer.`],
    [
      malformed > 0,
      "malformed-answers",
      `${count(malformed, "answer is", "answers are")} not a board of the case's size.`,
    ],
    [
      extraBoards > 0,
      "extra-boards",
      `${count(extraBoards, "extra board")}. Print one board a case: only the first in a case's place counts.`,
    ],
    [
      findings.lateAnswers > 0,
      "answer-comes-second",
      `${count(findings.lateAnswers, "right answer comes", "right answers come")} after another board, which counts instead. Send debug boards to stderr.`,
    ],
    [
      findings.hasDebugBoards,
      "debug-boards",
      "The boards in one spelling, the challenge's if it is there, were taken as the answers, and the other boards as debug lines.",
    ],
    [extra > 0, "extra-lines", `${count(extra, "extra line")}. Print only the answers, and send the rest to stderr.`],
  ];
  const notes = situations.filter(([holds]) => holds).map(([, code, message]) => ({ code, message }));
  for (const [slip, { lines, first }] of findings.slips) {
    const what = { ...SPACING_SLIPS, ...FORMAT_SLIPS }[slip];
    const where = lines === 1 ? `Line ${first} has` : `${count(lines, "answer")}, the first on line ${first}, have`;
    const passes = !isPresentationError(slip, strict);
    const effect = passes
      ? "That passes, but strict would call it presentation-error."
      : "That is a format slip, not a logic failure.";
    notes.push({ code: slip, message: `${where} ${what}. ${effect}` });
  }
  return notes;
}
