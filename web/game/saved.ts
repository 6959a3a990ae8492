// The game and the best score, kept across reloads. A game is stored as its setup and its moves, and replayed.
import { DIRECTIONS } from "../../worker/core/puzzle/board.ts";
import { casesOf, type Game, goOn, move, startGame } from "../../worker/core/puzzle/game/game.ts";
import { makeTarget, parseSide, parseTarget } from "../../worker/core/puzzle/game/setup.ts";
import { isRecord, readStored, store } from "../shared/storage.ts";

const KEY = "slide2048.game";
const VERSION = 1;

export interface Progress {
  best: number;
  game?: Game;
  /** The game is on screen, and not the start screen. */
  isPlaying: boolean;
}

function readRecord(): Record<string, unknown> {
  const stored = readStored(KEY);
  return isRecord(stored) && stored.version === VERSION ? stored : {};
}

const bestIn = ({ best }: Record<string, unknown>) => (Number.isSafeInteger(best) ? Math.max(0, Number(best)) : 0);

function replay(stored: unknown): Game | undefined {
  if (!isRecord(stored)) return undefined;
  const { seed, moves, hasFours, goesOn } = stored;
  const side = parseSide(JSON.stringify(stored.side ?? 0));
  const target = parseTarget(typeof stored.target === "string" ? stored.target : "");
  if (typeof side === "string" || typeof target === "string" || typeof seed !== "string" || typeof moves !== "string")
    return undefined;

  let game = startGame({ side, target, seed, hasFours: hasFours === true });
  for (const letter of moves) {
    const direction = DIRECTIONS.find((one) => one[0] === letter);
    const next = direction && move(goOn(game), direction);
    if (!next || next.moveCount === game.moveCount) return undefined;
    game = next;
  }
  return goesOn === true ? goOn(game) : game;
}

export function loadProgress(): Progress {
  const stored = readRecord();
  return { best: bestIn(stored), game: replay(stored.game), isPlaying: stored.isPlaying === true };
}

/** Returns whether it was kept. */
export function saveProgress({ best, game, isPlaying }: Progress): boolean {
  const moves = game && casesOf(game).map(({ direction }) => direction[0]);
  return store(KEY, {
    version: VERSION,
    // Another tab may have done better.
    best: Math.max(best, bestIn(readRecord())),
    isPlaying,
    game: game && { ...game.setup, target: makeTarget(game.setup.target), moves: moves?.join(""), goesOn: game.goesOn },
  });
}

/** Returns the way to stop listening. */
export function onSavedElsewhere(listener: () => void): () => void {
  const onStorage = ({ key }: StorageEvent) => key === KEY && listener();
  addEventListener("storage", onStorage);
  return () => removeEventListener("storage", onStorage);
}
