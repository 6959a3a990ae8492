// Most real 2048 code has a fixed side of 4. Its author should hear of the suite for that.
import { CHALLENGE, MAX_SIDE, type Note } from "../puzzle/index.ts";
import type { CaseList } from "./case-list.ts";
import type { Comparison } from "./comparison.ts";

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
