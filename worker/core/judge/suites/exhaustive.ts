// Version 1. A name, a version and a seed give the same bytes for ever: any change here is a new version.
import { blankLine, type Case, CHALLENGE_SIDES, DIRECTIONS, range, turnBack } from "../../puzzle/board.ts";
import type { Random } from "../../puzzle/random.ts";

type Step = "blank" | "same" | "different";

/** All (3^side + 1) / 2 patterns: "same" needs a tile before it. */
function patterns(side: number): Step[][] {
  if (side === 0) return [[]];
  return patterns(side - 1).flatMap((start) => {
    const steps: Step[] = start.includes("different") ? ["blank", "same", "different"] : ["blank", "different"];
    return steps.map((step) => [...start, step]);
  });
}

/** A different tile is often double or half the last, which is where tiles merge twice by mistake. */
function differentRank(last: number, random: Random): number {
  for (;;) {
    const rank = last > 0 && random.below(2) ? last + random.pick([-1, 1]) : 1 + random.below(10);
    if (rank !== last && rank >= 1 && rank <= 10) return rank;
  }
}

function fill(pattern: Step[], random: Random): number[] {
  let rank = 0;
  return pattern.map((step) => {
    if (step === "different") rank = differentRank(rank, random);
    return step === "blank" ? 0 : 2 ** rank;
  });
}

export function exhaustiveCases(random: Random): Case[] {
  return CHALLENGE_SIDES.flatMap((side) => {
    const all = patterns(side);
    return DIRECTIONS.flatMap((direction) => {
      const lines = random.shuffle(all).map((pattern) => fill(pattern, random));
      return range(Math.ceil(lines.length / side)).map((board) => {
        const own = range(side).map((line) => lines[board * side + line] ?? blankLine(side));
        return { direction, grid: turnBack(own, direction) };
      });
    });
  });
}
