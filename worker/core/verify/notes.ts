// Notes on an output as a whole: its form, and where it fails.
import { sidesInWords, THRESHOLDS } from "../explain/index.ts";
import { CHALLENGE, DIRECTIONS, listOf, MAX_SIDE, type Note } from "../puzzle/index.ts";
import { outputNote } from "../report/messages/index.ts";
import type { CaseList } from "./case-list.ts";
import type { Comparison } from "./comparison.ts";
import { isPresentationError, parseLooseBoard, type Slip } from "./formatting.ts";

/** What a comparison found out about the output as a whole. */
export interface OutputFindings {
  counts: Record<"missing" | "malformed" | "extra" | "extra-board" | "unchecked", number>;
  /** For each slip: how many answers have it, and the line of the first. */
  slips: Map<Slip, { lines: number; first: number }>;
  /** The numbers of the first few cases that have no answer. */
  firstMissing: number[];
  /** Right answers that came second in their case's place. */
  lateAnswers: number;
  isReordered: boolean;
  hasDebugBoards: boolean;
  isFlooded: boolean;
}

export function notesOn(findings: OutputFindings, caseCount: number, maxLines: number, strict: boolean): Note[] {
  const { missing, malformed, extra, "extra-board": extraBoards } = findings.counts;
  const isEmpty = missing === caseCount && extra + extraBoards === 0;
  return [
    findings.isFlooded && outputNote("too-many-lines", { maxLines }),
    isEmpty && outputNote("empty-output"),
    findings.isReordered && outputNote("out-of-order"),
    missing > 0 && !isEmpty && outputNote("missing-answers", { cases: missing, first: findings.firstMissing }),
    malformed > 0 && outputNote("malformed-answers", { answers: malformed }),
    extraBoards > 0 && outputNote("extra-boards", { boards: extraBoards }),
    findings.lateAnswers > 0 && outputNote("answer-comes-second", { answers: findings.lateAnswers }),
    findings.hasDebugBoards && outputNote("debug-boards"),
    extra > 0 && outputNote("extra-lines", { lines: extra }),
    ...Array.from(findings.slips, ([slip, seen]) =>
      outputNote(slip, { ...seen, passes: !isPresentationError(slip, strict) }),
    ),
  ].filter((note) => note !== false);
}

/** Such as: answers are missing "for UP and DOWN", or "on sides 5 to 7", and nowhere else. */
function notesOnScope(cases: CaseList, { isPassed, wrongCases, counts }: Comparison): Note[] {
  if (counts.missing + counts.malformed < THRESHOLDS.linesForAPattern) return [];
  const isAnswered = isPassed.slice();
  for (let index = 0; index < wrongCases.length; index++) isAnswered[wrongCases.at(index)] = 1;
  const lost = { directions: new Set<number>(), sides: new Set<number>() };
  const kept = { directions: new Set<number>(), sides: new Set<number>() };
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
  return where ? [outputNote("unanswered-scope", { where })] : [];
}

function notesOnShape({ failures }: Comparison): Note[] {
  const first = failures.find(({ status }) => status === "malformed");
  if (!first?.line) return [];
  const { actual, expected, line } = first;
  const runsOn = actual.startsWith(expected) && actual.includes("|", expected.length + 1);
  if (runsOn) return [outputNote("no-newline", { line })];
  const lengths = parseLooseBoard(actual)?.rows.map((row) => row.length) ?? [];
  const side = expected.split("|").length;
  if (lengths.length !== side || lengths.some((length) => length > side)) return [];
  return [outputNote("short-rows", { line, side })];
}

/** Fewer cases of a side could all pass, or mostly fail, by chance. */
const MIN_CASES = 3;

export const ONLY_SIDE_FOUR = outputNote("only-side-four");

/** Most real 2048 code has a fixed side of 4: it is right up to that side, and mostly wrong on some larger one. */
function notesOnSides(cases: CaseList, { passed, isPassed }: Comparison): Note[] {
  if (passed === cases.count) return [];
  const totals = new Uint32Array(MAX_SIDE + 1);
  const failures = new Uint32Array(MAX_SIDE + 1);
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

/** The notes that need the cases, and so cannot be made from a key alone. */
export const notesWithCases = (cases: CaseList, comparison: Comparison): Note[] => [
  ...notesOnScope(cases, comparison),
  ...notesOnShape(comparison),
  ...notesOnSides(cases, comparison),
];
