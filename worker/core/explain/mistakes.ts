// The mistakes that people make. The diagnosis, the audit and the suites' tests pick up a new entry by themselves.
import type { StageId } from "./line.ts";
import { GAPS } from "./mistakes/gaps.ts";
import { EXTRA_MERGES, MISSED_MERGES } from "./mistakes/merges.ts";
import { MOVING } from "./mistakes/moving.ts";
import { WHOLE_BOARD } from "./mistakes/whole-board.ts";
import { WRONG_PARTNER } from "./mistakes/wrong-partner.ts";
import type { SeenLine } from "./seen.ts";
import type { Change } from "./steps.ts";

export interface Mistake {
  id: string;
  title: string;
  advice: string;
  /** Small lines that show it, the smallest first. Some line must show each variant. A "|" starts a second line. */
  textbook: string[];
  /** The ways of making it, the most common first. */
  variants: Change[];
  /** Whether a wrong line bears its mark. This finds the mistake when it is made in a way that no variant has. */
  sign?(line: SeenLine): boolean;
  /**
   * For a mistake with so many forms that each gets some textbook lines right. This says whether the lines with the
   * sign, among all that were seen, are proof enough.
   */
  isProved?(signed: SeenLine[], seen: SeenLine[]): boolean;
  /** Whether nothing else could have made this line with the sign. Such lines prove it, however seldom it shows. */
  isPlainIn?(line: SeenLine): boolean;
  /** Whether this line, right or wrong, shows the very step that the mistake leaves out. */
  isRuledOutBy?(line: SeenLine): boolean;
  /** Where its sign is proved, no other sign can be trusted. */
  hidesOtherSigns?: boolean;
  /** It is tried only if some wrong line is in this stage. */
  stage?: StageId;
  /** Beside a second mistake, no line may resemble it. So it is always tried as the first of a pair. */
  isMaskedInPairs?: boolean;
  /** Its output can be recognised, but not predicted. */
  isRandom?: boolean;
}

/** Variants combine in this order, so one that wraps a step comes after those that replace it. The first wins a tie. */
export const MISTAKE_FAMILIES = {
  "Too many merges": EXTRA_MERGES,
  "The wrong tiles merge": WRONG_PARTNER,
  "Too few merges": MISSED_MERGES,
  "Gaps are left": GAPS,
  "Tiles move wrongly": MOVING,
  "The board as a whole": WHOLE_BOARD,
};

export const MISTAKES: Mistake[] = Object.values(MISTAKE_FAMILIES).flat();

/** Two mistakes with one cause, which are told as one when both are found. */
export const CASCADE = {
  ids: ["merges-again", "merges-back"],
  title: "A merged tile merges again",
  advice:
    "A tile merges once a move, so 2 2 4 and 4 2 2 both become 4 4, not 8. Mark each new tile as used, and never compare it again.",
};
