// Tells which known mistakes a test file would let through. One is caught only in every variant and every direction.

import {
  bestOf,
  boardWith,
  CORRECT_MODEL,
  type Line,
  MISTAKES,
  type Model,
  singleModels,
  type TurnedBoard,
  textbookBoard,
  textbookLines,
  turn,
  unturn,
} from "../explain/index.ts";
import {
  CHALLENGE_SIDES,
  type Content,
  DIRECTIONS,
  type Direction,
  makeCase,
  type Note,
  sameGrid,
  sameLine,
} from "../puzzle/index.ts";
import { suiteNote } from "../report/messages/index.ts";
import { type CaseList, type JudgeOptions, type Refusal, readCaseList, refusalOf } from "./case-list.ts";

export interface Audit {
  /** Ids of the mistakes that some case would show, in every known variant and in every direction. */
  caught: string[];
  /** Ids of the other mistakes. */
  missed: string[];
  /** For each missed mistake, the directions in which some variant of it would pass every case. */
  gaps: { id: string; directions: Direction[] }[];
  /** A few cases that together catch all the missed ones. */
  suggestedCases: string[];
  notes: Note[];
}

/** Suggested boards have this side, on which every line is long enough to show several mistakes. */
const SUGGESTED_SIDE = 6;
/** A huge file that shows few mistakes would take minutes. This many cells, over all models, take about a second. */
const MAX_CELLS = 50_000_000;

function hiddenFrom(board: TurnedBoard, models: Model[]): Model[] {
  const right = CORRECT_MODEL.slideBoard(board);
  return models.filter((model) =>
    model.isLineByLine
      ? board.before.every((line, at) => sameLine(model.slideLine(line), right[at]))
      : sameGrid(model.slideBoard(board), right),
  );
}

/** For each direction, the variants that pass all its cases. */
function findHidden(cases: CaseList): { hidden: Model[][]; casesRead: number } {
  const hidden = DIRECTIONS.map(() => singleModels());
  let casesRead = 0;
  for (let cells = 0; casesRead < cases.count && cells < MAX_CELLS; casesRead++) {
    const { direction, side } = cases.packedAt(casesRead);
    if (hidden[direction].length === 0) continue;
    cells += side * side * hidden[direction].length;
    hidden[direction] = hiddenFrom(turn(cases.at(casesRead)), hidden[direction]);
  }
  return { hidden, casesRead };
}

let pool: { line: Line; shows: Set<Model> }[] | undefined;

/** Every textbook line, with the variants that go wrong on it whatever the other lines are. */
function tellingLines() {
  pool ??= MISTAKES.flatMap((mistake) => textbookLines(mistake, SUGGESTED_SIDE).flat()).map((line) => {
    const right = CORRECT_MODEL.slideLine(line);
    const shows = singleModels().filter((model) => model.isLineByLine && !sameLine(model.slideLine(line), right));
    return { line, shows: new Set(shows) };
  });
  return pool;
}

/** A board whose lines each show as many as they can of the variants that are still hidden. */
function tellingBoard(direction: Direction, hidden: Model[]): TurnedBoard {
  const lines: Line[] = [];
  for (let left = hidden; lines.length < SUGGESTED_SIDE; ) {
    const best = bestOf(tellingLines(), ({ shows }) => left.filter((model) => shows.has(model)).length);
    if (!best || !left.some((model) => best.shows.has(model))) break;
    lines.push(best.line);
    left = left.filter((model) => !best.shows.has(model));
  }
  return { direction, before: boardWith(lines, SUGGESTED_SIDE) };
}

/** A few boards that show all these variants. One that no telling board shows gets its own textbook board. */
function cover(direction: Direction, models: Model[]): TurnedBoard[] {
  const boards: TurnedBoard[] = [];
  for (let hidden = models; hidden.length > 0; ) {
    const [first, ...rest] = hidden;
    const own = textbookBoard(first, first.mistake, direction, CHALLENGE_SIDES);
    const options = [own ?? [], tellingBoard(direction, hidden)].flat();
    const best = bestOf(
      options.map((board) => ({ board, left: hiddenFrom(board, hidden) })),
      ({ left }) => -left.length,
    );
    const helps = best && best.left.length < hidden.length;
    if (helps) boards.push(best.board);
    hidden = helps ? best.left : rest;
  }
  return boards;
}

function notesOn(cases: CaseList, casesRead: number): Note[] {
  const untried = new Set(DIRECTIONS);
  for (let index = 0; index < cases.count && untried.size > 0; index++)
    untried.delete(DIRECTIONS[cases.packedAt(index).direction]);
  return [
    untried.size > 0 && suiteNote("direction-untested", { directions: [...untried] }),
    casesRead < cases.count && suiteNote("audit-cut-short", { cases: casesRead }),
    suiteNote("audit-limits"),
  ].filter((note) => note !== false);
}

/** Which known mistakes a test file would let through, and how to close the gap. */
export function audit(input: Content, options: JudgeOptions = {}): Audit | Refusal {
  const { cases, reading } = readCaseList(input, options);
  const refusal = refusalOf(reading);
  if (refusal) return refusal;

  const { hidden, casesRead } = findHidden(cases);
  const results = MISTAKES.map((mistake) => ({
    id: mistake.id,
    directions: DIRECTIONS.filter((_, at) => hidden[at].some((model) => model.has(mistake))),
  }));
  const gaps = results.filter(({ directions }) => directions.length > 0);
  return {
    caught: results.filter(({ directions }) => directions.length === 0).map(({ id }) => id),
    missed: gaps.map(({ id }) => id),
    gaps,
    suggestedCases: DIRECTIONS.flatMap((direction, at) => cover(direction, hidden[at])).map((board) =>
      makeCase(unturn(board)),
    ),
    notes: [...reading.notes, ...notesOn(cases, casesRead)],
  };
}
