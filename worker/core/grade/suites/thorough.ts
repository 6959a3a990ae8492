// Version 1. A name, a version and a seed give the same bytes for ever: any change here is a new version.
import { blankLine, DIRECTIONS, type Lines, type Random, range } from "../../puzzle/index.ts";
import { type Draft, differentRank, fillPattern, patternsOf, TOP_RANK } from "./patterns.ts";

/** Boards for each direction, by side. In all they fit three runs of the size of `standard`, which bounds the cost. */
const BOARDS = { 4: 25, 5: 36, 6: 27, 7: 14, 8: 14, 9: 14, 10: 14 };
const BOARDS_OF_SIDE_FOUR = 130;
/** Up to this side, every direction gets every pattern. On the next side, the directions share the patterns out. */
const LAST_SMALL_SIDE = 5;
/** A whole board of 1024 would be a much longer line of text than any in `standard`, and overflow a buffer. */
const TOP_RANK_OF_A_BOARD = 6;
const BLANKS_IN_TEN = [0, 0, 1, 2, 3, 4, 5, 7];

const RANKS = range(TOP_RANK).map((below) => below + 1);
const repeated = (rank: number, length: number) => new Array<number>(length).fill(rank);

/** Lines of one to three neighbouring tile values, so that equal tiles and their sums meet often. */
function denseLines(count: number, side: number, random: Random, topRank = TOP_RANK): Lines {
  const values = random.pick([1, 2, 2, 3, 3]);
  const lowest = 1 + random.below(topRank - values + 1);
  const blanks = random.pick(BLANKS_IN_TEN);
  const cell = () => (random.below(10) < blanks ? 0 : lowest + random.below(values));
  return range(count).map(() => blankLine(side).map(cell));
}

/** No two neighbours are equal. */
function unlikeTiles(count: number, random: Random): number[] {
  let rank = 0;
  return range(count).map(() => {
    rank = differentRank(rank, random);
    return rank;
  });
}

/** Parts of a line that chance alone would bring too seldom. */
function rareParts(side: number, random: Random): Lines {
  const anyRank = () => random.pick(RANKS);
  const lowestStair = 1 + random.below(TOP_RANK - side + 2);
  const stairs = [lowestStair, ...range(side - 1).map((step) => lowestStair + step)];
  const pairsAcrossGaps = range(side - 2).map((gap) => {
    const rank = anyRank();
    return [rank, ...blankLine(gap + 1), rank];
  });
  const runs = range(side - 2).map((more) => repeated(anyRank(), 3 + more));
  const manyPairs = range((side >> 1) - 1).map((more) => unlikeTiles(2 + more, random).flatMap((rank) => [rank, rank]));
  const pairsBesideSums = RANKS.slice(0, -1).flatMap((rank) => [
    [rank, rank, rank + 1],
    [rank + 1, rank, rank],
  ]);
  const [repeat, between] = unlikeTiles(2, random);
  // Code that finds a tile by its value takes the wrong one here.
  const pairsWithTwin = [
    [repeat, between, repeat, repeat],
    [repeat, repeat, between, repeat],
  ];
  const topTiles = [repeated(TOP_RANK, 2), repeated(TOP_RANK, 4)];
  const farthest = [...blankLine(side - 1), anyRank()];
  return [
    ...pairsAcrossGaps,
    ...runs,
    ...manyPairs,
    ...pairsBesideSums,
    ...pairsWithTwin,
    ...topTiles,
    stairs,
    stairs.toReversed(),
    farthest,
  ];
}

/** Puts a part anywhere in a line, among blanks and tiles that cannot merge with it. */
function lineAround(part: number[], side: number, random: Random): number[] {
  const others = RANKS.filter((rank) => !part.includes(rank));
  const line = blankLine(side - part.length).map(() => (random.below(2) ? random.pick(others) : 0));
  return line.toSpliced(random.below(line.length + 1), 0, ...part);
}

/** Each line is like another, before or after the move. Code that finds a line by its value takes the wrong one. */
function echoingLines(side: number, random: Random): Lines {
  const rank = 1 + random.below(TOP_RANK - 1);
  const before = [rank, rank, rank + 1, ...blankLine(side - 3)];
  const after = [rank + 1, rank + 1, ...blankLine(side - 2)];
  return range(side).map((line) => (line % 3 === 0 ? before : after));
}

/** A full board whose only change is one merge at the far end of a line, so that no tile slides. */
function oneMergeAndNoSlide(side: number, random: Random): Lines {
  const lines = range(side).map(() => unlikeTiles(side, random));
  const merging = random.pick(lines);
  merging[side - 1] = merging[side - 2];
  return lines;
}

/** For faults of the whole board, such as state left from the line before, or a flag that says "nothing moved". */
function wholeBoards(side: number, random: Random): Lines[] {
  const withOneBusyLine = (lines: Lines) => lines.with(random.below(side), denseLines(1, side, random)[0]);
  return [
    denseLines(side, side, random, TOP_RANK_OF_A_BOARD),
    echoingLines(side, random),
    oneMergeAndNoSlide(side, random),
    withOneBusyLine(range(side).map(() => blankLine(side))),
    withOneBusyLine(range(side).map(() => unlikeTiles(side, random))),
  ];
}

/** `count` boards for each direction. Dense lines fill the room that the chosen lines leave. */
function casesOfSide(side: number, count: number, random: Random, chosen: () => Lines = () => []): Draft[] {
  const patterns = side <= LAST_SMALL_SIDE + 1 ? random.shuffle(patternsOf(side)) : [];
  return DIRECTIONS.flatMap((_, direction) => {
    const boards = wholeBoards(side, random);
    const own = patterns.filter((_, at) => side <= LAST_SMALL_SIDE || at % DIRECTIONS.length === direction);
    const lines = [
      ...own.map((pattern) => fillPattern(pattern, side, random)),
      ...rareParts(side, random).map((part) => lineAround(part, side, random)),
      ...chosen(),
    ];
    while (lines.length < (count - boards.length) * side) lines.push(...denseLines(1, side, random));
    const mixed = random.shuffle(lines);
    while (boards.length < count) boards.push(mixed.splice(0, side));
    return boards.map((board) => ({ direction, lines: board }));
  });
}

export const thoroughCases = (random: Random): Draft[] =>
  random.shuffle(Object.entries(BOARDS).flatMap(([side, count]) => casesOfSide(Number(side), count, random)));

/** All 256 lines of four cells that a blank and three neighbouring tile values can make. */
function everyLineOfFour(random: Random): Lines {
  return range(4 ** 4).map((code) => {
    const belowLowest = random.below(TOP_RANK - 2);
    const digits = range(4).map((cell) => (code >> (2 * cell)) & 3);
    return digits.map((digit) => digit && belowLowest + digit);
  });
}

/** The second check after `4x4`. */
export const thoroughCasesOfSideFour = (random: Random): Draft[] =>
  random.shuffle(casesOfSide(4, BOARDS_OF_SIDE_FOUR, random, () => everyLineOfFour(random)));
