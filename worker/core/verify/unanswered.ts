import { sidesInWords, THRESHOLDS } from "../explain/index.ts";
import { DIRECTIONS, listOf, type Note } from "../puzzle/index.ts";
import type { CaseList } from "./case-list.ts";
import type { Comparison } from "./comparison.ts";
import { parseLooseBoard } from "./formatting.ts";

/** Where the cases with no board of their size lie, if they keep to some directions or sides. */
function patternOf(cases: CaseList, { isPassed, wrongCases, counts }: Comparison): Note[] {
  if (counts.missing + counts.malformed < THRESHOLDS.linesForAPattern) return [];
  const isAnswered = isPassed.slice();
  for (let index = 0; index < wrongCases.length; index++) isAnswered[wrongCases.at(index)] = 1;
  const [lost, kept] = [0, 1].map(() => ({ directions: new Set<number>(), sides: new Set<number>() }));
  for (let index = 0; index < cases.count; index++) {
    const { direction, side } = cases.packedAt(index);
    const group = isAnswered[index] ? kept : lost;
    if (side === 0) continue;
    group.directions.add(direction);
    group.sides.add(side);
  }
  const isApart = (a: Set<number>, b: Set<number>) => b.size > 0 && ![...a].some((value) => b.has(value));
  const where = [
    isApart(lost.directions, kept.directions) &&
      `for ${listOf(DIRECTIONS.filter((_, index) => lost.directions.has(index)))}`,
    isApart(lost.sides, kept.sides) && `on ${sidesInWords([...lost.sides].sort((a, b) => a - b))}`,
  ].find(Boolean);
  return where
    ? [{ code: "unanswered-scope", message: `Answers are missing or malformed always and only ${where}.` }]
    : [];
}

function shapeOf({ failures }: Comparison): Note[] {
  const first = failures.find(({ status }) => status === "malformed");
  if (!first) return [];
  const { actual, expected, line } = first;
  if (actual.startsWith(expected) && actual.includes("|", expected.length + 1)) {
    return [
      {
        code: "no-newline",
        message: `Line ${line} starts with the right answer and runs on. End each answer with a newline.`,
      },
    ];
  }
  const lengths = parseLooseBoard(actual)?.rows.map((row) => row.length) ?? [];
  const side = expected.split("|").length;
  if (lengths.length !== side || lengths.some((length) => length > side)) return [];
  return [
    { code: "short-rows", message: `Line ${line} has rows of fewer than ${side} tiles. Print a 0 for every blank.` },
  ];
}

/** What can be said about the cases that got no board of their size. */
export const factsAboutUnanswered = (cases: CaseList, comparison: Comparison): Note[] => [
  ...patternOf(cases, comparison),
  ...shapeOf(comparison),
];
