// Mistakes that leave a pair of equal tiles as it is.
import { hasPairAcrossGap, tileCount } from "../line.ts";
import { mergesIn } from "../seen.ts";
import { asItIs, type Change } from "../steps.ts";
import type { Mistake } from "./mistake.ts";

const mergeOnlyBelow =
  (limit: number): Change =>
  ({ canMerge }) => ({ canMerge: (tile, partner) => tile < limit && canMerge(tile, partner) });

const LIMITS = [4, 8, 16, 32, 64, 128, 256, 512];
/** Java compares Integer objects by value only below this. */
const COMMON_LIMIT = 128;

export const MISSED_MERGES: Mistake[] = [
  {
    id: "one-merge-per-line",
    title: "You stop after the first merge in a line",
    advice:
      "Every pair in a line merges, so 2 2 2 2 becomes 4 4. Look for a break, a return or a flag that ends the loop after one merge.",
    textbook: ["2 2 2 2"],
    variants: [() => ({ maxMerges: 1 })],
    sign: (line) =>
      line.stage === "pairing" && mergesIn(line) > 1 && tileCount(line.printed) === tileCount(line.before) - 1,
  },
  {
    id: "no-merge-across-gap",
    title: "Equal tiles with a blank between them do not merge",
    advice: "Blanks do not keep tiles apart, so 2 0 2 becomes 4. Close the gaps first, and look for pairs after that.",
    textbook: ["2 0 2 0"],
    variants: [() => ({ closeFirst: asItIs })],
    sign: ({ stage, before }) => stage === "pairing" && hasPairAcrossGap(before),
  },
  {
    id: "stops-at-1024",
    title: "1024 and 1024 do not merge",
    advice:
      "The input stops at 1024, but the answer does not: two of them make 2048. Look for a limit, or a table of tiles that ends too soon.",
    textbook: ["1024 1024 0 0"],
    variants: [mergeOnlyBelow(1024)],
  },
  {
    id: "never-merges",
    title: "Tiles slide, but do not merge",
    advice:
      "Two equal tiles that meet become their sum. After closing the gaps, compare each tile with the next, as numbers.",
    textbook: ["2 2 0 0"],
    variants: [() => ({ canMerge: () => false })],
  },
  {
    id: "only-small-tiles-merge",
    title: "Only small tiles merge",
    advice:
      "Equal tiles merge whatever their value. Check how you compare them: in Java, == on Integer objects fails from 128 up, and comparing characters fails from 16.",
    textbook: LIMITS.map((tile) => `${tile} ${tile} 0 0`),
    variants: [...new Set([COMMON_LIMIT, ...LIMITS])].map(mergeOnlyBelow),
  },
  {
    id: "fixed-pairs",
    title: "Only cells 1 and 2, 3 and 4, and so on are compared",
    advice:
      "Any two neighbours can merge, so 4 2 2 becomes 4 4. Step by two only after a merge. Otherwise step by one.",
    textbook: ["4 2 2 0", "2 2 0 0 0", "2 2 4 0"],
    variants: [
      () => ({ partnerOf: (_, at) => (at % 2 === 0 ? at + 1 : -1) }),
      // Counted from the other end, as a loop from index 0 does for RIGHT and DOWN.
      () => ({ partnerOf: (line, at) => (at % 2 === line.length % 2 ? at + 1 : -1) }),
      () => ({ partnerOf: (line, at) => (at % 2 !== line.findLastIndex(Boolean) % 2 ? at + 1 : -1) }),
      // A merge deletes its partner, so the pairs behind it shift by one.
      () => ({
        partnerOf: (line, at) => (tileCount(line.slice(0, at)) % 2 === 0 ? at + 1 : -1),
      }),
    ],
  },
  {
    id: "first-pair-only",
    title: "Only the first two tiles of a line are compared",
    advice:
      "Any two neighbours can merge, so 4 2 2 becomes 4 4. Your loop ends after its first round. Look for a return or a break that is indented too far.",
    textbook: ["4 2 2 0"],
    variants: [() => ({ partnerOf: (_, at) => (at === 0 ? 1 : -1) })],
  },
];
