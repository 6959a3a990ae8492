import { blankGrid, type Case, DIRECTIONS, type Direction, type Grid, range, toRows } from "./board.ts";
import { createRandom, drawSeed, type Entropy } from "./random.ts";
import { slide } from "./slide.ts";
import { numeral } from "./text.ts";

export interface Setup {
  side: number;
  target: number;
  /** The classic mix, in which one new tile in ten is a 4. */
  hasFours: boolean;
  seed: string;
}

export const DEFAULT_SETUP = { side: 5, target: 2048, hasFours: false } as const;
export const SIDES = { min: 2, max: 10 } as const;

/** Short enough to type again. */
export const drawGameSeed = (entropy: Entropy): string => drawSeed(entropy).slice(0, 8);

/** The side, or a sentence that says why it is none. */
export function parseSide(text: string): number | string {
  const side = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  return side >= SIDES.min && side <= SIDES.max
    ? side
    : `The side must be a whole number from ${SIDES.min} to ${SIDES.max}.`;
}

/** The target, or a sentence that says why it is none. As a BigInt, since a long number would round to a power of two. */
export function parseTarget(text: string): number | string {
  const target = /^\d{1,300}$/.test(text.trim()) ? BigInt(text) : 0n;
  const isPower = target >= 4n && (target & (target - 1n)) === 0n;
  return isPower ? Number(target) : "The target must be a power of two from 4 up, such as 256 or 2048.";
}

export const makeTarget = (target: number): string => String(BigInt(target));

/** Empty if it is in reach. To make 16, a board must hold 8 4 2 2 at once, so 16 is the most on 2 by 2. */
export function whyTargetIsOutOfReach({ side, target, hasFours }: Omit<Setup, "seed">): string {
  const largest = 2 ** (side * side + (hasFours ? 1 : 0));
  if (target <= largest) return "";
  return `The target cannot be reached: the largest tile on ${side} by ${side} is ${makeTarget(largest)}.`;
}

// The game. A setup and a list of moves give the same game for ever: saved games are replayed from them.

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

type GameStage = "playing" | "won" | "lost";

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

export function stageOf(game: Game): GameStage {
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

// What a key does, and what the player is told, alike in the terminal and in the page.

export type Action = Direction | "undo" | "go on";

/** By the key's name in lower case, as Node gives it, or a browser without "arrow". */
export const KEYS = new Map<string, Action | "yes" | "no" | "quit">([
  ["left", "LEFT"],
  ["right", "RIGHT"],
  ["up", "UP"],
  ["down", "DOWN"],
  ["a", "LEFT"],
  ["d", "RIGHT"],
  ["w", "UP"],
  ["s", "DOWN"],
  ["u", "undo"],
  ["y", "yes"],
  ["n", "no"],
  ["q", "quit"],
  ["escape", "quit"],
]);

export interface Turn {
  game: Game;
  remark: string;
}

export const firstTurn = (setup: Setup): Turn => ({ game: startGame(setup), remark: whyTargetIsOutOfReach(setup) });

export function act(before: Game, action: Action): Turn {
  if (action === "go on") return { game: goOn(before), remark: "Going on." };
  if (action === "undo")
    return { game: undo(before), remark: before.last ? "Move undone." : "There is no move to undo." };
  if (stageOf(before) !== "playing") return { game: before, remark: "" };
  const game = move(before, action);
  const way = action.toLowerCase();
  if (game === before) return { game, remark: `Nothing moves ${way}. Try another direction.` };
  const points = game.score - before.score;
  return { game, remark: `Moved ${way}${points > 0 ? `, and scored ${numeral(points)}` : ""}.` };
}

/** Empty while the game is on. */
export function endingOf(game: Game): string {
  const won = `You win: you made ${makeTarget(game.setup.target)}!`;
  return { playing: "", won, lost: "Game over: no move is left." }[stageOf(game)];
}
