// A mistake's textbook lines are the smallest that show it. A program that gets them right does not make the mistake.
import { blankLine, type Direction, type Lines, sameGrid } from "../puzzle/index.ts";
import { boardWith, type Line, tileCount, tilesIn } from "./line.ts";
import type { Mistake } from "./mistakes/mistake.ts";
import { CORRECT_MODEL, type Model, modelsOf } from "./model.ts";
import { isWrong, type SeenBoard, type SeenLine } from "./seen.ts";
import type { Board } from "./steps.ts";

const parseLines = (text: string): Lines => text.split("|").map((line) => line.split(" ").map(Number));

/** The textbook lines that fit a side, made as long as it in two ways: with blanks behind, and with blanks in front. */
export function textbookLines({ textbook }: Mistake, side: number): Lines[] {
  const fitting = textbook.map(parseLines).filter(([line]) => line.length <= side);
  const padding = (line: Line) => blankLine(side - line.length);
  return [
    ...fitting.map((lines) => lines.map((line) => line.concat(padding(line)))),
    ...fitting.filter(([line]) => line.length < side).map((lines) => lines.map((line) => padding(line).concat(line))),
  ];
}

/** The smallest textbook board of these sides on which a model goes wrong through this mistake. */
export function textbookBoard(
  model: Model,
  mistake: Mistake,
  direction: Direction,
  sides: number[],
): Board | undefined {
  const others = model.without(mistake);
  for (const side of sides) {
    for (const lines of textbookLines(mistake, side)) {
      const board = { direction, before: boardWith(lines, side) };
      const printed = model.slideBoard(board);
      if ([others, CORRECT_MODEL].every((other) => !sameGrid(other.slideBoard(board), printed))) return board;
    }
  }
  return undefined;
}

/** Whether a line starts with a textbook line's tiles and gaps, perhaps with every tile doubled some times. */
function startsLike(line: Line, textbook: Line): boolean {
  const scale = tilesIn(line)[0] / tilesIn(textbook)[0];
  const end = textbook.findLastIndex(Boolean);
  return textbook.every((tile, at) => at > end || line[at] === scale * tile);
}

/** Whether one of the `spared` lines is a textbook line, or most of the lines that start like one are spared. */
export function worksOnTextbook({ textbook }: Mistake, spared: SeenLine[], wrong: SeenLine[]): boolean {
  return textbook.flatMap(parseLines).some((line) => {
    const [working, failing] = [spared, wrong].map((lines) => lines.filter(({ before }) => startsLike(before, line)));
    return working.length > failing.length || working.some(({ before }) => tileCount(before) === tileCount(line));
  });
}

/** Whether a board is wrong in the way of this mistake, made alone or beside one of the `others`. */
export function showsMistake({ lines }: SeenBoard, mistake: Mistake, others: Mistake[]): boolean {
  const showsIn = (line: SeenLine) =>
    modelsOf(mistake).some(
      (model) =>
        model.reproduces(line) ||
        others
          .flatMap(modelsOf)
          .some((other) => !other.reproduces(line) && other.with(model.variants[0]).reproduces(line)),
    );
  return lines.some((line) => isWrong(line) && (mistake.sign?.(line) || showsIn(line)));
}
