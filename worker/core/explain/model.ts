// A model is a program with up to three mistakes. It predicts what that program prints.
import { type Lines, sameLine, sumOf } from "../puzzle/index.ts";
import type { Line } from "./line.ts";
import type { Mistake } from "./mistakes/mistake.ts";
import { MISTAKES } from "./mistakes.ts";
import type { SeenLine } from "./seen.ts";
import { type Board, type Change, CORRECT_STEPS, closeGaps, type Steps } from "./steps.ts";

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
  private lastBoard: Board | undefined;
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

  slideBoard(board: Board): Lines {
    return this.steps.slideBoard(board, this.steps);
  }

  /** In a misshapen answer only the tiles can be trusted, and not the places of the blanks. */
  private predict({ board, index, before }: SeenLine): Line {
    if (!this.isLineByLine && board !== this.lastBoard)
      [this.lastBoard, this.lastLines] = [board, this.slideBoard(board)];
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
