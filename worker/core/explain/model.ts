// A model is a program with up to three mistakes. It predicts what that program prints.
// A mistake's textbook lines are the smallest that show it. A program that gets them right does not make the mistake.
import { blankLine, type Direction, type Lines, sameGrid, sameLine, sumOf } from "../puzzle/index.ts";
import { boardWith, type Line, tileCount, tilesIn } from "./line.ts";
import { MISTAKES, type Mistake } from "./mistakes.ts";
import { isWrong, type SeenBoard, type SeenLine } from "./seen.ts";
import { type Change, CORRECT_STEPS, closeGaps, type Steps, type TurnedBoard } from "./steps.ts";

/** One way of making one mistake. */
export interface Variant {
  mistake: Mistake;
  change: Change;
  /** Its place among all variants, which is the order in which they combine. */
  order: number;
}

export class Model {
  readonly variants: Variant[];
  private readonly steps: Steps = CORRECT_STEPS;
  private lastBoard: TurnedBoard | undefined;
  private lastLines: Lines = [];

  constructor(variants: Variant[]) {
    this.variants = variants.toSorted((a, b) => a.order - b.order);
    for (const { change } of this.variants) this.steps = { ...this.steps, ...change(this.steps) };
  }

  /** The first of its mistakes, for a model that has some. */
  get mistake(): Mistake {
    return this.variants[0].mistake;
  }

  /** False if what it does to a line can depend on the other lines. */
  get isLineByLine(): boolean {
    return this.steps.slideBoard === CORRECT_STEPS.slideBoard;
  }

  slideLine(line: Line): Line {
    return this.steps.slideLine(line, this.steps);
  }

  slideBoard(board: TurnedBoard): Lines {
    return this.steps.slideBoard(board, this.steps);
  }

  /** In a misshapen answer only the tiles can be trusted, and not the places of the blanks. */
  private predict({ board, index, before }: SeenLine): Line {
    if (!this.isLineByLine && board !== this.lastBoard) {
      this.lastBoard = board;
      this.lastLines = this.slideBoard(board);
    }
    const line = this.isLineByLine ? this.slideLine(before) : this.lastLines[index];
    return board.isMisshapen ? closeGaps(line) : line;
  }

  reproduces(line: SeenLine): boolean {
    return sameLine(this.predict(line), line.printed);
  }

  /** Where tiles change their line, the same sum is likeness enough, since a second mistake may do the rest. */
  resembles(line: SeenLine): boolean {
    return line.stage === "sum" ? sumOf(this.predict(line)) === sumOf(line.printed) : this.reproduces(line);
  }

  goesWrongOn(line: SeenLine): boolean {
    return !sameLine(this.predict(line), line.right);
  }

  has(mistake: Mistake): boolean {
    return this.variants.some((variant) => variant.mistake === mistake);
  }

  with(variant: Variant): Model {
    return new Model([...this.variants, variant]);
  }

  without(mistake: Mistake): Model {
    return new Model(this.variants.filter((variant) => variant.mistake !== mistake));
  }
}

export const CORRECT_MODEL = new Model([]);

let singles: Model[] | undefined;

/** A model for each variant of each mistake. */
export function singleModels(): Model[] {
  singles ??= MISTAKES.flatMap((mistake) => mistake.variants.map((change) => ({ mistake, change }))).map(
    (variant, order) => new Model([{ ...variant, order }]),
  );
  return singles;
}

export const modelsOf = (mistake: Mistake): Model[] => singleModels().filter((model) => model.has(mistake));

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
): TurnedBoard | undefined {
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
    const working = spared.filter(({ before }) => startsLike(before, line));
    const failing = wrong.filter(({ before }) => startsLike(before, line));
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
