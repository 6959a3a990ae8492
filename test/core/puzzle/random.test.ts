import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { expect, test } from "vitest";
import { range } from "../../../worker/core/puzzle/board.ts";
import { createRandom, stateOf } from "../../../worker/core/puzzle/random.ts";

// With the last limit, a third of all draws are thrown away.
test.each([1, 2, 7, 1000, 2 ** 31 - 1, 1_431_655_766])("draws below %i as pure-rand does", (limit) => {
  for (const seed of ["", "a1", "standard 1 é"]) {
    const [ours, theirs] = [createRandom(seed), xoroshiro128plusFromState(stateOf(seed))];
    expect(range(500).map(() => ours.below(limit))).toEqual(range(500).map(() => uniformInt(theirs, 0, limit - 1)));
  }
});
