// `standard` and `4x4`, version 1. A name, a version and a seed give the same bytes for ever: any change here is a new version.
import { blankGrid, CHALLENGE, createRandom, type Random, type RuleId, range, rankOf } from "../../puzzle/index.ts";
import { type Draft, TOP_RANK } from "./patterns.ts";

/**
 * What a line holds, from the wall. "a" and "b" are two tiles, "A" is a + a, "K" is 1024 and "H" is 128 to 512, "." is a
 * blank, and each "x" is some other tile. The first two of a rule are the first and last lines of its boards.
 */
const CORES = {
  moves: ["..xx", "x..x", "...x", ".x.x", ".xxx"],
  pair: ["aax", "xaax", "aa", ".aa"],
  "merges-once": ["aaA", "Aaa", "aaAx", "xAaa"],
  "across-gap": ["a.ax", "a..a", "xa.a", "a.a"],
  "three-in-a-row": ["aaa", "aaax", "a.aa", "aa.a", "xaaa"],
  "two-pairs": ["aaaa", "aabb", "aabb", "aaaa"],
  blocked: [".aba", "ab.a", "a.ba"],
  "big-tiles": ["KK", "KKx", "HH", "xKK"],
} as const satisfies Partial<Record<RuleId, readonly string[]>>;

type CoredRule = keyof typeof CORES;
const FULL_CORES = ["aaax", "aabb", "aaAx", "xaax", "Aaax", "aaaa", "abax"];
/** With these tiles for "a", and H and K, every tile of the challenge merges somewhere. */
const SMALL_RANKS = [2, 4, 8, 16, 32, 64].map(rankOf);
const HIGH_RANKS = [128, 256, 512].map(rankOf);
const ALL_RANKS = [...SMALL_RANKS, ...HIGH_RANKS, TOP_RANK];
const BOARDS_A_SIDE = 3;

interface Plan<Line = string> {
  direction: number;
  shapes: Line[];
}

/** Pads a core to a side with blanks and other tiles, outside the core so that its rule stays what it is. */
function pad(core: string, side: number, random: Random, fillers: string): string {
  let shape = core;
  while (shape.length < side) {
    const filler = fillers[random.below(fillers.length)];
    shape = random.below(2) ? filler + shape : shape + filler;
  }
  return shape;
}

/**
 * Every seed gets the same shapes, so that a mistake costs the same whichever seed is drawn.
 * Over a rule's boards, each side meets three directions and the fourth rotates.
 */
function plans(sides: number[], random: Random): Plan[] {
  const cored = Object.keys(CORES) as CoredRule[];
  const merging = cored.filter((rule) => rule !== "moves" && rule !== "blocked");
  const weighted = [...cored, "mixed" as const].flatMap((rule, ruleIndex) =>
    sides.flatMap((side, sideIndex) =>
      range(BOARDS_A_SIDE).map((copy): Plan => {
        const shift = CHALLENGE.minSide + sideIndex;
        const direction = (ruleIndex + shift + copy) % 4;
        if (rule === "mixed") {
          const isFull = copy === 0;
          const cores = isFull ? FULL_CORES : merging.flatMap((one) => CORES[one].slice(0, 2));
          const shapes = range(side).map((line) => cores[(shift + 5 * copy + 5 * line) % cores.length]);
          return { direction, shapes: shapes.map((core) => pad(core, side, random, isFull ? "x" : "xx.")) };
        }
        // The two leading cores swap ends from board to board, so that each shows in a first line and a last.
        const [first, last] = copy % 2 ? [1, 0] : [0, 1];
        const cores = range(side).map(
          (line) => CORES[rule][line === 0 ? first : line === side - 1 ? last : (line + copy) % CORES[rule].length],
        );
        return { direction, shapes: cores.map((core) => pad(core, side, random, "x..")) };
      }),
    ),
  );
  const unmoving = range(10).map((index): Plan => {
    const side = sides[index % sides.length];
    const shapes = range(side).map(() => "x".repeat(index % 2 ? side : 1 + random.below(side - 1)).padEnd(side, "."));
    return { direction: index % 4, shapes };
  });
  return [...weighted, ...unmoving];
}

/** By the rank of "a": the ranks that are not it, nor half or double. */
const UNRELATED = range(TOP_RANK).map((a) => SMALL_RANKS.filter((rank) => Math.abs(rank - a) > 1));

/** By the bits of the ranks that a line has taken: the ranks that are left. Filled as it is needed. */
const ranksLeft = new Map<number, number[]>();

function ranksBeside(takenBits: number): number[] {
  let ranks = ranksLeft.get(takenBits);
  if (!ranks) {
    ranks = ALL_RANKS.filter((rank) => !(takenBits & (1 << rank)));
    ranksLeft.set(takenBits, ranks);
  }
  return ranks;
}

/** A line's ranks are taken from a palette: first one for each of these letters, then one for each "x" in turn. */
const LETTERS = ".aAbHK";
const palette = new Uint8Array(LETTERS.length + CHALLENGE.maxSide);

interface Shape {
  /** For each cell, its place in the palette. */
  places: number[];
  /** The places of the letters that it has, but for the blank. */
  letters: number[];
  otherCount: number;
}

function shapeOf(text: string): Shape {
  let otherCount = 0;
  const places = [...text].map((letter) => (letter === "x" ? LETTERS.length + otherCount++ : LETTERS.indexOf(letter)));
  return { places, letters: [...new Set(places)].filter((place) => place > 0 && place < LETTERS.length), otherCount };
}

function fill({ places, letters, otherCount }: Shape, a: number, H: number, random: Random): number[] {
  palette[1] = a;
  palette[2] = a + 1;
  palette[3] = random.pick(UNRELATED[a]);
  palette[4] = H;
  palette[5] = TOP_RANK;
  // Other tiles differ from the core's and from their sums, and repeat only when a long line runs out of them.
  let takenBits = 0;
  for (let at = 0; at < letters.length; at++) takenBits |= 0b11 << palette[letters[at]];
  const others = random.shuffle(ranksBeside(takenBits));
  for (let other = 0; other < otherCount; other++) palette[LETTERS.length + other] = others[other % others.length];
  const line = places.slice();
  for (let at = 0; at < line.length; at++) line[at] = palette[line[at]];
  return line;
}

function casesOf(planned: Plan<Shape>[], sides: number[], random: Random): Draft[] {
  const pairRanks = random.shuffle(SMALL_RANKS);
  const cases = planned.map(({ direction, shapes }, board): Draft => {
    const lines = shapes.map((shape, line) => {
      const a = line === 0 ? pairRanks[board % pairRanks.length] : random.pick(SMALL_RANKS);
      return fill(shape, a, HIGH_RANKS[(board + line) % HIGH_RANKS.length], random);
    });
    return { direction, lines };
  });
  return random.shuffle([...cases, { direction: random.below(4), lines: blankGrid(random.pick(sides)) }]);
}

/** The maker of a suite in which each case tests one rule. Every rule gets three boards for each entry of `sides`. */
export function casesByRule(name: string, sides: number[]): (random: Random) => Draft[] {
  let planned: Plan<Shape>[] | undefined;
  return (random) => {
    planned ??= plans(sides, createRandom(`${name} 1 shapes`)).map((plan) => ({
      ...plan,
      shapes: plan.shapes.map(shapeOf),
    }));
    return casesOf(planned, sides, random);
  };
}
