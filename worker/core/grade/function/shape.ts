// The shape of one function, going by what it does, and else by its parameters.
import { FUNCTION_SHAPES, isDirectionWord, isLeftName, kindOfParameter } from "./names.ts";
import type { Probed } from "./probe.ts";
import type { Trial } from "./trial.ts";

export const rankOf = ({ calling }: Trial): number => FUNCTION_SHAPES.indexOf(calling.shape);

/** A second parameter that changes nothing, such as a score, is no direction. */
function acts({ calling, merges, variety, facts }: Trial): boolean {
  const hasDirection = variety > 1 || facts.parameters.map(kindOfParameter).includes("direction");
  return merges && (calling.shape !== "board-and-direction" || hasDirection);
}

/** For a function that merges nothing, because it is wrong or is only a step. */
function seemsMeant({ facts, calling, works }: Trial, trials: Trial[]): boolean {
  const kinds = facts.parameters.map(kindOfParameter);
  if (calling.shape === "board-and-direction") {
    if (isLeftName(facts.name)) return false;
    const [boardAt, directionAt] = calling.isDirectionFirst ? [1, 0] : [0, 1];
    const mayBeDirection = kinds[directionAt] === undefined && facts.parameters[directionAt].length === 1;
    return (kinds[boardAt] ?? "board") === "board" && (kinds[directionAt] === "direction" || mayBeDirection);
  }
  const isLine = calling.shape === "line";
  if (kinds[0]) return kinds[0] === (isLine ? "line" : "board");
  // Its one parameter is the direction, and the board is elsewhere.
  if (facts.words.filter(isDirectionWord).length > 1) return false;
  const other = trials.find((one) => one.calling.shape === (isLine ? "four-functions" : "line"));
  return other && other.works !== works ? works : isLine !== isLeftName(facts.name);
}

/** The trial that shows its shape. A function of a board alone counts as one of four, even if it has no siblings. */
export function shapeOf({ trials, hasForeignDirections }: Probed): Trial | undefined {
  if (hasForeignDirections) return undefined;
  const highestFirst = trials.toSorted((a, b) => rankOf(b) - rankOf(a));
  if (trials.some(({ merges }) => merges)) return highestFirst.find(acts);
  return highestFirst.find((trial) => seemsMeant(trial, trials));
}
