import { describe, expect, test } from "vitest";
import { playGame } from "../../../../worker/core/grade/index.ts";
import { ARROW_KEYS, modelGame, rightLine, spotsOf } from "../../../support/model-game.ts";

const play = (game, seed = "a") => playGame(modelGame(game), { seed });
const codesOf = ({ notes }) => notes.map(({ code }) => code);
const padded = (tiles, { length }) => Array.from({ length }, (_, at) => tiles[at] ?? 0);
const inMemory = ({ grid }) => ({ boards: { board: grid } });
const inBoth = ({ grid }) => ({ spots: spotsOf(grid), boards: { board: grid } });

function mergesTwice(line) {
  const out = [];
  for (const tile of line.filter(Boolean)) out.push(out.at(-1) === tile ? out.pop() + tile : tile);
  return padded(out, line);
}

function leavesGap(line) {
  const tiles = padded(line.filter(Boolean), line);
  for (let at = 0; at < tiles.length - 1; at++) if (tiles[at] === tiles[at + 1]) tiles.splice(at, 2, 2 * tiles[at], 0);
  return tiles;
}

describe("a right game", () => {
  test("is accepted, with how far it was played", async () => {
    const seen = [];
    const report = await playGame(modelGame(), { seed: "a", onMove: (move) => seen.push(move) });
    expect(report).toMatchObject({ verdict: "accepted", score: 100, notes: [], game: { kind: "web", side: 4 } });
    expect(report.game.moves).toBe(report.total);
    expect(report.total).toBe(seen.length);
    expect(report.game.topTile).toBeGreaterThanOrEqual(128);
  });

  test("is played alike for one seed, and otherwise for another", async () => {
    const [first, again, other] = [await play({}, "a"), await play({}, "a"), await play({}, "b")];
    expect(again).toEqual(first);
    expect(other.rules).not.toEqual(first.rules);
  });

  test.each([3, 5, 6])("may have side %i", async (side) => {
    expect(await play({ side })).toMatchObject({ verdict: "accepted", game: { side } });
  });

  test.each([
    ["idle-move-adds-tile", { addsWhenIdle: true }],
    ["extra-tiles", { newTiles: 2 }],
  ])("loses nothing by %s", async (code, game) => {
    const report = await play(game);
    expect([report.score, codesOf(report)]).toEqual([100, [code]]);
  });

  test.each([
    ["menus", { menu: [{ buttons: ["Quit", "Help", "Go"], way: "Go" }, { way: " " }] }],
    ["W, A, S and D", { keys: { a: "left", d: "right", w: "up", s: "down" } }],
    ["E, S, D and F", { keys: { s: "left", f: "right", e: "up", d: "down" } }],
    [
      "only digits for keys, in a window",
      {
        keys: { 4: "left", 6: "right", 8: "up", 2: "down" },
        show: (state) => ({ kind: "tkinter", ...inBoth(state) }),
      },
    ],
    ["a board that is only in memory", { show: inMemory }],
    [
      "ranks in board[x][y]",
      { show: ({ grid }) => ({ boards: { b: grid.map((_, x) => grid.map((row) => row[x] && Math.log2(row[x]))) } }) },
    ],
    ["a copy for undo", { show: ({ grid, last }) => ({ boards: { undo: last, board: grid } }) }],
    [
      "a title and a counter above the board",
      { show: ({ grid, moves }) => ({ spots: [[2048, 60, 100], [moves, 360, 100], ...spotsOf(grid)] }) },
    ],
    ["a slow redraw", { show: ({ grid, last, hasWaited }) => ({ spots: spotsOf(hasWaited ? grid : last) }) }],
    [
      "a fading ghost",
      { show: ({ grid, last, hasWaited }) => ({ spots: [...(hasWaited ? [] : spotsOf(last)), ...spotsOf(grid)] }) },
    ],
    [
      "a score that floats away",
      { show: ({ grid, hasWaited }) => ({ spots: [...spotsOf(grid), ...(hasWaited ? [] : [[16, 170, 290]])] }) },
    ],
  ])("is accepted with %s", async (_, game) => {
    expect(await play(game)).toMatchObject({ verdict: "accepted" });
  });

  test("is not blamed for dead keys when S begins it anew", async () => {
    for (const seed of "abcdefgh") {
      const game = modelGame();
      let starts = 0;
      let hasBegun = false;
      const player = async (order) => {
        hasBegun = order.key === "s" || (hasBegun && order.act !== "start");
        return hasBegun ? game(order.key === "s" ? { act: "start", seed: `${seed} ${starts++}` } : order) : {};
      };
      expect(await playGame(player, { seed })).toMatchObject({ verdict: "accepted" });
    }
  });

  test("is accepted when it waits for a key before it adds the new tile", async () => {
    expect(await play({ pausesForTile: true, show: inBoth })).toMatchObject({ verdict: "accepted", notes: [] });
  });

  test("is not blamed when it slides, throws, and so leaves the old board on the screen", async () => {
    let shown;
    const show = ({ grid, moves }) => {
      const isThrowing = moves % 25 > 21;
      if (!isThrowing) shown = spotsOf(grid);
      return { spots: shown, error: isThrowing ? "TypeError" : undefined };
    };
    for (const seed of "ab") expect((await play({ show }, seed)).reason).toContain("TypeError");
  });

  const showing =
    (isShown) =>
    ({ grid }) => ({ spots: spotsOf(grid).filter(isShown) });
  test.each([
    ["pictures for large tiles", { show: showing(([tile]) => tile < 32) }],
    ["a picture for one tile", { show: showing(([tile]) => tile !== 16) }],
    ["a covered corner", { show: showing(([, x, y]) => x !== 60 || y !== 200) }],
    ["a covered inner cell", { show: showing(([, x, y]) => x !== 160 || y !== 300) }],
    ["a ghost that stays", { show: ({ grid, last }) => ({ spots: [...spotsOf(last), ...spotsOf(grid)] }) }],
    [
      "a score that stays over the board",
      { show: ({ grid, moves }) => ({ spots: [...spotsOf(grid), [4 * moves, 170, 290]] }) },
    ],
    [
      "a tile that blinks",
      {
        show: ({ grid, moves }) => ({
          spots: spotsOf(grid).filter(
            (_, at, all) => moves % 5 > 1 || at !== all.findLastIndex(([tile]) => tile === 2),
          ),
        }),
      },
    ],
    ["a screen that is one move late", { show: ({ last }) => ({ spots: spotsOf(last) }) }],
    ["a new tile before the slide", { isNewTileEarly: true, show: inBoth }],
    ["two new tiles before the slide", { isNewTileEarly: true, newTiles: 2, show: inBoth }],
    ["a new tile on top of another", { mayOverwrite: true, show: inBoth }],
    ["keys that we do not find, but for a D that is down", { keys: { d: "down" } }],
    [
      "the tiles 1, 2, 4 in memory",
      { show: ({ grid }) => inMemory({ grid: grid.map((row) => row.map((tile) => tile / 2)) }) },
    ],
    ["a board in memory that is upside down", { show: ({ grid }) => ({ boards: { board: grid.toReversed() } }) }],
  ])("gets no score with %s", async (_, game) => {
    for (const seed of "ab") expect(await play(game, seed)).toHaveProperty("reason");
  });
});

describe("a wrong game", () => {
  test.each([
    ["on the screen", undefined],
    ["in memory", inMemory],
    ["in both", inBoth],
  ])("is diagnosed when its board is %s", async (_, show) => {
    const twice = await play({ slideLine: mergesTwice, show });
    const gap = await play({ slideLine: leavesGap, show });
    expect([twice, gap].map(({ verdict, mistakes }) => [verdict, mistakes[0].id])).toEqual([
      ["wrong-answer", "merges-again"],
      ["wrong-answer", "no-second-compress"],
    ]);
    expect(twice.score).toBeLessThanOrEqual(80);
  });

  test("shows a wrong move as it was seen", async () => {
    const seen = [];
    const { wrongMove } = await playGame(modelGame({ slideLine: mergesTwice }), {
      seed: "a",
      onMove: (move) => seen.push(move),
    });
    expect(seen).toContainEqual(expect.objectContaining(wrongMove));
    expect(wrongMove.after).not.toEqual(wrongMove.expected);
  });

  test("is caught on one rare kind of line", async () => {
    const slideLine = (line) =>
      line.every((tile) => tile === line[0]) ? [2 * line[0], line[0], line[0], 0] : rightLine(line);
    expect(await play({ slideLine })).toMatchObject({ verdict: "wrong-answer" });
  });

  test("is not accepted when a rare line leaves a tile that passes for a new one", async () => {
    const slideLine = (line) => (line.every((tile) => tile === 2) ? [4, 4, 0, 2] : rightLine(line));
    expect((await play({ slideLine, show: inBoth })).reason).toMatch(/did not look right.*Try this one/);
  });

  test.each([..."abc"])("is one whose keys go the wrong way, with the seed %s", async (seed) => {
    const report = await play({ keys: { ...ARROW_KEYS, ArrowUp: "down", ArrowDown: "up" } }, seed);
    expect(report.verdict).toBe("wrong-answer");
    expect(report.mistakes[0].scope.directions).toEqual(["UP", "DOWN"]);
  });

  test("is one with a key that never works", async () => {
    const report = await play({ keys: { ...ARROW_KEYS, ArrowDown: undefined } });
    expect([report.verdict, report.wrongMove.key, codesOf(report)]).toEqual([
      "wrong-answer",
      "ArrowDown",
      ["dead-keys"],
    ]);
  });

  test("is not saved by a right board in its memory", async () => {
    const [shown, hidden] = [modelGame({ slideLine: mergesTwice }), modelGame({ show: inMemory })];
    const player = async (order) => ({ ...(await shown(order)), ...(await hidden(order)) });
    expect((await playGame(player, { seed: "a" })).verdict).not.toBe("accepted");
  });

  test.each([
    ["an error in the move", { error: "TypeError" }],
    ["something that we could not give it", { lack: "hammer.js" }],
  ])("gets no blame after %s", async (_, trouble) => {
    const { reason } = await play({ slideLine: mergesTwice, show: (state) => ({ ...inBoth(state), ...trouble }) });
    expect(reason).toContain(Object.values(trouble)[0]);
  });
});

test("a game that adds no tile cannot be accepted", async () => {
  expect((await play({ newTiles: 0, show: inMemory })).reason).toMatch(/never came up/);
});

test.each([
  null,
  "accepted",
  { verdict: "accepted", score: 100 },
  { spots: [[2, "x"]], boards: { b: [[2], 4] }, end: 1 },
])("a player that replies %j gets no score", async (reply) => {
  expect(await playGame(async () => reply, { seed: "a" })).toHaveProperty("reason");
});
