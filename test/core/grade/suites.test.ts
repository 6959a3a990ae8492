import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { SECOND_CHECKS } from "../../../worker/core/grade/suites/suites.ts";
import {
  DIRECTIONS,
  gradeOutput,
  listSuites,
  makeSuite,
  ownExam,
  readCases,
  slide,
  solve,
  suiteExam,
  verify,
} from "../../../worker/core/index.ts";
import { CHALLENGE_SIDES, range, sameGrid, turnToLeft } from "../../../worker/core/puzzle/board.ts";
import { linesOf } from "../../support/cases.ts";
import { onlyInLines, outputOf, rightProgram, WRONG } from "../../support/wrong-programs.ts";

const SEEDS = range(30).map(String);
const STANDARDS = SEEDS.map((seed) => readCases(makeSuite("standard", seed)).cases);

const EXAMS = SEEDS.map((seed) => suiteExam("standard", seed));
const hashOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 32);

// These bytes are a promise. A change needs a new suite version, never a new hash.
test.each([
  ["sample", "4305a885a1cc1374e1edb2325ddfe37f"],
  ["judge", "54e797d4e337bde84f3b3587f9325e9e"],
  ["standard", "f316b261f6a09d164de8aef33dbaf4a9"],
  ["exhaustive", "18e9921a46bcefa6c1edf24d0c5d9ed2"],
  ["thorough", "0029d1240733cf559dad1f12797828ee"],
  ["4x4", "2f92fce9d23d3a3e4b0f17d3cbc9d907"],
])("%s, version 1, is pinned", (name, hash) => {
  const text = makeSuite(name, "a1");
  expect(hashOf(text)).toBe(hash);
  const { count, version } = listSuites().find((suite) => suite.name === name);
  expect(solve(text, { strict: true })).toMatchObject({ caseCount: count, issues: [] });
  expect(version).toBe(1);
});

test("the second check after 4x4, version 1, is pinned", () => {
  expect(hashOf(SECOND_CHECKS["4x4"]("a1").text)).toBe("cfa586ba83f8ea0865b2aa872bd322c5");
});

describe("standard", () => {
  const rightAnswers = new Map(STANDARDS.flat().map((one) => [one, rightProgram(one)]));

  test.each(Object.entries(WRONG))("catches %s however it is confined, for every seed", (id, wrong) => {
    const fails = (program) => (one) => !sameGrid(program(one), rightAnswers.get(one));
    const failsIf = (applies) => (one) => applies(one) && fails(wrong)(one);
    const confinements = {
      ...Object.fromEntries(DIRECTIONS.map((direction) => [direction, failsIf((one) => one.direction === direction)])),
      ...Object.fromEntries(CHALLENGE_SIDES.map((side) => [side, failsIf((one) => one.grid.length === side)])),
      first: fails(onlyInLines((line) => line === 0, wrong)),
      last: fails(onlyInLines((line, side) => line === side - 1, wrong)),
    };
    if (id === "size-four-only") delete confinements[4];
    for (const cases of STANDARDS) {
      const escaped = Object.keys(confinements).filter((name) => !cases.some(confinements[name]));
      expect(escaped).toEqual([]);
    }
  });

  test.each(Object.entries(WRONG))("gives %s a score under 80 that hardly depends on the seed", (_, wrong) => {
    const scores = EXAMS.slice(0, 8).map((exam) => gradeOutput(exam, outputOf(wrong, exam.cases.text)).score);
    expect(Math.max(...scores)).toBeLessThan(80);
    expect(Math.max(...scores) - Math.min(...scores)).toBeLessThanOrEqual(3);
  });

  test("has what it promises, for every seed", () => {
    for (const [index, cases] of STANDARDS.entries()) {
      expect(new Set(cases.map((one) => one.direction + one.grid.length)).size).toBe(28);
      const merged = cases.flatMap((one) => slide(one).journeys.flatMap(({ tile, merged }) => (merged ? tile : [])));
      expect(new Set(merged).size).toBe(10);
      expect(cases.some(({ grid }) => grid.flat().every(Boolean))).toBe(true);
      expect(cases.some(({ grid }) => !grid.flat().some(Boolean))).toBe(true);
      const { rules } = verify({ input: makeSuite("standard", SEEDS[index]), actual: "" });
      expect(rules.map(({ total }) => total)).toEqual([...Array(9).fill(21), 11]);
      expect(cases.filter((one) => !slide(one).moved)).toHaveLength(11);
    }
  });

  test("one seed's answers are next to no use on another", () => {
    const [first, ...others] = EXAMS;
    const { answers } = solve(first.cases.text);
    const firstCases = new Set(linesOf(first.cases.text));
    for (const other of others) {
      expect(linesOf(other.cases.text).filter((line) => firstCases.has(line)).length).toBeLessThanOrEqual(20);
      expect(gradeOutput(other, answers).score).toBeLessThanOrEqual(10);
    }
  });
});

test("exhaustive has every pattern of a line, for every side in every direction", () => {
  const patterns = new Set();
  for (const { direction, grid } of readCases(makeSuite("exhaustive", "any")).cases) {
    for (const line of turnToLeft(grid, direction)) {
      // A digit in base 4 for each cell: 1 is blank, 2 is equal to the tile before it, and 3 is different.
      let [pattern, last] = [0, 0];
      for (const tile of line) {
        pattern = 4 * pattern + (tile === 0 ? 1 : tile === last ? 2 : 3);
        last = tile || last;
      }
      patterns.add(4 * pattern + DIRECTIONS.indexOf(direction));
    }
  }
  expect(patterns.size).toBe(177_080);
});

describe("the score", () => {
  const exam = suiteExam("standard", "score");
  const input = makeSuite("standard", "score");
  const { answers } = solve(input);

  test.each([
    ["right answers", answers, 100],
    ["a prompt", `Ready\n${answers}`, 95],
    ["one board too many", `${answers}2 2|2 2`, 80],
    ["the input printed back", outputOf(WRONG.unchanged, input), 0],
    ["nothing", "", 0],
  ])("for %s", (_, output, score) => expect(gradeOutput(exam, output).score).toBe(score));

  test.each([
    ["moves", 64],
    ["pair", 68],
    ["mixed", 72],
    ["blocked", 76],
    ["unmoving", 80],
  ])("without the rule %s is %i", (rule, score) => {
    const output = linesOf(answers).filter((_, index) => exam.cases.ruleAt(index) !== rule);
    expect(gradeOutput(exam, output.join("\n")).score).toBe(score);
  });

  test("weighs other cases equally", () => {
    const own = makeSuite("judge", "score");
    expect(gradeOutput(ownExam(own), linesOf(solve(own).answers).slice(0, 13).join("\n")).score).toBe(26);
  });
});
