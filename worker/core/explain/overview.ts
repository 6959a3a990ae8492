// The explanation that needs no list of mistakes: what works, how the wrong lines are wrong, and what they share.
import { count, DIRECTIONS, isBackward, isVertical, listOf, numeral, sameLine, sumOf } from "../puzzle/index.ts";
import type { Report, SmallestLine, Stage } from "../report/index.ts";
import type { CaseList } from "../verify/index.ts";
import { sharedCondition } from "./conditions.ts";
import { compareLines, type Line, STAGE_IDS, type StageId, sourcesOf, tileCount } from "./line.ts";
import { sidesInWords } from "./scope.ts";
import { isWrong, mergesIn, type SeenBoard, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

/** A blank line goes wrong only through its neighbours, and a misshapen one may be misread, so they teach the least. */
const isPoorExample = ({ before, stage }: SeenLine) => Number(stage === "shape") + 2 * Number(tileCount(before) === 0);

/** The better example of two wrong lines. */
export const smallerLine = (a: SeenLine | undefined, b: SeenLine): SeenLine =>
  a && (isPoorExample(a) - isPoorExample(b) || compareLines(a.before, b.before)) <= 0 ? a : b;

/** Counts the cells that differ. A tile that has moved differs in two, and so does a line that is one cell longer. */
function distance(a: Line, b: Line): number {
  let cells = 2 * Math.abs(a.length - b.length);
  for (let at = Math.min(a.length, b.length) - 1; at >= 0; at--) if (a[at] !== b[at]) cells++;
  // The same tiles in other places show the fault best, so they count as nearer than any other tiles.
  return sumOf(a) === sumOf(b) && tileCount(a) === tileCount(b) ? cells / a.length : cells;
}

function nearestRightTo({ before, board }: SeenLine, seen: SeenLine[]): Line | undefined {
  let nearest: Line | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const line of seen) {
    if (isWrong(line) || line.board.direction !== board.direction || tileCount(line.before) === 0) continue;
    // A line that has nothing to move works in almost any program, so it shows less.
    const away = distance(before, line.before) + (sameLine(line.before, line.right) ? 1 : 0);
    const isNearer = away < least || (away === least && nearest && compareLines(line.before, nearest) < 0);
    if (isNearer && !sameLine(before, line.before)) [nearest, least] = [line.before, away];
  }
  return nearest;
}

/** Then the line's own tiles are not the whole cause, and a student who tries it alone may see it work. */
const worksElsewhere = ({ before, board }: SeenLine, seen: SeenLine[]) =>
  seen.some((line) => !isWrong(line) && line.board.direction === board.direction && sameLine(line.before, before));

/** More cells than this are cut from a line that runs on. */
const MAX_SHOWN_CELLS = 40;

/** The smallest line that was seen to fail, beside the most similar one that was seen to work. */
export function describeLine(wrong: SeenLine, seen: SeenLine[]): SmallestLine {
  const { direction } = wrong.board;
  const inBoardOrder = (line: Line) => (isBackward(direction) ? line.toReversed() : line);
  const [tiles, expected] = [wrong.before, wrong.right].map(inBoardOrder);
  const actual = inBoardOrder(wrong.printed)
    .slice(0, MAX_SHOWN_CELLS)
    .map((cell) => (Number.isFinite(cell) ? cell : null));
  const nearest = nearestRightTo(wrong, seen);
  const nearestRight = nearest && inBoardOrder(nearest);

  const subject = isVertical(direction) ? `${direction}, with columns written from the top` : direction;
  const contrast = nearestRight ? `${nearestRight.join(" ")} works, but ` : "";
  const printed = actual.map((cell) => cell ?? "?").join(" ") || "nothing";
  const noun = isVertical(direction) ? "column" : "row";
  const caveat = worksElsewhere(wrong, seen)
    ? ` The same ${noun} works elsewhere, so its place or the other ${noun}s matter.`
    : "";
  const message = `${subject}: ${contrast}${tiles.join(" ")} gives ${printed}. It should give ${expected.join(" ")}.${caveat}`;
  return { direction, tiles, expected, actual, nearestRight, message };
}

type Wording = [says: string, holds?: (line: SeenLine) => boolean];

const mergesUnequal = ({ before, printed }: SeenLine) => sourcesOf(before, printed)?.some(({ length }) => length === 2);

/** Each stage is told in the first words that are true of all its lines. */
const WORDINGS: Record<StageId, Wording[]> = {
  shape: [
    ["there are too few numbers", ({ before, printed }) => printed.length < before.length],
    ["there are too many numbers", ({ before, printed }) => printed.length > before.length],
    ["there is something that is not a number", ({ before, printed }) => printed.length === before.length],
    ["the length is wrong, or something is not a number"],
  ],
  sum: [
    ["tiles are lost: the sum goes down", ({ before, printed }) => sumOf(printed) < sumOf(before)],
    ["tiles are added or grow: the sum goes up", ({ before, printed }) => sumOf(printed) > sumOf(before)],
    ["tiles move into another row or column", ({ board }) => board.surplus === 0],
    ["the sum changes, and no move may change it"],
  ],
  packing: [["the tiles are right, but a blank is in the wrong place"]],
  order: [["tiles change their order, or pass through each other"]],
  "too-many": [
    ["two tiles that differ, or more than two tiles, are added up", (line) => Boolean(mergesUnequal(line))],
    ["a tile is made of three or more tiles, or of two that differ"],
  ],
  pairing: [
    ["two equal tiles that should merge do not", ({ right, printed }) => tileCount(printed) > tileCount(right)],
    ["the wrong two equal tiles merge", ({ right, printed }) => tileCount(printed) === tileCount(right)],
    ["a pair of equal tiles is missed, or the wrong pair merges"],
  ],
};

/** Counts all the wrong lines as they pass by, and keeps only the smallest. */
export class WrongLines {
  private readonly stages = new Map(STAGE_IDS.map((id) => [id, { lines: 0, wordings: WORDINGS[id] }]));
  smallest: SeenLine | undefined;
  failsWithoutMerging = false;

  add({ lines }: SeenBoard): void {
    for (const line of lines) {
      const stage = line.stage && this.stages.get(line.stage);
      if (!stage) continue;
      stage.lines++;
      if (stage.wordings.length > 1) stage.wordings = stage.wordings.filter(([, holds]) => holds?.(line) ?? true);
      this.smallest = smallerLine(this.smallest, line);
      this.failsWithoutMerging ||= mergesIn(line) === 0;
    }
  }

  describe(): Stage[] {
    const total = sumOf([...this.stages.values()].map(({ lines }) => lines));
    const all = count(total, "wrong row or column", "wrong rows and columns");
    return [...this.stages]
      .filter(([, { lines }]) => lines > 0)
      .map(([id, { lines, wordings }]) => {
        const share = lines < total ? `${numeral(lines)} of the ${all}` : `${total > 2 ? "all" : "the"} ${all}`;
        const lead = id === "packing" && lines === total ? "Only the last step, closing the gaps, goes wrong. " : "";
        return { id, lines, message: `${lead}In ${share}, ${wordings[0][0]}.` };
      })
      .sort((a, b) => b.lines - a.lines);
  }
}

/** The directions in which no case failed, or else the small sides on which none did. */
function whereItWorks(cases: CaseList, isPassed: Uint8Array): string | undefined {
  const passes = DIRECTIONS.map((): boolean | undefined => undefined);
  let smallestFailed = Number.POSITIVE_INFINITY;
  for (let index = 0; index < cases.count; index++) {
    if (!cases.isReadable(index)) continue;
    const { direction, side } = cases.packedAt(index);
    passes[direction] = passes[direction] !== false && isPassed[index] === 1;
    if (!isPassed[index]) smallestFailed = Math.min(smallestFailed, side);
  }
  const directions = DIRECTIONS.filter((_, index) => passes[index]);
  if (directions.length > 0) return `Every ${listOf(directions)} case is right.`;
  const sides = [...cases.sides].filter((side) => side > 0 && side < smallestFailed).sort((a, b) => a - b);
  return sides.length > 0 ? `Every board of ${sidesInWords(sides)} is right.` : undefined;
}

function stepsThatWork(stages: Stage[], { failsWithoutMerging }: WrongLines, seen: SeenLine[]): string | undefined {
  const isOnlyIn = (...ids: StageId[]) => stages.every(({ id }) => ids.includes(id));
  if (isOnlyIn("packing") && seen.some((line) => mergesIn(line) > 0)) return "Your merges are right.";
  if (
    !failsWithoutMerging &&
    seen.some((line) => !isWrong(line) && !sameLine(line.before, line.right) && !mergesIn(line))
  )
    return "Your tiles slide correctly where nothing merges.";
  if (isOnlyIn("packing", "too-many", "pairing")) return "No tile is lost, and the tiles keep their order.";
  return isOnlyIn("packing", "too-many", "pairing", "order") ? "No tile is lost." : undefined;
}

/** For when nothing can be said of a whole step or direction. */
function linesThatWork(seen: SeenLine[], isComplete: boolean): string | undefined {
  const moving = seen.filter(({ before, right }) => !sameLine(before, right));
  const working = moving.filter((line) => !isWrong(line)).length;
  if (working < THRESHOLDS.linesForAPattern) return undefined;
  const sampled = isComplete ? "" : ", in a sample of the cases";
  return `Of the ${numeral(moving.length)} rows and columns that must move, ${numeral(working)} are right${sampled}.`;
}

/** Lines are compared only within the directions that fail, since the others may run other code. */
function conditionInWords(seen: SeenLine[], isComplete: boolean): string | undefined {
  const failing = seen.filter(isWrong);
  const directions = new Set(failing.map(({ board }) => board.direction));
  const working = seen.filter((line) => !isWrong(line) && directions.has(line.board.direction));
  const shared = sharedCondition(failing, working);
  if (!shared) return undefined;
  const often = `${numeral(failing.length)} of ${numeral(failing.length + shared.exceptions)}`;
  const sampled = isComplete ? "" : ", in a sample of the cases";
  return `It goes wrong only in rows or columns that ${shared.words} (${often} such lines${sampled}).`;
}

export type Overview = Pick<Report, "works" | "stages" | "condition" | "smallestLine">;

export function overviewOf(
  wrongLines: WrongLines,
  seen: SeenLine[],
  isComplete: boolean,
  cases: CaseList,
  isPassed: Uint8Array,
): Overview {
  if (!wrongLines.smallest) return {};
  const stages = wrongLines.describe();
  const works = [whereItWorks(cases, isPassed), stepsThatWork(stages, wrongLines, seen)].filter(Boolean);
  return {
    works: works.join(" ") || linesThatWork(seen, isComplete),
    stages,
    condition: conditionInWords(seen, isComplete),
    smallestLine: describeLine(wrongLines.smallest, seen),
  };
}
