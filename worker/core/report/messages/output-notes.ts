// Notes on an output and its key. The verifier loads only this section of the catalogue.
import { count, listOf, numeral } from "../../puzzle/index.ts";
import { type NoteSection, noteMaker } from "./entry.ts";

export interface SlipValues {
  /** How many answers have the slip, and the line of the first. */
  lines: number;
  first: number;
  passes: boolean;
}

const slip = (place: "form" | "remark", what: string) => ({
  place,
  words({ lines, first, passes }: SlipValues) {
    const where = lines === 1 ? `Line ${first} has` : `${count(lines, "answer")}, the first on line ${first}, have`;
    const effect = passes
      ? "That passes, but strict would call it presentation-error."
      : "That is a format slip, not a logic failure.";
    return `${where} ${what}. ${effect}`;
  },
});

/** Holds for `times` of the `of` wrong answers that no mistake explains. The stages say the same better. */
const looseFact = (fact: string) => ({
  place: "data" as const,
  words: ({ times, of }: { times: number; of: number }) =>
    `In ${times < of ? `${times} of them` : times > 1 ? "all of them" : "it"}, ${fact}.`,
});

export const OUTPUT_NOTES = {
  "too-many-lines": {
    place: "form",
    words: ({ maxLines }: { maxLines: number }) => `Only the first ${numeral(maxLines)} lines of output were read.`,
  },
  "empty-output": { place: "form", words: () => "The output is empty." },
  "out-of-order": {
    place: "form",
    words: () => "These are the right answers in another order. Each must be in its case's place.",
  },
  "missing-answers": {
    place: "form",
    words: ({ cases, first }: { cases: number; first: number[] }) => {
      const named = [...first.map(String), ...(cases > first.length ? ["others"] : [])];
      return `${count(cases, "case has", "cases have")} no answer: ${cases > 1 ? "cases" : "case"} ${listOf(named)}.`;
    },
  },
  "malformed-answers": {
    place: "form",
    words: ({ answers }: { answers: number }) =>
      `${count(answers, "answer is", "answers are")} not a board of the case's size.`,
  },
  "extra-boards": {
    place: "form",
    words: ({ boards }: { boards: number }) =>
      `${count(boards, "extra board")}. Print one board a case: only the first in a case's place counts.`,
  },
  "answer-comes-second": {
    place: "form",
    words: ({ answers }: { answers: number }) =>
      `${count(answers, "right answer comes", "right answers come")} after another board, which counts instead. Send debug boards to stderr.`,
  },
  "debug-boards": {
    place: "remark",
    words: () =>
      "The boards in one spelling, the challenge's if it is there, were taken as the answers, and the other boards as debug lines.",
  },
  "extra-lines": {
    place: "form",
    words: ({ lines }: { lines: number }) =>
      `${count(lines, "extra line")}. Print only the answers, and send the rest to stderr.`,
  },
  "unanswered-scope": {
    place: "form",
    /** `where` is such as "for UP and DOWN" or "on sides 5 to 7". */
    words: ({ where }: { where: string }) => `Answers are missing or malformed always and only ${where}.`,
  },
  "no-newline": {
    place: "form",
    words: ({ line }: { line: number }) =>
      `Line ${line} starts with the right answer and runs on. End each answer with a newline.`,
  },
  "short-rows": {
    place: "form",
    words: ({ line, side }: { line: number; side: number }) =>
      `Line ${line} has rows of fewer than ${side} tiles. Print a 0 for every blank.`,
  },
  "only-side-four": {
    place: "run",
    flagsRow: true,
    option: ["suite", "4x4"],
    words: () =>
      "It fails only on boards larger than 4 by 4. If the task is only for 4 by 4 boards, grade with the suite 4x4.",
  },
  "also-only-side-four": {
    code: "only-side-four",
    words: () =>
      "On boards larger than 4 by 4 it fails in another way too. If the task is only for 4 by 4 boards, grade with the suite 4x4.",
  },
  "wrong-key": {
    place: "remark",
    words({ wrong, extra, firstExtra }: { wrong: number; extra: number; firstExtra?: number }) {
      const faults = [
        wrong > 0 && `is wrong or missing for ${count(wrong, "case")}`,
        extra > 0 && `has ${count(extra, "line")} too many${firstExtra ? ` (see line ${firstExtra})` : ""}`,
      ];
      return `The expected output itself ${faults.filter(Boolean).join(", and ")}. The computed answers were used.`;
    },
  },

  "trailing-space": slip("remark", "a trailing space"),
  "leading-space": slip("remark", "a leading space"),
  "extra-space": slip("remark", 'an extra space between tiles or beside "|"'),
  tab: slip("remark", "a tab"),
  "no-break-space": slip("remark", "a no-break space or another unusual space"),
  "trailing-bar": slip("remark", 'a trailing "|"'),
  "colour-codes": slip("form", "colour codes"),
  "invisible-character": slip("form", "an invisible character, such as a zero-width space or a NUL"),
  label: slip("form", "a label or a prompt before the board"),
  brackets: slip("form", "brackets or quotes"),
  commas: slip("form", "commas or a semicolon"),
  decimals: slip("form", "numbers written like 4.0 or 04"),
  "blank-marks": slip("form", 'a mark such as "." for a blank. Print 0 for a blank'),
  "row-per-line": slip("form", "one row a line"),
  "no-bars": slip("form", 'no "|" between the rows'),

  unexplained: {
    place: "data",
    words: ({ answers, isSample, where }: { answers: number; isSample: boolean; where: string }) =>
      `No known mistake explains ${count(answers, "wrong answer")}${isSample ? " in a sample" : ""}. ${answers > 1 ? "They come" : "It comes"} ${where}.`,
  },
  "tiles-lost": looseFact("tiles are lost: the sum went down, and no move changes it"),
  "tiles-invented": looseFact("tiles are invented: the sum went up, and no move changes it"),
  "not-a-tile": looseFact("there is a number that is no tile"),
  "tiles-change-line": looseFact("tiles leave their row or column"),
  "order-changed": looseFact("a line has the right tiles in another order"),
  "pair-left": looseFact("two equal tiles that should merge are left side by side"),
  "gaps-left": looseFact("a blank is left between a tile and the wall"),
} satisfies NoteSection;

/** The one cause that an output alone can show. */
export const UNRELATED_OUTPUT = {
  code: "unrelated-output",
  message: "The boards in the output bear no relation to the cases.",
  cure: "Check that they answer these very cases, and not those of another seed. Print no boards of your own.",
};

/** As `note`, for code that the verifier loads first. */
export const outputNote = noteMaker(OUTPUT_NOTES);
