import { MAX_SIDE } from "./board.ts";
import { type PackedCase, rankOf, stepAcross, stepAlong, wallOf } from "./packed.ts";

export const RULES = {
  moves: "Tiles travel as far as they can",
  pair: "Two equal tiles merge",
  "merges-once": "A tile merges once a move",
  "across-gap": "Equal tiles merge across blanks",
  "three-in-a-row": "Of three equal tiles, the two nearest the wall merge",
  "two-pairs": "A line can merge more than one pair",
  mixed: "Several rules on one board",
  blocked: "A different tile keeps equal tiles apart",
  "big-tiles": "Tiles of 128 and more merge too",
  unmoving: "A board that cannot move stays as it is",
} as const;

export type RuleId = keyof typeof RULES;
export const RULE_IDS = Object.keys(RULES) as RuleId[];

const BIG_RANK = rankOf(128);
// One line's tiles without its blanks, padded with a 0 at each end, and the step at which each stood.
const ranks = new Uint8Array(MAX_SIDE + 3);
const steps = new Uint8Array(MAX_SIDE + 3);

/** The most telling thing that happens in a line. Only "blocked" leaves open whether it moves. */
function ruleOfRanks(count: number): RuleId {
  let merges = 0;
  let isBig = false;
  let hasThird = false;
  let meetsSum = false;
  let crossesGap = false;
  let isBlocked = false;
  for (let at = 1; at < count; at++) {
    const rank = ranks[at];
    if (rank !== ranks[at + 1]) {
      isBlocked ||= rank === ranks[at + 2];
      continue;
    }
    merges++;
    isBig ||= rank >= BIG_RANK;
    hasThird ||= rank === ranks[at + 2] && rank !== ranks[at + 3];
    meetsSum ||= ranks[at - 1] === rank + 1 || ranks[at + 2] === rank + 1;
    crossesGap ||= steps[at + 1] > steps[at] + 1;
    at++;
  }
  if (isBig) return "big-tiles";
  if (hasThird) return "three-in-a-row";
  if (merges > 1) return "two-pairs";
  if (meetsSum) return "merges-once";
  if (merges > 0) return crossesGap ? "across-gap" : "pair";
  return isBlocked ? "blocked" : "moves";
}

/** The one rule that a case tests, or "mixed". Its board is in `cells` from `start` on. */
export function ruleOf({ direction, side, cells }: PackedCase, start: number): RuleId {
  const along = stepAlong(direction, side);
  const across = stepAcross(direction, side);
  let boardRule: RuleId = "moves";
  let hasGap = false;
  for (let line = 0, wall = start + wallOf(direction, side); line < side; line++, wall += across) {
    let count = 0;
    for (let step = 0; step < side; step++) {
      const rank = cells[wall + step * along];
      ranks[count + 1] = rank;
      steps[count + 1] = step;
      count += (rank + 31) >> 5;
    }
    ranks[count + 1] = ranks[count + 2] = 0;
    hasGap ||= count > 0 && steps[count] >= count;
    const rule = ruleOfRanks(count);
    if (isMerging(rule) && isMerging(boardRule) && rule !== boardRule) return "mixed";
    if (rule !== "moves" && !isMerging(boardRule)) boardRule = rule;
  }
  return hasGap || isMerging(boardRule) ? boardRule : "unmoving";
}

const isMerging = (rule: RuleId) => rule !== "moves" && rule !== "blocked";
