// The explanation that needs no list of mistakes: what works, how the wrong lines are wrong, and what they share.
import {
  count,
  DIRECTIONS,
  isBackward,
  isVertical,
  listOf,
  numeral,
  sameLine,
  sentence,
  sumOf,
} from "../puzzle/index.ts";
import type { Report, SmallestLine, Stage } from "../report/index.ts";
import type { CaseList } from "../verify/index.ts";
import { sharedCondition } from "./conditions.ts";
import { compareLines, couldBePairs, type Line, STAGE_IDS, type StageId, sourcesOf, tileCount } from "./line.ts";
import { sidesInWords } from "./scope.ts";
import { isWrong, mergesIn, type SeenBoard, type SeenLine } from "./seen.ts";
import { THRESHOLDS } from "./thresholds.ts";

/** A blank line goes wrong only through its neighbours, and a misshapen one may be misread, so they teach the least. */
const isPoorExample = ({ before, stage }: SeenLine) => Number(stage === "shape") + 2 * Number(tileCount(before) === 0);

/** The better example of two wrong lines. */
export function smallerLine(a: SeenLine | undefined, b: SeenLine): SeenLine {
  if (!a) return b;
  const leftFirst = DIRECTIONS.indexOf(a.board.direction) - DIRECTIONS.indexOf(b.board.direction);
  return (isPoorExample(a) - isPoorExample(b) || compareLines(a.before, b.before) || leftFirst) <= 0 ? a : b;
}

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
    if (!isNearer || sameLine(before, line.before)) continue;
    nearest = line.before;
    least = away;
  }
  return nearest;
}

const twinsOf = ({ before, board }: SeenLine, seen: SeenLine[]) =>
  seen.filter((line) => line.board.direction === board.direction && sameLine(line.before, before));

/** Then the line's own tiles are not the whole cause, and a student who tries it alone may see it work. */
function differsElsewhere(wrong: SeenLine, seen: SeenLine[]): boolean {
  // Among rows that are too short, an empty one is lost, so the others may be read out of place.
  const isWhole = ({ before, printed }: SeenLine) => printed.length >= before.length && !printed.some(Number.isNaN);
  const differs = (twin: SeenLine) => isWhole(wrong) && isWhole(twin) && !sameLine(twin.printed, wrong.printed);
  return twinsOf(wrong, seen).some((twin) => !isWrong(twin) || differs(twin));
}

/** More cells than this are cut from a line that runs on. */
const MAX_SHOWN_CELLS = 40;

/** The smallest line that was seen to fail, beside the most similar one that was seen to work. */
export function describeLine(wrong: SeenLine, seen: SeenLine[]): SmallestLine {
  const { direction } = wrong.board;
  const inBoardOrder = (line: Line) => (isBackward(direction) ? line.toReversed() : line);
  const tiles = inBoardOrder(wrong.before);
  const expected = inBoardOrder(wrong.right);
  const actual = inBoardOrder(wrong.printed)
    .slice(0, MAX_SHOWN_CELLS)
    .map((cell) => (Number.isFinite(cell) ? cell : null));
  const nearest = nearestRightTo(wrong, seen);
  const nearestRight = nearest && inBoardOrder(nearest);

  const subject = isVertical(direction) ? `${direction}, with columns written from the top` : direction;
  const contrast = nearestRight ? `${nearestRight.join(" ")} works, but ` : "";
  const printed = actual.map((cell) => cell ?? "?").join(" ") || "nothing";
  const noun = isVertical(direction) ? "column" : "row";
  const dependsOnBoard = differsElsewhere(wrong, seen) || (wrong.stage === "sum" && wrong.board.surplus === 0);
  const caveat = twinsOf(wrong, seen).some((twin) => !isWrong(twin))
    ? ` The same ${noun} works elsewhere, so its place or the other ${noun}s matter.`
    : "";
  const message = `${subject}: ${contrast}${tiles.join(" ")} gives ${printed}. It should give ${expected.join(" ")}.${caveat}`;
  return { direction, tiles, expected, actual, nearestRight, dependsOnBoard, message };
}

interface Wording {
  says: string;
  advice: string;
  holds?(line: SeenLine): boolean;
}

const mergesUnequal = ({ before, printed }: SeenLine) =>
  Boolean(sourcesOf(before, printed)?.some(({ length }) => length === 2));

/** Whether only the cells that a merge has made are wrong, as when 4 4 8 gives 16 8. */
function hasOnlyWrongSums({ before, right, printed }: SeenLine): boolean {
  const sources = sourcesOf(before, right) ?? [];
  return printed.every((tile, at) => tile === right[at] || (tile !== 0 && sources[at]?.length === 2));
}

const KEEP_THE_CELLS = "A line keeps its length, and each cell is a number, with 0 for a blank.";
const CHECK_THE_WRITES =
  "Look where you change a cell. A tile that moves or merges must leave its old cell, and overwrite no other tile.";
const CHECK_THE_MERGE =
  "Look at your test for a merge. The two tiles must be equal, and neither may be made in this move.";
const CHECK_THE_PAIRS =
  "Look at the loop that finds pairs. It must start where the tiles move to, skip blanks, and go on to the other end.";

/** Each stage is told in the first words that are true of all its lines, so its advice fits the evidence. */
const WORDINGS: Record<StageId, Wording[]> = {
  shape: [
    {
      says: "there are too few numbers",
      advice: "Fill each line up with zeros after you merge, so that it is as long as it was before.",
      holds: ({ before, printed }) => printed.length < before.length,
    },
    {
      says: "there are too many numbers",
      advice: "Start each line with a new, empty list, and add only as many zeros as are missing.",
      holds: ({ before, printed }) => printed.length > before.length,
    },
    {
      says: "there is something that is not a number",
      advice: `${KEEP_THE_CELLS} Look for a cell that is never set.`,
      holds: ({ before, printed }) => printed.length === before.length,
    },
    {
      says: "there are too many numbers, or too few",
      advice: "A line keeps its length. After merging, add as many zeros as are missing, and not a fixed number.",
      // Among longer columns, a short one ends in a word.
      holds: ({ before, printed }) => printed.length !== before.length || Number.isNaN(printed.at(-1)),
    },
    { says: "the length is wrong, or something is not a number", advice: KEEP_THE_CELLS },
  ],
  sum: [
    {
      says: "a merge gives the wrong number",
      advice: "Two equal tiles become their sum: 4 and 4 make 8. Look at how you work out the new tile.",
      holds: hasOnlyWrongSums,
    },
    {
      says: "tiles are lost: the sum goes down",
      advice: CHECK_THE_WRITES,
      holds: ({ before, printed }) => sumOf(printed) < sumOf(before),
    },
    {
      says: "tiles are added or grow: the sum goes up",
      advice: CHECK_THE_WRITES,
      holds: ({ before, printed }) => sumOf(printed) > sumOf(before),
    },
    {
      says: "tiles move into another row or column",
      advice: "A tile stays in its own row or column. Check that no row index and column index are swapped.",
      holds: ({ board }) => board.surplus === 0,
    },
    { says: "the sum changes, and no move may change it", advice: CHECK_THE_WRITES },
  ],
  packing: [
    {
      says: "the tiles are right, but a blank is in the wrong place",
      advice: "Look at the step that closes the gaps. It must close every gap, also after merging.",
    },
  ],
  order: [
    {
      says: "tiles change their order, or pass through each other",
      advice: "Look where you pick or remove a tile. Work by position, since a tile can never pass another.",
    },
  ],
  "too-many": [
    {
      says: "two tiles that differ, or more than two tiles, are added up",
      advice: CHECK_THE_MERGE,
      holds: mergesUnequal,
    },
    {
      says: "a tile passes another, and merges with an equal one behind it",
      advice: "Stop looking for a partner at the first tile that is not blank, even if that tile was just made.",
      holds: ({ before, printed }) => couldBePairs(before, printed),
    },
    { says: "a tile is made of three or more tiles, or of two that differ", advice: CHECK_THE_MERGE },
  ],
  pairing: [
    {
      says: "two equal tiles that should merge do not",
      advice: CHECK_THE_PAIRS,
      holds: ({ right, printed }) => tileCount(printed) > tileCount(right),
    },
    {
      says: "the wrong two equal tiles merge",
      advice: CHECK_THE_PAIRS,
      holds: ({ right, printed }) => tileCount(printed) === tileCount(right),
    },
    { says: "a pair of equal tiles is missed, or the wrong pair merges", advice: CHECK_THE_PAIRS },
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
      if (stage.wordings.length > 1) stage.wordings = stage.wordings.filter(({ holds }) => holds?.(line) ?? true);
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
        const [{ says, advice }] = wordings;
        return { id, lines, message: `${lead}In ${share}, ${says}.`, title: sentence(says), advice };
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
function conditionInWords(seen: SeenLine[]): string | undefined {
  const failing = seen.filter(isWrong);
  const directions = new Set(failing.map(({ board }) => board.direction));
  const working = seen.filter((line) => !isWrong(line) && directions.has(line.board.direction));
  const shared = sharedCondition(failing, working);
  return shared && `It goes wrong only in rows or columns that ${shared}.`;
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
    condition: conditionInWords(seen),
    smallestLine: describeLine(wrongLines.smallest, seen),
  };
}
