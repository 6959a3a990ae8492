// Version 1. A name, a version and a seed give the same bytes for ever: any change here is a new version.
import { blankLine, CHALLENGE_SIDES, DIRECTIONS, type Random } from "../../puzzle/index.ts";
import type { Draft } from "./draft.ts";
import { fillPattern, patternsOf } from "./patterns.ts";

export function* exhaustiveCases(random: Random): Generator<Draft> {
  for (const side of CHALLENGE_SIDES) {
    const all = patternsOf(side);
    for (const direction of DIRECTIONS.keys()) {
      const patterns = random.shuffle(all);
      for (let first = 0; first < patterns.length; first += side) {
        const lines = patterns.slice(first, first + side).map((pattern) => fillPattern(pattern, side, random));
        while (lines.length < side) lines.push(blankLine(side));
        yield { direction, lines };
      }
    }
  }
}
