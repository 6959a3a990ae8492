// The suites thorough and 4x4. suites.test.ts pins their bytes.
import { expect, test } from "vitest";
import { SECOND_CHECKS } from "../../../worker/core/grade/suites/suites.ts";
import { DIRECTIONS, gradeOutput, makeSuite, readCases, solve, suiteExam } from "../../../worker/core/index.ts";
import { CHALLENGE_SIDES, range, sameGrid, turnToLeft } from "../../../worker/core/puzzle/board.ts";
import { linesOf } from "../../support/cases.ts";
import { RARE_LINES } from "../../support/rare-faults.ts";
import { only, rightLine, rightProgram, WRONG } from "../../support/wrong-programs.ts";

const SEEDS = range(3).map(String);
const linesIn = (text) =>
  readCases(text).cases.flatMap(({ direction, grid }) =>
    turnToLeft(grid, direction).map((line) => ({ direction, line })),
  );
const patternOf = (line) =>
  line.map((tile, at) => (tile === 0 ? "." : tile === line.slice(0, at).findLast(Boolean) ? "=" : "x")).join("");
const distinct = (items) => new Set(items).size;

test.each(SEEDS)(
  "thorough on seed %s has the patterns of the small sides, and rare lines in every direction",
  (seed) => {
    const text = makeSuite("thorough", seed);
    const lines = linesIn(text);
    const ofSide = (side) => lines.filter(({ line }) => line.length === side);
    expect(text.length).toBeLessThanOrEqual(160 * 1024);
    expect(distinct(lines.map(({ direction, line }) => direction + line.length))).toBe(4 * CHALLENGE_SIDES.length);
    expect([4, 5].map((side) => distinct(ofSide(side).map((one) => one.direction + patternOf(one.line))))).toEqual([
      4 * 41,
      4 * 122,
    ]);
    expect(distinct(ofSide(6).map(({ line }) => patternOf(line)))).toBe(365);
    const lacking = DIRECTIONS.flatMap((direction) => {
      const own = lines.filter((one) => one.direction === direction).map(({ line }) => line);
      return Object.keys(RARE_LINES).filter((name) => !own.some(RARE_LINES[name]));
    });
    expect(lacking).toEqual([]);
  },
);

test.each(["standard", "4x4"])(
  "the second check after %s catches code that finds a tile or a line by value",
  (name) => {
    const { cases } = readCases(SECOND_CHECKS[name]("a").text);
    const findsLineByValue = ({ direction, grid }) => {
      const lines = turnToLeft(grid, direction).map(String);
      for (const line of turnToLeft(grid, direction)) lines[lines.indexOf(String(line))] = String(rightLine(line));
      return String(lines) !== String(turnToLeft(grid, direction).map(rightLine));
    };
    const removesByValue = ({ direction, grid }) =>
      turnToLeft(grid, direction).some(RARE_LINES["a partner that is removed by value"]);
    for (const fails of [findsLineByValue, removesByValue]) {
      const ofSideFour = cases.filter((one) => one.grid.length === 4);
      expect(distinct(ofSideFour.filter(fails).map(({ direction }) => direction))).toBe(DIRECTIONS.length);
    }
  },
);

test.each(["standard", "4x4"])("the second check after %s has boards that merge but do not slide", (name) => {
  const onlyMerges = ({ direction, grid }) => {
    const moved = turnToLeft(grid, direction).filter((line) => String(rightLine(line)) !== String(line));
    return (
      moved.length === 1 &&
      String(rightLine(moved[0]).slice(0, -2)) === String(moved[0].slice(0, -2)) &&
      !moved[0].includes(0)
    );
  };
  const { cases } = readCases(SECOND_CHECKS[name]("a").text);
  expect(distinct(cases.filter(onlyMerges).map(({ direction }) => direction))).toBe(DIRECTIONS.length);
});

test("the seed changes the shapes of thorough's lines", () => {
  const [first, second] = SEEDS.map(
    (seed) =>
      new Set(linesIn(makeSuite("thorough", seed)).flatMap(({ line }) => (line[9] >= 0 ? patternOf(line) : []))),
  );
  expect([...first].filter((pattern) => second.has(pattern)).length).toBeLessThan(first.size / 4);
});

test.each(SEEDS)("4x4 on seed %s has side 4, with standard's rules and weights", (seed) => {
  const [rules, standardRules] = ["4x4", "standard"].map(
    (name) => gradeOutput(suiteExam(name, seed), solve(makeSuite(name, seed)).answers).rules,
  );
  expect(rules).toEqual(standardRules);
  expect(linesOf(makeSuite("4x4", seed)).filter((line) => line.includes("; 4; "))).toHaveLength(200);
});

test("4x4 with its second check catches each known mistake in each direction", () => {
  const { cases } = readCases(makeSuite("4x4", "a") + SECOND_CHECKS["4x4"]("a").text);
  const escapes = (id, direction) => {
    const program = only((one) => one.direction === direction, WRONG[id]);
    return cases.every((one) => sameGrid(program(one), rightProgram(one)));
  };
  expect(Object.keys(WRONG).filter((id) => DIRECTIONS.some((way) => escapes(id, way)))).toEqual(["size-four-only"]);
});
