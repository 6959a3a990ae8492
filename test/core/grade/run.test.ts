// The steps of grading a program, on stand-ins that cost no process.

import { expect, test } from "vitest";
import { suiteExam } from "../../../worker/core/grade/exam.ts";
import { gradeProgram } from "../../../worker/core/grade/program.ts";
import { toUtf8 } from "../../../worker/core/puzzle/bytes.ts";
import { makeBoard, parseCase } from "../../../worker/core/puzzle/notation.ts";
import { slide } from "../../../worker/core/puzzle/slide.ts";
import { codesOf } from "../../support/cases.ts";
import { FAULTS } from "../../support/stand-in.ts";

const EXAM = suiteExam("standard", "a");
const BUDGET = { run: 5000, total: 30_000, least: 250 };
/** The same cases are run again and again. */
const remembering =
  (compute, known = new Map()) =>
  (key) =>
    known.get(key) ?? known.set(key, compute(key)).get(key);
const right = remembering((one) => slide(one).grid);
const [caseOf, textOf] = [remembering(parseCase), remembering(makeBoard)];

/** `answer` gives a board, or the verdict with which the program stops there. */
async function gradeStandIn(answer, { isBuffered = false } = {}) {
  let spent = 0;
  const run = (input, allowance) => {
    const answers = input.trimEnd().split("\n").map(caseOf).map(answer);
    const stop = answers.findIndex((one) => typeof one === "string");
    const printed = stop < 0 ? answers : answers.slice(0, isBuffered ? 0 : stop);
    const cost = answers[stop] === "time-limit" ? allowance : 30;
    spent += cost;
    const output = toUtf8(printed.map((grid) => `${textOf(grid)}\n`).join(""));
    return { output, log: "", cost, fault: answers[stop] && FAULTS[answers[stop]] };
  };
  const report = await gradeProgram(EXAM, { budget: BUDGET, run });
  expect(spent).toBeLessThanOrEqual(BUDGET.total);
  return report;
}

const casesWhere = (holds) => EXAM.cases.text.trimEnd().split("\n").map(parseCase).filter(holds).length;

const STOPS = {
  "one direction": ({ direction }) => direction === "DOWN",
  "one side": ({ grid }) => grid.length === 10,
  "every side but one": ({ grid }) => grid.length !== 7,
  "every direction but one": ({ direction }) => direction !== "UP",
  "an empty board": ({ grid }) => grid.flat().every((tile) => tile === 0),
  "a board that does not move": (one) => !slide(one).moved,
};

for (const verdict of ["runtime-error", "time-limit"]) {
  for (const isBuffered of [false, true]) {
    test.each(Object.entries(STOPS))(
      `a ${verdict} on %s hides no other case${isBuffered ? ", though buffered answers are lost" : ""}`,
      async (_, stops) => {
        const report = await gradeStandIn((one) => (stops(one) ? verdict : right(one)), { isBuffered });
        expect(report).toMatchObject({ verdict, passed: 200 - casesWhere(stops) });
        expect(stops(parseCase(report.culprit.input))).toBe(true);
        expect(EXAM.cases.text.split("\n")[report.culprit.case - 1]).toBe(report.culprit.input);
      },
    );
  }
}

test("a program that always hangs is given up on", async () => {
  expect(await gradeStandIn(() => "time-limit")).toMatchObject({ verdict: "time-limit", score: 0, culprit: undefined });
});

test("a program that cannot take many cases blames none, and its answers count", async () => {
  const report = await gradeStandIn((one, at) => (at < 50 ? right(one) : "runtime-error"));
  expect(report).toMatchObject({ verdict: "runtime-error", passed: 200, score: 80, culprit: undefined });
  expect(codesOf(report)).toContain("no-culprit");
});

test("a mistake with no name still gets its smallest really failing case", async () => {
  const losesSixteens = (one) => right(one).map((row) => row.map((tile) => (tile === 16 ? 0 : tile)));
  const { mistakes, smallestFailure } = await gradeStandIn(losesSixteens);
  const smallest = parseCase(smallestFailure.input);
  expect(mistakes).toEqual([]);
  expect(smallest.grid).toHaveLength(4);
  expect(smallest.grid.flat().filter(Boolean).length).toBeLessThanOrEqual(2);
  expect(smallestFailure).toMatchObject({ actual: makeBoard(losesSixteens(smallest)), observed: true });
  expect(smallestFailure.actual).not.toBe(smallestFailure.expected);
});

test("a failure that needs an earlier case is said to", async () => {
  const report = await gradeStandIn((one, at) => (at === 0 ? right(one) : one.grid));
  expect(codesOf(report)).toContain("depends-on-other-cases");
});
