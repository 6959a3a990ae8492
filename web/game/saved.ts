// The last few games and the best score, kept across reloads. A game is stored as its setup and its moves, and replayed.
// Tabs share the list. Each also has a copy of its own game, in case other tabs push that out of the list.
import {
  casesOf,
  DIRECTIONS,
  type Game,
  goOn,
  makeTarget,
  move,
  parseSide,
  parseTarget,
  startGame,
} from "../../worker/core/puzzle/index.ts";
import { isRecord, readStored, store } from "../shared/storage.ts";

const KEY = "slide2048.game";
const VERSION = 2;
const MAX_GAMES = 5;

export interface SavedGame {
  id: string;
  side: number;
  target: string;
  hasFours?: unknown;
  seed: string;
  /** A letter for each. */
  moves: string;
  goesOn?: unknown;
}

export interface GameProgress {
  best: number;
  id?: string;
  game?: Game;
  /** The game is on screen, and not the start screen. */
  isPlaying: boolean;
}

const isSavedGame = (value: unknown): value is SavedGame =>
  isRecord(value) &&
  typeof value.side === "number" &&
  [value.id, value.target, value.seed, value.moves].every((text) => typeof text === "string");

/** What storage refused. It lasts until the page is left. */
let unsaved: object | undefined;

function readRecord(): { best: number; isPlaying: boolean; games: SavedGame[] } {
  const stored = unsaved ?? readStored(KEY);
  const record = isRecord(stored) && (stored.version === 1 || stored.version === VERSION) ? stored : {};
  // Version 1 held one game, with no id.
  const games = isRecord(record.game) ? [{ ...record.game, id: "1" }] : record.games;
  return {
    best: Number.isSafeInteger(record.best) ? Math.max(0, Number(record.best)) : 0,
    isPlaying: record.isPlaying === true,
    games: Array.isArray(games) ? games.filter(isSavedGame) : [],
  };
}

/** Undefined if it is damaged. */
export function replay(saved: SavedGame): Game | undefined {
  const side = parseSide(String(saved.side));
  const target = parseTarget(saved.target);
  if (typeof side === "string" || typeof target === "string") return undefined;

  let game = startGame({ side, target, seed: saved.seed, hasFours: saved.hasFours === true });
  for (const letter of saved.moves) {
    const direction = DIRECTIONS.find((one) => one[0] === letter);
    const next = direction && move(goOn(game), direction);
    if (!next || next.moveCount === game.moveCount) return undefined;
    game = next;
  }
  return saved.goesOn === true ? goOn(game) : game;
}

const rememberInTab = (game: SavedGame | undefined, isPlaying: boolean) =>
  store(`${KEY}.tab`, { version: VERSION, isPlaying, game }, "sessionStorage");

/** This tab's game, or else the one that was played last. */
export function loadProgress(): GameProgress {
  const { best, games, isPlaying } = readRecord();
  const stored = readStored(`${KEY}.tab`, "sessionStorage");
  const tab = isRecord(stored) ? stored : { isPlaying };
  const own = isSavedGame(tab.game) ? tab.game : games.at(0);
  const saved = games.find(({ id }) => id === own?.id) ?? own;
  const progress = { best, id: saved?.id, game: saved && replay(saved), isPlaying: tab.isPlaying === true };
  rememberInTab(saved, progress.isPlaying);
  return progress;
}

export const otherGames = (id?: string): SavedGame[] => readRecord().games.filter((one) => one.id !== id);

function savedGameOf(id: string, game: Game): SavedGame {
  const moves = casesOf(game).map(({ direction }) => direction[0]);
  return { id, ...game.setup, target: makeTarget(game.setup.target), moves: moves.join(""), goesOn: game.goesOn };
}

/** Returns whether it was kept. */
export function saveProgress(progress: GameProgress): boolean {
  const { best, id, game, isPlaying } = progress;
  // A game with no move never pushes out one that was played.
  const others = otherGames(id).sort((one, other) => Number(!one.moves) - Number(!other.moves));
  const own = id && game ? savedGameOf(id, game) : undefined;
  const games = (own ? [own, ...others] : others).slice(0, MAX_GAMES);
  // Another tab may have done better.
  const record = { version: VERSION, best: Math.max(best, readRecord().best), isPlaying, games };
  rememberInTab(own, isPlaying);
  unsaved = store(KEY, record) ? undefined : record;
  return !unsaved;
}

/** A tab follows its game if that is played on in another tab. Or it would later write the old moves over the new. */
export function followed(progress: GameProgress): GameProgress {
  const { best, games } = readRecord();
  const { id, game } = progress;
  const saved = games.find((one) => one.id === id);
  const hasChanged = saved && game && JSON.stringify(saved) !== JSON.stringify(savedGameOf(saved.id, game));
  if (hasChanged) rememberInTab(saved, progress.isPlaying);
  return { ...progress, best: Math.max(best, progress.best), game: (hasChanged && replay(saved)) || game };
}

/** For as long as the page lives. */
export function onSavedElsewhere(listener: () => void): void {
  addEventListener("storage", ({ key }) => key === KEY && listener());
  // A page that Back brings out of the browser's cache has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
