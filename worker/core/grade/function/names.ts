// What the names of functions and parameters, and the look of code, suggest.
import { DIRECTIONS } from "../../puzzle/index.ts";

/** Of snake_case and camelCase alike. */
const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);

function hasWord(words: string): (name: string) => boolean {
  const wanted = new Set(words.split(/\s+/));
  return (name) => wordsOf(name).some((word) => wanted.has(word));
}

const isAside = hasWord(`can is has no any check test tests valid legal possible available exists over moves print show
  display draw render animate animation main ai best random undo save load init score points count`);
const isCompound = hasWord("and if then with without");

/** A question, a test or a part of the game around the move. It is not tried unless it is asked for by name. */
export const isNoMove = (name: string): boolean => isAside(name) && !isCompound(name);

export const isTestName = hasWord("test tests testing");

const MOVE_VERB = /(?<!re)move|slide|merge|shift|swipe|tilt|squash|collapse|combine|push/i;
export const isDirectionWord = (name: string): boolean => /^_*(left|right|up|down)$/i.test(name);
export const suggestsMove = (name: string): boolean => MOVE_VERB.test(name) || isDirectionWord(name);

/** A comparison, and soon after it a tile that is doubled: `if row[i] == row[i + 1]: row[i] *= 2`. */
export const MERGES_TILES =
  /[\w\])] *===? *[a-z_][\s\S]{0,300}?(?:\*= ?2\b|(?:\]|val\w*) ?\* ?2\b|\b2 ?\* ?[\w.]+\[|\+= ?[\w.]+(?:\[|\.val|\.pop)|<<= ?1)/i;

/** As a helper that takes a board and a direction often does. */
export const suggestsTurning = hasWord("rotate rotated transpose flip reverse orient view get");

const isOtherWay = hasWord("right up down");
export const suggestsOtherDirection = (name: string): boolean => isOtherWay(name) || /(right|down)$/i.test(name);

const PARAMETER_KINDS = {
  direction: hasWord("direction d dir dirn direc key move action way side command cmd"),
  other: hasWord("i j n size index idx id pos position tile cell event evt ev e"),
  line: hasWord("line row col column"),
  board: hasWord("board grid mat matrix field table state game map rows gameboard"),
};
type ParameterKind = keyof typeof PARAMETER_KINDS;

export const kindOfParameter = (name: string): ParameterKind | undefined =>
  (Object.keys(PARAMETER_KINDS) as ParameterKind[]).find((kind) => PARAMETER_KINDS[kind](name));

const LEFT = /left/i;
export const isLeftName = (name: string): boolean => LEFT.test(name);

/** "moveLeft" gives itself, "moveRight", "moveUp" and "moveDown". */
export const siblingNames = (leftName: string): string[] =>
  DIRECTIONS.map((direction) => {
    const lower = direction.toLowerCase();
    return leftName.replace(LEFT, (left) =>
      left === "LEFT" ? direction : left === "left" ? lower : direction[0] + lower.slice(1),
    );
  });

export const NAME_RULE = 'a function\'s name has only letters, digits, "_" and "$", and at most 100 of them';
export const NAME_PATTERN = /^(?!\d)[\w$\u00c0-\uffff]{1,100}$/;

/** In place of a name: find the function. */
export const AUTO = "auto";

/** From the lowest to the highest: a higher shape leaves more of the move to the student. */
export const FUNCTION_SHAPES = ["line", "four-functions", "board-and-direction"] as const;
export type FunctionShape = (typeof FUNCTION_SHAPES)[number];
