import fc from "fast-check";
import { expect, test } from "vitest";
import { makeCase, parseCase, slide } from "../../../worker/core/index.ts";
import { blankGrid, mirror, sameGrid, transpose } from "../../../worker/core/puzzle/board.ts";
import { stepsOf } from "../../../worker/core/puzzle/steps.ts";
import { ANSWER, answerTo, anyCase, CASE } from "../../support/cases.ts";

const sum = (grid) => grid.flat().reduce((total, tile) => total + tile);

test.each([
  [CASE, ANSWER, 4],
  ["UP; 4; 2 0 2 0|0 2 0 4|2 8 0 8|0 8 0 16", "4 2 2 4|0 16 0 8|0 0 0 16|0 0 0 0", 20],
  ["LEFT; 4; 2 2 2 0|2 2 4 0|4 2 2 0|2 2 2 2", "4 2 0 0|4 4 0 0|4 4 0 0|4 4 0 0", 20],
  ["DOWN; 2; 1024 2|1024 0", "0 0|2048 2", 2048],
  ["LEFT; 1; 2", "2", 0],
])("%s", (text, answer, points) => {
  expect(answerTo(parseCase(text))).toBe(answer);
  expect(slide(parseCase(text)).points).toBe(points);
});

test("the sum is kept, and the board is left alone", () => {
  fc.assert(
    fc.property(anyCase(), (one) => {
      const before = structuredClone(one);
      expect(sum(slide(one).grid)).toBe(sum(one.grid));
      expect(one).toEqual(before);
    }),
  );
});

test("the four directions agree under mirroring and transposing", () => {
  fc.assert(
    fc.property(anyCase(), ({ grid }) => {
      const go = (direction, grid) => slide({ direction, grid }).grid;
      expect(go("RIGHT", grid)).toEqual(mirror(go("LEFT", mirror(grid))));
      expect(go("UP", grid)).toEqual(transpose(go("LEFT", transpose(grid))));
      expect(go("DOWN", grid)).toEqual(transpose(go("RIGHT", transpose(grid))));
    }),
  );
});

test("the journeys lead from the board before to the board after", () => {
  fc.assert(
    fc.property(anyCase(), (one) => {
      const { grid, journeys, moved } = slide(one);
      const [before, after] = [blankGrid(grid.length), blankGrid(grid.length)];
      for (const { tile, from, to, merged } of journeys) {
        before[from.row][from.column] += tile;
        after[to.row][to.column] += tile;
        expect(grid[to.row][to.column]).toBe(merged ? 2 * tile : tile);
      }
      expect([before, after]).toEqual([one.grid, grid]);
      expect(moved).toBe(!sameGrid(one.grid, grid));
    }),
  );
});

test("the taught steps lead to the answer, each from the one before", () => {
  fc.assert(
    fc.property(anyCase({ maxSide: 6 }), (one) => {
      const steps = stepsOf(one);
      expect([steps[0].grid, steps.at(-1).grid]).toEqual([one.grid, slide(one).grid]);
      for (const [index, { journeys }] of steps.slice(1).entries()) {
        const before = blankGrid(one.grid.length);
        for (const { tile, from } of journeys) before[from.row][from.column] += tile;
        expect(before).toEqual(steps[index].grid);
      }
    }),
  );
  const rows = stepsOf(parseCase("RIGHT; 4; 2 2 0 2|0 0 0 0|0 0 0 0|0 0 0 0")).map(({ grid }) => grid[0].join(""));
  expect(rows).toEqual(["2202", "2022", "2220", "4020", "4200", "0024"]);
});

test("a direction or a grid that breaks its type is never slid", () => {
  expect(() => slide({ direction: "right", grid: [[2]] })).toThrow(/LEFT, RIGHT/);
  expect(() => slide({ direction: "UP", grid: [[2, 2]] })).toThrow(/square/);
});

test("printing and reading round-trip", () => {
  fc.assert(fc.property(anyCase({ maxSide: 32 }), (one) => void expect(parseCase(makeCase(one))).toEqual(one)));
});
