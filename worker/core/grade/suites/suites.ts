import {
  type Case,
  CHALLENGE,
  CHALLENGE_SIDES,
  createRandom,
  DIRECTIONS,
  type Random,
  type RuleId,
  range,
  readCases,
} from "../../puzzle/index.ts";
import type { CaseList } from "../../verify/index.ts";
import { type Draft, draftOf, exhaustiveCases, listOfDrafts } from "./patterns.ts";
import { casesByRule } from "./standard.ts";
import { thoroughCases, thoroughCasesOfSideFour } from "./thorough.ts";

export interface Suite {
  version: number;
  description: string;
  count: number;
  /** False if every seed gives the same cases. */
  seeded: boolean;
  /** In percent. Without them, all cases weigh the same. */
  weights?: Record<RuleId, number>;
  make(random: Random): Iterable<Draft>;
}

const SAMPLE = "RIGHT; 4; 4 0 2 0|0 0 0 8|4 0 2 4|2 4 2 2\nUP; 4; 2 0 2 0|0 2 0 4|2 8 0 8|0 8 0 16";

function judgeCase(random: Random): Case {
  const tile = () => {
    if (random.below(10) < 4) return 0;
    let value = 2;
    while (value < CHALLENGE.maxTile && random.below(2)) value *= 2;
    return value;
  };
  const side = random.pick(CHALLENGE_SIDES);
  return { direction: random.pick(DIRECTIONS), grid: range(side).map(() => range(side).map(tile)) };
}

const WEIGHTS: Record<RuleId, number> = {
  moves: 20,
  pair: 15,
  "merges-once": 15,
  "across-gap": 10,
  "three-in-a-row": 10,
  "two-pairs": 10,
  mixed: 10,
  blocked: 5,
  "big-tiles": 5,
  unmoving: 0,
};

export const SUITE_NAMES = ["sample", "judge", "standard", "exhaustive", "thorough", "4x4"] as const;
export type SuiteName = (typeof SUITE_NAMES)[number];
export const DEFAULT_SUITE: SuiteName = "standard";

export const SUITES: Record<SuiteName, Suite> = {
  sample: {
    version: 1,
    description: "The two cases in the challenge's statement",
    count: 2,
    seeded: false,
    make: () => readCases(SAMPLE).cases.map(draftOf),
  },
  judge: {
    version: 1,
    description: "Random cases like the original judge's",
    count: 40,
    seeded: true,
    make: (random) => range(40).map(() => draftOf(judgeCase(random))),
  },
  standard: {
    version: 1,
    description: "Each case tests one rule; every side in every direction",
    count: 200,
    seeded: true,
    weights: WEIGHTS,
    make: casesByRule("standard", CHALLENGE_SIDES),
  },
  exhaustive: {
    version: 1,
    description: "Every pattern of a line, for every side in every direction",
    count: 18_848,
    seeded: true,
    make: exhaustiveCases,
  },
  thorough: {
    version: 1,
    description: "Crowded lines, long runs and big tiles, in new shapes for each seed",
    count: 576,
    seeded: true,
    make: thoroughCases,
  },
  "4x4": {
    version: 1,
    description: "Like standard, but every board is 4 by 4",
    count: 200,
    seeded: true,
    weights: WEIGHTS,
    make: casesByRule(
      "4x4",
      CHALLENGE_SIDES.map(() => 4),
    ),
  },
};

export const suiteList = (name: SuiteName, seed: string): CaseList =>
  listOfDrafts(SUITES[name].make(createRandom(`${name} ${SUITES[name].version} ${seed}`)));

/** For the suites that have a second check: what a program runs on once it has passed every case. */
export const SECOND_CHECKS: Partial<Record<SuiteName, (seed: string) => CaseList>> = {
  standard: (seed) => suiteList("thorough", seed),
  "4x4": (seed) => listOfDrafts(thoroughCasesOfSideFour(createRandom(`4x4 1 second check ${seed}`))),
};

/** A suite's cases as a file. */
export const makeSuite = (name: SuiteName, seed: string): string => suiteList(name, seed).text;

export const listSuites = (): (Omit<Suite, "make"> & { name: SuiteName })[] =>
  SUITE_NAMES.map((name) => {
    const { make, ...facts } = SUITES[name];
    return { name, ...facts };
  });
