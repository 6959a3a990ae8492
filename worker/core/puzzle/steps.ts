import { blankGrid, type Case, type Cell, type Grid, isBackward, isVertical } from "./board.ts";
import { type Journey, slide } from "./slide.ts";

export interface Step {
  title: string;
  explanation: string;
  grid: Grid;
  /** From the step before. */
  journeys: Journey[];
}

/** The move as people are taught it: turn the board so that the move is LEFT, close, merge, close, turn back. */
export function stepsOf(one: Case): Step[] {
  const { direction } = one;
  const side = one.grid.length;
  const { journeys } = slide(one);
  const transposed = ({ row, column }: Cell): Cell =>
    isVertical(direction) ? { row: column, column: row } : { row, column };
  const reversed = ({ row, column }: Cell): Cell => ({
    row,
    column: isBackward(direction) ? side - 1 - column : column,
  });
  const turned = (cell: Cell) => reversed(transposed(cell));

  // Journeys come line by line from the wall, so a tile's place among its line's is its place once the gaps are closed.
  const closed = ({ from }: Journey): Cell => {
    const { row } = turned(from);
    return {
      row,
      column: journeys.filter((other) => turned(other.from).row === row).findIndex((other) => other.from === from),
    };
  };
  const merged = (journey: Journey) => closed(journeys.find(({ to }) => to === journey.to) ?? journey);

  const step = (title: string, explanation: string, placeOf: (journey: Journey) => Cell) => ({
    title,
    explanation,
    placeOf,
  });
  const needed = [
    step("Start", `The board before the move ${direction}.`, ({ from }) => from),
    isVertical(direction) &&
      step("Transpose", "Columns become rows, so that tiles move sideways.", ({ from }) => transposed(from)),
    isBackward(direction) &&
      step("Reverse", "Each row is reversed, so that the move is LEFT.", ({ from }) => turned(from)),
    step("Close the gaps", "Tiles slide left over the blanks.", closed),
    step("Merge", "From the left, equal neighbours become their sum, once each.", merged),
    step("Close the gaps again", "Tiles slide into the cells that merging freed.", ({ to }) => turned(to)),
    isBackward(direction) && step("Reverse back", "Each row is reversed again.", ({ to }) => transposed(to)),
    isVertical(direction) && step("Transpose back", "Rows become columns again.", ({ to }) => to),
  ].filter((one) => one !== false);

  const mergeAt = needed.findIndex(({ placeOf }) => placeOf === merged);
  return needed.map(({ title, explanation, placeOf }, index) => {
    const grid = blankGrid(side);
    const moves = journeys.map((journey) => {
      const to = placeOf(journey);
      grid[to.row][to.column] += journey.tile;
      const tile = index > mergeAt && journey.merged ? 2 * journey.tile : journey.tile;
      return {
        tile,
        from: needed[Math.max(0, index - 1)].placeOf(journey),
        to,
        merged: journey.merged && index === mergeAt,
      };
    });
    // Once merged, a pair travels as one tile.
    const isSecond = (at: number) => index > mergeAt && journeys[at - 1]?.to === journeys[at].to;
    return { title, explanation, grid, journeys: moves.filter((_, at) => !isSecond(at)) };
  });
}
