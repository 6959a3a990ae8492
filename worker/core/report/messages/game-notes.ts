// What is said of a whole game: the notes on one that was judged, and the reasons why one was not.
import { count, listOf, reveal } from "../../puzzle/index.ts";
import type { NoteSection } from "./entry.ts";

/** "ArrowLeft" is "the Left arrow", and "a" is "A". */
export const keyInWords = (key: string): string =>
  key.startsWith("Arrow") ? `the ${key.slice("Arrow".length)} arrow` : `"${reveal(key)}"`;

export const GAME_NOTES = {
  "idle-move-adds-tile": {
    place: "remark",
    words: () =>
      "A move that changes nothing still adds a tile. That costs nothing here, but in the usual game it adds none.",
  },
  "extra-tiles": {
    place: "remark",
    words: () => "Some moves add more than one new tile. That costs nothing here, but the usual game adds one.",
  },
  "fails-at-full-board": {
    place: "remark",
    words: ({ isEndless }: { isEndless: boolean }) =>
      `When the board is full, the game ${isEndless ? "loops for ever" : "crashes"}. That costs nothing here.`,
  },
  "game-entry": {
    place: "remark",
    words: ({ path }: { path: string }) => `The game was started from ${reveal(path)}.`,
  },
  "dead-keys": {
    place: "run",
    words: ({ keys }: { keys: string[] }) =>
      `No tile ever moved for ${listOf(keys.map(keyInWords), "or")}. Check that each of the four keys calls its move.`,
  },
} as const satisfies NoteSection;

const BY_FUNCTION = "Its slide can still be graded if it is a function of its own, in Python or JavaScript";
const withLog = (log = "") => (log ? `:\n${log.trimEnd()}` : "");

/** Each is a clause, as the reason for no score is. */
export const NOT_PLAYED = {
  "no-game": () =>
    `no game was found: no Python file reads keys or opens a window, and there is no web page. ${BY_FUNCTION}`,
  "other-language": (language: string) =>
    `games are played only in Python 3 and as web pages, and this is ${language}. Its slide can still be graded as a program that reads cases and prints answers`,
  "other-screen": (library: string) =>
    `the game uses ${library}, and Python games are played only in a terminal, tkinter or pygame. ${BY_FUNCTION}`,
  "needs-browser": () =>
    "this is a web game, and those are played only in a browser. Take it to the page /solve, or a whole class to /class; `slide2048 serve` offers both",
  engine: (name: string) => `the game uses the engine ${name}, whose screen cannot be read. ${BY_FUNCTION}`,
  "needs-build": () =>
    "the game must be built first. Build it, as with `npm run build`, and hand in the folder that this makes, such as dist",
  "too-much-code": (mebibytes: number) => `the game has more than ${mebibytes} MiB of scripts and styles`,
  slow: (seconds: number) => `the game was still being played after ${seconds} s of its own time`,
  exit: () => "the game ended before it showed a board. Check that running the file starts the game",
  crash: (log?: string) =>
    `the game stopped with an error, which may come from our stand-in for its screen or keyboard${withLog(log)}`,
  syntax: (log?: string) => `the game does not compile as Python 3${withLog(log)}`,
  endless: (log?: string) => `the game went into a loop that did not end${withLog(log)}`,
  memory: () => "the game used up its memory",
  dialogs: () => "the game opened one dialog after another",
  unsupported: (name = "a library") =>
    /^[^:/][^:]*\.\w+$/.test(name)
      ? `the game needs the file ${reveal(name)}, which is not there. Hand in the game's whole folder, or a zip of it`
      : `the game needs ${reveal(name)}, which is not available where games are played. ${BY_FUNCTION}`,
  "no-board": () =>
    `no board was found, at the start or behind any button or answer that was tried. Show the board as soon as the game starts. ${BY_FUNCTION}`,
  "no-keys": () => "no keys were found that slide the tiles. Use the arrows, or W, A, S and D",
  "two-boards": () => "the board on the screen is not the board in the game's memory, so it is not sure which to judge",
  "which-way": () =>
    "the tiles could not be read from the screen, so it is not sure which way each key goes. Show each tile's number as text",
  "odd-new-tile": (example: string) =>
    `the new tile seems to land on another tile, to come before the slide, or to be no 2 or 4, so the slide cannot be told from it: ${example}`,
  unsure: (example: string) =>
    `some moves did not look right, but the screen may have been misread. Try this one yourself: ${example}`,
  "too-little": ({ moves, missing }: { moves: number; missing: number }) =>
    `all ${count(moves, "move")} were right, but ${count(missing, "kind")} of line never came up, which is too little to accept. Check that each move adds a new tile, and that the game does not end early`,
};
