import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MISTAKES } from "../../../worker/core/explain/mistakes.ts";
import { CORRECT_MODEL, singleModels, textbookBoard } from "../../../worker/core/explain/model.ts";
import { turn } from "../../../worker/core/explain/seen.ts";
import { DIRECTIONS, makeCase, makeSuite, slide, solve, verify } from "../../../worker/core/index.ts";
import { CHALLENGE_SIDES, turnBack } from "../../../worker/core/puzzle/board.ts";
import { anyCase, linesOf, randomCases } from "../../support/cases.ts";
import { STUDENTS } from "../../support/student-boards.ts";
import {
  NAMELESS,
  only,
  onlyInLines,
  outputOf,
  rightProgram,
  TWO_AT_ONCE,
  WRAPPERS,
  WRONG,
} from "../../support/wrong-programs.ts";

const STANDARD = makeSuite("standard", "diagnosis");
const RANDOM = `${randomCases(150)}${linesOf(STANDARD)
  .filter((line) => /1024 1024|128 128/.test(line))
  .join("\n")}`;
/** Small boards cost far less, and are enough where a test is not about the side. */
const ofSides = (...sides) =>
  linesOf(STANDARD)
    .filter((line) => sides.includes(Number(line.split(";")[1])))
    .join("\n");
const SMALL = ofSides(4, 5, 6);
const IDS = Object.keys(WRONG);

const judged = (program, input = STANDARD) => verify({ input, actual: outputOf(program, input) });
const named = (report) => report.mistakes.map(({ id }) => id);
const oneIn = (odds, ...numbers) =>
  numbers.reduce((hash, number) => Math.imul(hash + number, 0x9e3779b1) >>> 7, 1) % odds === 0;

test("every mistake has a wrong program here", () => {
  const made = new Set([...IDS, ...STUDENTS.flatMap(([, ids]) => ids)]);
  expect(MISTAKES.map(({ id }) => id).sort()).toEqual([...made].sort());
});

test("every variant fails on a textbook line of its mistake", () => {
  const hidden = singleModels().filter((model) => !textbookBoard(model, model.mistake, "LEFT", CHALLENGE_SIDES));
  expect(hidden.map(({ variants: [{ mistake, order }] }) => `${mistake.id} ${order}`)).toEqual([]);
});

test("every pair of variants gives an answer, and does not run for ever", () => {
  const board = {
    direction: "LEFT",
    before: [
      [2, 2, 2, 2],
      [4, 2, 2, 4],
      [2, 0, 2, 4],
      [0, 0, 0, 0],
    ],
  };
  const pairs = singleModels().flatMap((model) => singleModels().map(({ variants }) => model.with(variants[0])));
  expect(pairs.filter((model) => model.slideBoard(board).length !== 4)).toEqual([]);
});

test("the model with no mistake is the slide", () => {
  fc.assert(
    fc.property(
      anyCase(),
      (one) => void expect(turnBack(CORRECT_MODEL.slideBoard(turn(one)), one.direction)).toEqual(slide(one).grid),
    ),
  );
});

describe.each(IDS)("%s", (id) => {
  const wrong = WRONG[id];

  test.each([
    ["standard", STANDARD],
    ["random cases", RANDOM],
  ])("is named on %s, with an example that is true", (_, input) => {
    const report = judged(wrong, input);
    expect(named(report)).toEqual([id]);
    const [{ explains, example }] = report.mistakes;
    expect(explains).toBe(report.total - report.passed);
    expect(solve(example.input, { strict: true }).answers).toBe(`${example.expected}\n`);
    expect(outputOf(wrong, example.input)).toBe(`${example.actual}\n`);
    expect(example.actual).not.toBe(example.expected);
    if (example.observed) expect(input).toContain(example.input);
  });

  test.each(DIRECTIONS)("is named when confined to %s", (direction) => {
    const report = judged(
      only((one) => one.direction === direction, wrong),
      SMALL,
    );
    expect(report.mistakes).toMatchObject([{ id, scope: { directions: [direction] } }]);
    expect(report.mistakes[0].evidence).toContain(`only for ${direction}`);
  });

  test.each([5, 10])("is named when confined to side %i", (side) => {
    expect(
      judged(
        only((one) => one.grid.length === side, wrong),
        ofSides(4, side),
      ).mistakes,
    ).toMatchObject([{ id, scope: { sides: [side] } }]);
  });

  test("is named when it shows only now and then", () => {
    expect(named(judged(only((_, index) => oneIn(4, index), wrong)))).toEqual([id]);
    const report = judged(onlyInLines((line, _, index) => oneIn(5, index, line), wrong));
    expect(named(report)).toEqual([id]);
    expect(report.mistakes[0].example.observed).toBe(true);
  });

  test("is named beside another mistake, made in other directions", () => {
    const isLevel = (one) => one.direction === "LEFT" || one.direction === "RIGHT";
    for (const other of [1, 4, 7].map((step) => IDS[(IDS.indexOf(id) + step) % IDS.length])) {
      expect(named(judged(only(isLevel, wrong, WRONG[other]), SMALL)).sort()).toEqual([id, other].sort());
    }
  });
});

test.each([
  ...TWO_AT_ONCE,
  ...Object.entries(WRAPPERS).flatMap(([outer, wrap]) =>
    ["wrong-end", "merges-again", "never-merges"].map((id) => [outer, id, wrap(WRONG[id])]),
  ),
])("%s and %s are both named when made at once", (first, second, program) => {
  for (const input of [STANDARD, RANDOM]) expect(named(judged(program, input)).sort()).toEqual([first, second].sort());
});

test.each(Object.entries(NAMELESS))("no name is given when %s", (_, program) => {
  for (const input of [STANDARD, RANDOM, makeSuite("judge", "1"), makeSuite("judge", "2"), makeSuite("judge", "3")]) {
    const report = judged(program, input);
    expect(named(report)).toEqual([]);
    expect(report.notes.map(({ code }) => code)).toContain("unexplained");
  }
});

test("what is certain is said when no name fits", () => {
  const notesOn = (program) => judged(program).notes;
  expect(notesOn(NAMELESS["a merge keeps the value"]).map(({ code }) => code)).toEqual(["unexplained", "tiles-lost"]);
  expect(notesOn(NAMELESS["tiles are sorted"]).map(({ code }) => code)).toEqual(["unexplained", "order-changed"]);
  const [where] = notesOn(
    only((one) => one.direction === "UP" && one.grid.length > 8, NAMELESS["every tile is doubled"]),
  );
  expect(where.message).toMatch(/only for UP, and only on sides 9 and 10/);
});

test("a known mistake is named beside a nameless one", () => {
  const program = only((one) => one.direction === "UP", NAMELESS["every tile is doubled"], WRONG["no-second-compress"]);
  const report = judged(program);
  expect(named(report)).toEqual(["no-second-compress"]);
  expect(report.mistakes[0].explains).toBeLessThan(report.total - report.passed);
});

test("one stray tile among many right answers is no evidence", () => {
  expect(named(judged(only((_, index) => index === 7, WRONG["spawns-tile"])))).toEqual([]);
});

test("a mistake that keeps to the last line says so", () => {
  const [{ id, evidence }] = judged(onlyInLines((line, side) => line === side - 1, WRONG.unchanged)).mistakes;
  expect([id, evidence]).toEqual(["unchanged", expect.stringContaining("only in the last row or column")]);
});

test("one telling line is enough when nothing speaks against it", () => {
  const input = makeCase({ direction: "RIGHT", grid: [[0, 2, 2, 2], ...Array(3).fill([0, 0, 0, 0])] });
  expect(judged(WRONG["wrong-end"], input).mistakes).toMatchObject([
    { id: "wrong-end", example: { input, observed: true } },
  ]);
  expect(judged(rightProgram, input).mistakes).toEqual([]);
});

test("a large file is diagnosed on a sample, and counted in full", () => {
  const report = judged(WRONG["merges-again"], randomCases(1500));
  expect(report.mistakes).toMatchObject([{ id: "merges-again", explains: report.total - report.passed }]);
  expect(report.mistakes[0].evidence).toContain("sample");
});
