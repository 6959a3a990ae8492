// What the referee and a player say to each other. A player sits beside the game, presses keys and tells what it sees.
// It knows nothing of the slide, and it is not trusted: the verdict is reached outside the game's reach.
import { type Direction, type Grid, MAX_TILE } from "../../puzzle/index.ts";

const GAME_KINDS = ["terminal", "tkinter", "pygame", "web"] as const;
export type GameKind = (typeof GAME_KINDS)[number];

export type Order =
  /**
   * Starts the game afresh, with nothing stored. Its random numbers follow from `seed`, and its clock is virtual.
   * With `watch`, no other of the `boards` are needed.
   */
  | { act: "start"; seed: string; watch?: string[] }
  /** Presses a key and lets it go. It is named as by `KeyboardEvent.key`: "ArrowLeft", "a", "A", "Enter", " ". */
  | { act: "press"; key: string }
  /** Types a line and Enter. Only when the last sight `wantsLine`. */
  | { act: "type"; text: string }
  /** Clicks one of the last sight's `buttons`, by its index. */
  | { act: "click"; button: number }
  /** Does nothing, and lets the game's clock run much longer than after a key: 5 s or more. */
  | { act: "wait" };

/** A whole number on the screen, and the place of its middle. Any unit will do; y grows downward. */
export type Spot = [value: number, x: number, y: number];

const END_REASONS = ["exit", "crash", "syntax", "endless", "memory", "dialogs", "unsupported"] as const;

/** Why a game cannot go on. After it, the next order is "start", or there is none. */
export interface GameEnd {
  /** "exit" is the game's own wish. "unsupported" is our lack, such as a library that is not here. */
  why: (typeof END_REASONS)[number];
  /** The error with its place. For "unsupported", only the name of what is missing. */
  log?: string;
}

/** What there is to see once the game has come to rest after an order, or has ended. */
export interface Sight {
  /** Every visible text that is a whole number, scores too. Of two in one place, the later one covers the earlier. */
  spots?: Spot[];
  /** Whatever in the game's memory has the form of a board, by its path. */
  boards?: Record<string, Grid>;
  /** The text of whatever can be clicked, which may be empty. A canvas counts. */
  buttons?: string[];
  /** The last lines of a terminal, or the words in a window. */
  text?: string;
  wantsLine?: boolean;
  /** An error that the game outlived, as a browser outlives one in a handler. */
  error?: string;
  /** Something that the game asked for and did not get, such as a script from another site. Then it gets no blame. */
  lack?: string;
  /** "web" unless it is given. */
  kind?: GameKind;
  end?: GameEnd;
}

/** Carries out one order at a time. It never throws or hangs because of the game: it answers with an `end`. */
export type Player = (order: Order) => Promise<unknown>;

/** A move as the player saw it. */
export interface SeenMove {
  /** As in `Order`, or the line that was typed. */
  key: string;
  direction: Direction;
  before: Grid;
  /** With the new tile. */
  after: Grid;
  /** The right slide, with no new tile. */
  expected: Grid;
}

/** A part of the referee's work. It yields orders and is given sights, so it runs alike with and without `await`. */
export type Playing<Result> = Generator<Order, Result, Sight>;

export const SIDES_PLAYED = { least: 3, most: 10 };
const MOST = { spots: 1000, boards: 60, buttons: 40, characters: 8000 };

const listIn = (value: unknown, most: number): unknown[] => (Array.isArray(value) ? value.slice(0, most) : []);
const textIn = (value: unknown) => (typeof value === "string" ? value.slice(-MOST.characters) : undefined);
const isCount = (value: unknown) => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= MAX_TILE;

const isSpot = (spot: unknown): spot is Spot =>
  Array.isArray(spot) && isCount(spot[0]) && Number.isFinite(spot[1]) && Number.isFinite(spot[2]);

export const isBoard = (rows: unknown): rows is Grid =>
  Array.isArray(rows) &&
  rows.length >= SIDES_PLAYED.least &&
  rows.length <= SIDES_PLAYED.most &&
  rows.every((row) => Array.isArray(row) && row.length === rows.length && row.every(isCount));

/** The game can write a player's replies, so only what has the right form and a modest size is kept. */
export function parseSight(reply: unknown): Sight {
  const { spots, boards, buttons, text, wantsLine, error, lack, kind, end } = Object(reply) as Record<string, unknown>;
  const { why, log } = Object(end) as Record<string, unknown>;
  const named = Object.entries(Object(boards)).filter((entry): entry is [string, Grid] => isBoard(entry[1]));
  return {
    spots: listIn(spots, MOST.spots).filter(isSpot),
    boards: Object.fromEntries(named.slice(0, MOST.boards)),
    buttons: listIn(buttons, MOST.buttons).map((button) => textIn(button) ?? ""),
    text: textIn(text),
    wantsLine: wantsLine === true,
    error: textIn(error),
    lack: textIn(lack),
    kind: GAME_KINDS.find((one) => one === kind),
    end: end ? { why: END_REASONS.find((one) => one === why) ?? "crash", log: textIn(log) } : undefined,
  };
}

/** One order may take a Python game one time limit, and all of them together this many. */
export const GAME_TIME_LIMITS = 12;
