import type { SeenLine } from "../seen.ts";
import type { StageId } from "../stages.ts";
import type { Change } from "../steps.ts";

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
