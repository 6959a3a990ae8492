import { DIRECTIONS } from "../../worker/core/puzzle/board.ts";
import { DEFAULT_SETUP, goOn, move, stageOf, startGame } from "../../worker/core/puzzle/game.ts";

const KEY_LETTERS = "adws";

/** The game that these letters of W A S D lead to, going on after a win. */
export const played = (setup, keys) =>
  [...keys.toLowerCase()].reduce(
    (game, key) => move(goOn(game), DIRECTIONS[KEY_LETTERS.indexOf(key)]),
    startGame({ ...DEFAULT_SETUP, seed: "a1", ...setup }),
  );

/** These keys, and as many more as it takes to reach a stage. */
export function keysUntil(stage, setup, keys = "") {
  const isThere = stageOf(played(setup, keys)) === stage;
  return isThere ? keys : keysUntil(stage, setup, keys + "asdw"[keys.length % 4]);
}
