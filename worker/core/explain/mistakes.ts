// The mistakes that people make. The diagnosis, the audit and the suites' tests pick up a new entry by themselves.
import { EXTRA_MERGES } from "./mistakes/extra-merges.ts";
import { GAPS } from "./mistakes/gaps.ts";
import { MISSED_MERGES } from "./mistakes/missed-merges.ts";
import type { Mistake } from "./mistakes/mistake.ts";
import { MOVING } from "./mistakes/moving.ts";
import { WHOLE_BOARD } from "./mistakes/whole-board.ts";
import { WRONG_PARTNER } from "./mistakes/wrong-partner.ts";

/** Variants combine in this order, so one that wraps a step comes after those that replace it. The first wins a tie. */
export const MISTAKES: Mistake[] = [
  ...EXTRA_MERGES,
  ...WRONG_PARTNER,
  ...MISSED_MERGES,
  ...GAPS,
  ...MOVING,
  ...WHOLE_BOARD,
];

/** Two mistakes with one cause, which are told as one when both are found. */
export const CASCADE = {
  ids: ["merges-again", "merges-back"],
  title: "A merged tile merges again",
  advice:
    "A tile merges once a move, so 2 2 4 and 4 2 2 both become 4 4, not 8. Mark each new tile as used, and never compare it again, with the next tile or with the one before it.",
};
