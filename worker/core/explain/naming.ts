// Turns findings into the named mistakes of a report.
import {
  CHALLENGE_SIDES,
  cut,
  type Grid,
  type Lines,
  MAX_TEXT_LENGTH,
  makeBoard,
  makeCase,
  slide,
} from "../puzzle/index.ts";
import type { Example, NamedMistake } from "../report/index.ts";
import { evidenceFor } from "./evidence.ts";
import { bestOf, type Finding } from "./finding.ts";
import type { Mistake } from "./mistakes/mistake.ts";
import { CASCADE, MISTAKES } from "./mistakes.ts";
import type { Model } from "./model.ts";
import { directionsOf, edgeOf, repaired, sidesOf } from "./scope.ts";
import { isWrong, type SeenBoard, type SeenLine, unturn } from "./seen.ts";
import { sizeOf } from "./shrink.ts";
import type { Board } from "./steps.ts";
import { textbookBoard } from "./textbook.ts";

/** Credits each failed case to one mistake, so that two never claim the same failure. */
export class Credits {
  readonly cases = new Map<Mistake, number>();
  private readonly findings: Finding[];

  constructor(findings: Finding[]) {
    this.findings = findings;
  }

  /** The mistake that shows in the most lines, if every wrong line shows some mistake. */
  private causeOf({ direction, lines }: SeenBoard): Mistake | undefined {
    const active = this.findings.filter(({ groups }) => groups.some((group) => group.direction === direction));
    const shown = active.map(() => 0);
    const explains = (line: SeenLine) => {
      const isAboutShape = line.stage === "shape";
      const at = active.findIndex(
        ({ mistake, showsIn }) => (mistake.stage === "shape") === isAboutShape && showsIn(line),
      );
      if (at >= 0) shown[at]++;
      return at >= 0;
    };
    for (const line of lines) {
      if (line.stage === "shape" && !explains(line)) return undefined;
      const readable = repaired(line);
      if (readable ? isWrong(readable) && !explains(readable) : line.stage !== "shape") return undefined;
    }
    return shown.some(Boolean) ? active[shown.indexOf(Math.max(...shown))].mistake : undefined;
  }

  /** False if no mistake explains it. */
  add(board: SeenBoard): boolean {
    const cause = this.findings.length > 0 ? this.causeOf(board) : undefined;
    if (cause) this.cases.set(cause, (this.cases.get(cause) ?? 0) + 1);
    return cause !== undefined;
  }
}

export function exampleOf(board: Board, actual: string, observed: boolean): Example {
  const one = unturn(board);
  return { input: makeCase(one), expected: makeBoard(slide(one).grid), actual, observed };
}

const textOf = ({ direction }: Board, before: Lines) => makeBoard(unturn({ direction, before }).grid);

const misshapenText = (rows: Grid = []) => cut(makeBoard(rows).replaceAll("NaN", "?"), MAX_TEXT_LENGTH);

export const seenExample = (board: SeenBoard): Example =>
  exampleOf(board, board.isMisshapen ? misshapenText(board.rows) : textOf(board, board.printed), true);

export const predictedExample = (model: Model, board: Board): Example =>
  exampleOf(board, textOf(board, model.slideBoard(board)), false);

/** The textbook line is predicted only by an exact model. Otherwise the smallest board that was seen stands. */
function smallestExample({ mistake, grounds, model, shown }: Finding, seen: SeenLine[]): Example {
  const side = sidesOf(shown)[0];
  const boards = [...new Set(shown.filter(({ before }) => before.length === side).map(({ board }) => board))];
  const smallest = bestOf(boards, ({ before }) => -sizeOf(before)) ?? shown[0].board;
  const isPredictable =
    grounds === "exact" && !edgeOf(shown) && !model?.variants.some(({ mistake }) => mistake.isRandom);
  if (!model || !isPredictable) return seenExample(smallest);

  const { direction } = smallest;
  const isRefutedOn = (smaller: number) =>
    seen.some(
      (line) => line.before.length === smaller && line.board.direction === direction && !model.reproduces(line),
    );
  const sides = CHALLENGE_SIDES.filter((one) => one === side || (one < side && !isRefutedOn(one)));
  const textbook = textbookBoard(model, mistake, direction, sides);
  if (!textbook || sizeOf(smallest.before) <= sizeOf(textbook.before)) return seenExample(smallest);
  return predictedExample(model, textbook);
}

/** Gives each mistake its words. A full cascade keeps both ids, and its first entry tells both. */
export function inWords(named: Omit<NamedMistake, "title" | "advice">[]): NamedMistake[] {
  const cascade = named.filter(({ id }) => CASCADE.ids.includes(id));
  const [teller, other] = cascade.length === CASCADE.ids.length ? cascade : [];
  return named
    .map((one): NamedMistake => {
      const { title, advice } = one === teller ? CASCADE : (MISTAKES.find(({ id }) => id === one.id) ?? CASCADE);
      const { id, explains, scope, evidence, example } = one;
      const told = { id, title, advice, explains, scope, evidence, example };
      if (one === teller) return { ...told, explains: explains + other.explains };
      return one === other ? { ...told, explains: 0, toldWith: teller.id } : told;
    })
    .sort((a, b) => b.explains - a.explains);
}

export function nameMistakes(findings: Finding[], credits: Credits, seen: SeenLine[], isComplete: boolean) {
  const named = [...new Set(findings.map(({ mistake }) => mistake))].map((mistake) => {
    const own = findings.filter((finding) => finding.mistake === mistake && finding.shown.length > 0);
    const shown = ([] as SeenLine[]).concat(...own.map((finding) => finding.shown));
    return {
      id: mistake.id,
      explains: credits.cases.get(mistake) ?? 0,
      scope: { directions: directionsOf(shown), sides: sidesOf(shown) },
      evidence: evidenceFor(own, shown, seen, isComplete),
      example: smallestExample(own[0], seen),
    };
  });
  return inWords(named.sort((a, b) => b.explains - a.explains));
}
