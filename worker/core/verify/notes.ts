import { sidesInWords, THRESHOLDS } from "../explain/index.ts";
import { CHALLENGE, count, DIRECTIONS, listOf, MAX_SIDE, type Note, numeral } from "../puzzle/index.ts";
import type { CaseList } from "./case-list.ts";
import type { Comparison } from "./comparison.ts";
import { FORMAT_SLIPS, isPresentationError, parseLooseBoard, type Slip, SPACING_SLIPS } from "./formatting.ts";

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

/** Where the cases with no board of their size lie, if they keep to some directions or sides. */
function patternOf(cases: CaseList, { isPassed, wrongCases, counts }: Comparison): Note[] {
  if (counts.missing + counts.malformed < THRESHOLDS.linesForAPattern) return [];
  const isAnswered = isPassed.slice();
  for (let index = 0; index < wrongCases.length; index++) isAnswered[wrongCases.at(index)] = 1;
  const [lost, kept] = [0, 1].map(() => ({ directions: new Set<number>(), sides: new Set<number>() }));
  for (let index = 0; index < cases.count; index++) {
    const { direction, side } = cases.packedAt(index);
    const group = isAnswered[index] ? kept : lost;
    if (side === 0) continue;
    group.directions.add(direction);
    group.sides.add(side);
  }
  const isApart = (a: Set<number>, b: Set<number>) => b.size > 0 && ![...a].some((value) => b.has(value));
  const where = [
    isApart(lost.directions, kept.directions) &&
      `for ${listOf(DIRECTIONS.filter((_, index) => lost.directions.has(index)))}`,
    isApart(lost.sides, kept.sides) && `on ${sidesInWords([...lost.sides].sort((a, b) => a - b))}`,
  ].find(Boolean);
  return where
    ? [{ code: "unanswered-scope", message: `Answers are missing or malformed always and only ${where}.` }]
    : [];
}

function shapeOf({ failures }: Comparison): Note[] {
  const first = failures.find(({ status }) => status === "malformed");
  if (!first) return [];
  const { actual, expected, line } = first;
  if (actual.startsWith(expected) && actual.includes("|", expected.length + 1)) {
    return [
      {
        code: "no-newline",
        message: `Line ${line} starts with the right answer and runs on. End each answer with a newline.`,
      },
    ];
  }
  const lengths = parseLooseBoard(actual)?.rows.map((row) => row.length) ?? [];
  const side = expected.split("|").length;
  if (lengths.length !== side || lengths.some((length) => length > side)) return [];
  return [
    { code: "short-rows", message: `Line ${line} has rows of fewer than ${side} tiles. Print a 0 for every blank.` },
  ];
}

/** What can be said about the cases that got no board of their size. */
export const factsAboutUnanswered = (cases: CaseList, comparison: Comparison): Note[] => [
  ...patternOf(cases, comparison),
  ...shapeOf(comparison),
];

// Most real 2048 code has a fixed side of 4. Its author should hear of the suite for that.

/** Fewer cases of a side could all pass, or mostly fail, by chance. */
const MIN_CASES = 3;

export const ONLY_SIDE_FOUR: Note = {
  code: "only-side-four",
  message:
    "It fails only on boards larger than 4 by 4. If the task is only for 4 by 4 boards, grade with the suite 4x4 (--suite 4x4).",
};

/** For answers that are right on every side up to 4, and wrong in most cases of some larger side. */
export function notesOnSides(cases: CaseList, { passed, isPassed }: Comparison): Note[] {
  if (passed === cases.count) return [];
  const [totals, failures] = [new Uint32Array(MAX_SIDE + 1), new Uint32Array(MAX_SIDE + 1)];
  for (let index = 0; index < cases.count; index++) {
    if (!cases.isReadable(index)) continue;
    const { side } = cases.packedAt(index);
    if (side <= CHALLENGE.minSide && !isPassed[index]) return [];
    totals[side]++;
    failures[side] += 1 - isPassed[index];
  }
  const mostlyFails = (total: number, side: number) => total >= MIN_CASES && failures[side] > total / 2;
  return totals[CHALLENGE.minSide] >= MIN_CASES && totals.some(mostlyFails) ? [ONLY_SIDE_FOUR] : [];
}
