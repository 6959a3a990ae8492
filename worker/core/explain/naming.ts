// Turns findings into the named mistakes of a report: where each was seen, how often, and its example.
import {
  CHALLENGE_SIDES,
  count,
  cut,
  type Grid,
  type Lines,
  listOf,
  MAX_TEXT_LENGTH,
  makeBoard,
  makeCase,
  numeral,
  slide,
  sumOf,
} from "../puzzle/index.ts";
import type { Example, NamedMistake } from "../report/index.ts";
import { bestOf, type Finding, showsOnlySometimes } from "./fit.ts";
import { CASCADE, MISTAKES, type Mistake } from "./mistakes.ts";
import { type Model, textbookBoard } from "./model.ts";
import { directionsOf, edgeOf, repaired, sidesInWords, sidesOf } from "./scope.ts";
import { isWrong, type SeenBoard, type SeenLine, unturn } from "./seen.ts";
import { sizeOf } from "./shrink.ts";
import type { TurnedBoard } from "./steps.ts";
import { THRESHOLDS } from "./thresholds.ts";

/** Whether the program does without the mistake in several of these lines, although it would show in them. */
function isAbsentFrom(lines: SeenLine[], { model, mistake }: Finding, countsOtherFaults: boolean): boolean {
  const others = model?.without(mistake);
  const isAbsent = (line: SeenLine) => {
    if (!model || !others) return !isWrong(line);
    return !model.reproduces(line) && (others.reproduces(line) || (countsOtherFaults && model.goesWrongOn(line)));
  };
  let absences = 0;
  return lines.some((line) => isAbsent(line) && ++absences >= THRESHOLDS.linesForAPattern);
}

function limitsOf(findings: Finding[], shown: SeenLine[], seen: SeenLine[]): MistakeLimit[] {
  const [finding] = findings;
  const directions = directionsOf(shown);
  const sides = sidesOf(shown);
  const edge = edgeOf(shown);
  const inOtherDirections = seen.filter(({ board }) => !directions.includes(board.direction));
  const onOtherSides = seen.filter(
    ({ board, before }) => directions.includes(board.direction) && !sides.includes(before.length),
  );
  const isSideTelling = finding.grounds === "exact" || shown.length >= THRESHOLDS.linesToBeSure;
  const holds: Record<MistakeLimit, boolean> = {
    directions: isAbsentFrom(inOtherDirections, finding, true),
    // Other sides run the same code, so a worse fault there may only hide this one.
    sides: isSideTelling && isAbsentFrom(onOtherSides, finding, false),
    "first-line": edge === "first",
    "last-line": edge === "last",
    sometimes: findings.some(showsOnlySometimes),
    tied: finding.ties.length > 0,
  };
  return MISTAKE_LIMITS.filter((limit) => holds[limit]);
}

/** What narrows a name down. "tied" means that another mistake fits these cases as well. */
export const MISTAKE_LIMITS = ["directions", "sides", "first-line", "last-line", "sometimes", "tied"] as const;
export type MistakeLimit = (typeof MISTAKE_LIMITS)[number];

/** Such as ["for UP and DOWN", "on side 4"]. Empty if it shows everywhere. */
export function placesOf({ limits = [], scope }: Pick<NamedMistake, "limits" | "scope">): string[] {
  const words: Partial<Record<MistakeLimit, string>> = {
    directions: `for ${listOf(scope.directions)}`,
    sides: `on ${sidesInWords(scope.sides)}`,
    "first-line": "in the first row or column",
    "last-line": "in the last row or column",
  };
  return limits.flatMap((limit) => words[limit] ?? []);
}

/** A student takes "lines" for lines of code. A sign has no model that could say where else it should have shown. */
function howOften(shown: number, absences: number, isSign: boolean): string {
  const lines = count(shown + (isSign ? 0 : absences), "row or column", "rows and columns");
  if (isSign) return lines;
  return `${absences > 0 ? `${numeral(shown)} of the` : shown > 2 ? "all" : "the"} ${lines} where it could`;
}

/** For the findings of one mistake, and the number of lines that they show in. */
function evidenceFor(findings: Finding[], places: string[], shown: number, isComplete: boolean): string {
  const [{ ties }] = findings;
  const has = (grounds: Finding["grounds"]) => findings.some((finding) => finding.grounds === grounds);
  const place = places.map((one) => `only ${one}`).join(", ");
  const often = howOften(shown, sumOf(findings.map(({ absences }) => absences)), has("sign"));
  const rivals = listOf(
    ties.map(({ id }) => id),
    "or",
  );
  return [
    `It shows ${place && `${place}: `}in ${often}${isComplete ? "" : ", in a sample of the cases"}.`,
    findings.some(showsOnlySometimes) && "It shows only now and then: other lines where it could show are right.",
    rivals && `These cases cannot tell it from ${rivals}; a suite can.`,
  ]
    .filter(Boolean)
    .join(" ");
}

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

export function exampleOf(board: TurnedBoard, actual: string, observed: boolean): Example {
  const one = unturn(board);
  return { input: makeCase(one), expected: makeBoard(slide(one).grid), actual, observed };
}

const textOf = ({ direction }: TurnedBoard, before: Lines) => makeBoard(unturn({ direction, before }).grid);

const misshapenText = (rows: Grid = []) => cut(makeBoard(rows).replaceAll("NaN", "?"), MAX_TEXT_LENGTH);

const seenExample = (board: SeenBoard): Example =>
  exampleOf(board, board.isMisshapen ? misshapenText(board.rows) : textOf(board, board.printed), true);

export const predictedExample = (model: Model, board: TurnedBoard): Example =>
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
      const { id, explains, scope, limits, evidence, example } = one;
      const told = { id, title, advice, explains, scope, limits, evidence, example };
      if (one === teller) return { ...told, explains: explains + other.explains };
      return one === other ? { ...told, explains: 0, toldWith: teller.id } : told;
    })
    .sort((a, b) => b.explains - a.explains);
}

export function nameMistakes(findings: Finding[], credits: Credits, seen: SeenLine[], isComplete: boolean) {
  const named = [...new Set(findings.map(({ mistake }) => mistake))].map((mistake) => {
    const own = findings.filter((finding) => finding.mistake === mistake && finding.shown.length > 0);
    const shown = ([] as SeenLine[]).concat(...own.map((finding) => finding.shown));
    const scope = { directions: directionsOf(shown), sides: sidesOf(shown) };
    const limits = limitsOf(own, shown, seen);
    return {
      id: mistake.id,
      explains: credits.cases.get(mistake) ?? 0,
      scope,
      limits,
      evidence: evidenceFor(own, placesOf({ limits, scope }), shown.length, isComplete),
      example: smallestExample(own[0], seen),
    };
  });
  return inWords(named.sort((a, b) => b.explains - a.explains));
}
