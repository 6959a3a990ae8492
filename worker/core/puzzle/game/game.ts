// The game. A setup and a list of moves give the same game for ever: saved games are replayed from them.
import { blankGrid, type Case, DIRECTIONS, type Direction, type Grid, range, toRows } from "../board.ts";
import { createRandom } from "../random.ts";
import { slide } from "../slide.ts";
import type { Setup } from "./setup.ts";

export interface Game {
  setup: Setup;
  grid: Grid;
  score: number;
  moveCount: number;
  /** The player has won, and chose to go on. */
  goesOn: boolean;
  /** The move that led here. */
  last?: { from: Game; direction: Direction };
}

export type Stage = "playing" | "won" | "lost";

/** Each turn has its own stream of randomness, so an undo cannot fish for a better tile. */
function withNewTile(grid: Grid, turn: string, mayBeFour: boolean): Grid {
  const random = createRandom(turn);
  const tiles = grid.flat();
  const blank = random.pick(range(tiles.length).filter((at) => tiles[at] === 0));
  return toRows(tiles.with(blank, mayBeFour && random.below(10) === 0 ? 4 : 2), grid.length);
}

export function startGame(setup: Setup): Game {
  const first = withNewTile(blankGrid(setup.side), `first ${setup.seed}`, false);
  return { setup, grid: withNewTile(first, `second ${setup.seed}`, false), score: 0, moveCount: 0, goesOn: false };
}

const isWon = ({ grid, setup, goesOn }: Game) => !goesOn && grid.flat().some((tile) => tile >= setup.target);

export function stageOf(game: Game): Stage {
  if (isWon(game)) return "won";
  return DIRECTIONS.some((direction) => slide({ direction, grid: game.grid }).moved) ? "playing" : "lost";
}

/** The very same game comes back if the move changes nothing, or the player has yet to say whether to go on. */
export function move(game: Game, direction: Direction): Game {
  const { setup, score, moveCount } = game;
  const { grid, moved, points } = slide({ direction, grid: game.grid });
  if (!moved || isWon(game)) return game;
  return {
    ...game,
    grid: withNewTile(grid, `${moveCount} ${setup.seed}`, setup.hasFours),
    score: score + points,
    moveCount: moveCount + 1,
    last: { from: game, direction },
  };
}

export const goOn = (game: Game): Game => (isWon(game) ? { ...game, goesOn: true } : game);

export const undo = (game: Game): Game => game.last?.from ?? game;

/** Each move that stands, with the board that it was made on. */
export function casesOf(game: Game): Case[] {
  const cases: Case[] = [];
  for (let { last } = game; last; last = last.from.last)
    cases.push({ direction: last.direction, grid: last.from.grid });
  return cases.reverse();
}
