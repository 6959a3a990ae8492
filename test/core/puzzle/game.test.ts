import fc from "fast-check";
import { expect, test } from "vitest";
import { DIRECTIONS, sumOf } from "../../../worker/core/puzzle/board.ts";
import {
  act,
  casesOf,
  DEFAULT_SETUP,
  goOn,
  move,
  parseSide,
  parseTarget,
  stageOf,
  startGame,
  undo,
} from "../../../worker/core/puzzle/game.ts";
import { makeBoard } from "../../../worker/core/puzzle/notation.ts";
import { slide } from "../../../worker/core/puzzle/slide.ts";

const start = (setup) => startGame({ ...DEFAULT_SETUP, seed: "a1", ...setup });
const at = (grid, setup) => ({ ...start({ side: grid.length, ...setup }), grid });
const circling = (length) => Array.from({ length }, (_, turn) => DIRECTIONS[[0, 3, 1, 2][turn % 4]]);

test("a move is the slide and one new 2, or nothing at all", () => {
  const moves = fc.array(fc.constantFrom(...DIRECTIONS), { size: "medium" });
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 10 }), fc.string(), moves, (side, seed, directions) => {
      let game = start({ side, seed });
      expect(game.grid.flat().filter(Boolean)).toEqual([2, 2]);
      for (const direction of directions) {
        const [next, slid] = [move(game, direction), slide({ direction, grid: game.grid })];
        const before = slid.grid.flat();
        const changes = next.grid.flat().flatMap((tile, cell) => (tile === before[cell] ? [] : [before[cell], tile]));
        expect([changes, next.score]).toEqual([slid.moved ? [0, 2] : [], game.score + slid.points]);
        expect(slid.moved ? undo(next) : next).toBe(game);
        game = next;
      }
      expect(casesOf(game).reduce((one, { direction }) => move(one, direction), start({ side, seed })).grid).toEqual(
        game.grid,
      );
    }),
    { numRuns: 50 },
  );
});

test("in the classic mix, one new tile in ten is a 4", () => {
  const { grid, moveCount } = circling(3000).reduce(move, start({ side: 10, target: 2 ** 20, hasFours: true }));
  const fours = (sumOf(grid.flat()) - 4 - 2 * moveCount) / 2;
  expect(Math.abs(fours / moveCount - 0.1)).toBeLessThan(0.02);
});

// Saved games are replayed, so this must pass unchanged in every release.
test("a seed gives the same game for ever", () => {
  const { grid, score } = circling(60).reduce(move, start({ side: 4, hasFours: true }));
  expect([makeBoard(grid), score]).toMatchInlineSnapshot(`
    [
      "32 2 4 2|0 8 16 4|0 16 8 32|0 2 0 4",
      384,
    ]
  `);
});

test("a win waits for the choice to go on, and is not won twice", () => {
  const won = move(
    at(
      [
        [4, 4],
        [0, 0],
      ],
      { target: 8 },
    ),
    "LEFT",
  );
  expect([stageOf(won), stageOf(undo(won))]).toEqual(["won", "playing"]);
  expect(move(won, "DOWN")).toBe(won);
  expect(stageOf(move(goOn(won), "DOWN"))).toBe("playing");
});

test("a full board is lost only if nothing merges", () => {
  expect(
    stageOf(
      at([
        [2, 4],
        [4, 2],
      ]),
    ),
  ).toBe("lost");
  expect(
    act(
      at([
        [2, 4],
        [2, 8],
      ]),
      "LEFT",
    ).remark,
  ).toMatch(/^Nothing moves left/);
});

test("a bad choice is explained", () => {
  expect(["2", " 10 "].map(parseSide)).toEqual([2, 10]);
  for (const text of ["1", "11", "4.5", "", "0x4"]) expect(parseSide(text)).toMatch(/from 2 to 10/);
  expect(["4", String(2n ** 80n)].map(parseTarget)).toEqual([4, 2 ** 80]);
  for (const text of ["2", "0", "1000", "-4", "", String(2n ** 80n + 1n)])
    expect(parseTarget(text)).toMatch(/power of two/);
});
