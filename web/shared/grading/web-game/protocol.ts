// What the page and the script in a game's frame agree on.
import type { Sight } from "../../../../worker/core/grade/index.ts";

/** The global function that a game's code calls at the start of each function, and in each turn of a loop. */
export const STEP = "__step";

/** The page's first message to a frame. It comes with a port, which then carries orders and sights. */
export interface Opening {
  /** The whole game, with its files inside. */
  html: string;
  seed: string;
}

export interface FrameSight extends Sight {
  /** A key was pressed, and the game listens to none. */
  isDeaf?: boolean;
}

/** The frame's size in pixels: a laptop's window, on any device. */
export const WINDOW = { width: 1280, height: 900 };
