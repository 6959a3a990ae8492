// Plays a game whose controls are known, with keys that are chosen to meet every kind of line.
import { DIRECTIONS, type Direction, type Grid, type Random, sameGrid, sumOf, turnToLeft } from "../../puzzle/index.ts";
import type { Controls } from "./controls.ts";
import { orderFor } from "./guesses.ts";
import { blanksIn, directionsBetween, gainOf, hasMovement, hasOddNewTile, slid, tilesAdded } from "./moves.ts";
import type { GameEnd, GameKind, Order, Playing, SeenMove, Sight } from "./player.ts";

/** On a larger board, a kind is about any four cells in a row. */
const KIND_CELLS = 4;
/** A kind that went wrong is sought this often, since one wrong move proves nothing. */
const TRIES_OF_WRONG_KIND = 4;

/** A line's kind says of each cell whether it is blank, equal to the tile before it, or different. Side 4 has 40. */
function kindsOf(line: number[]): number[] {
  const width = Math.min(KIND_CELLS, line.length);
  const kinds: number[] = [];
  for (let start = 0; start + width <= line.length; start++) {
    let kind = 0;
    let last = 0;
    for (let at = start; at < start + width; at++) {
      kind = 3 * kind + (line[at] === 0 ? 0 : line[at] === last ? 1 : 2);
      last = line[at] || last;
    }
    if (kind > 0) kinds.push(kind);
  }
  return kinds;
}

/** Which kinds of line have been played, in each direction. */
class Coverage {
  private side = KIND_CELLS;
  private readonly right = DIRECTIONS.map(() => new Set<number>());
  private readonly wrong = DIRECTIONS.map(() => new Map<number, number>());

  add(move: PlayedMove): void {
    const way = DIRECTIONS.indexOf(move.direction);
    const expected = turnToLeft(move.expected, move.direction);
    const after = turnToLeft(move.after, move.direction);
    this.side = move.before.length;
    for (const [at, line] of turnToLeft(move.before, move.direction).entries())
      for (const kind of kindsOf(line))
        if (move.isRight) this.right[way].add(kind);
        else if (tilesAdded([expected[at]], [after[at]]) === undefined || !this.right[way].has(kind))
          this.wrong[way].set(kind, (this.wrong[way].get(kind) ?? 0) + 1);
  }

  /** How many kinds, over all directions, have not been seen in a right move. */
  missing(): number {
    const kinds = (3 ** Math.min(KIND_CELLS, this.side) - 1) / 2;
    return sumOf(this.right.map(({ size }) => kinds - size));
  }

  wantedIn(line: number[], way: number): number {
    const isWanted = (kind: number) => {
      const wrongs = this.wrong[way].get(kind);
      return wrongs ? wrongs < TRIES_OF_WRONG_KIND : !this.right[way].has(kind);
    };
    return kindsOf(line).filter(isWanted).length;
  }

  /** How likely a new 2 is to leave a wanted kind for the next move. */
  promiseOf(grid: Grid): number {
    const share = 1 / Math.max(1, blanksIn(grid));
    let promise = 0;
    for (const [way, direction] of DIRECTIONS.entries())
      for (const line of turnToLeft(grid, direction)) {
        const asItIs = this.wantedIn(line, way);
        promise += asItIs;
        for (const [at, tile] of line.entries())
          if (tile === 0) promise += share * (this.wantedIn(line.with(at, 2), way) - asItIs);
      }
    return promise;
  }
}

/** Large tiles in a corner make a long game, and so large tiles. From 0 to 1. */
const tidinessOf = (grid: Grid) =>
  sumOf(grid.flatMap((tiles, row) => tiles.map((tile, column) => tile / 2 ** (row + column)))) /
  (sumOf(grid.flat()) || 1);

export interface PlayedMove extends SeenMove {
  isRight: boolean;
  /** A misread board does not slide rightly in any direction, so such a slide shows that both boards were read. */
  isProof: boolean;
  /** It is wrong, but perhaps only in its new tile. */
  isOdd: boolean;
  /** Whether the screen and the memory showed the same two boards; undefined if only one of them can be read. */
  isWitnessed?: boolean;
  /** What the game threw during the move. */
  error?: string;
}

/** From one start to the game's end. */
export interface Round {
  moves: PlayedMove[];
  /** How the game ended by itself, and whether its board was about to be full. */
  end?: GameEnd & { isAtFullBoard: boolean };
}

/** After "Press Enter to go on", a key brings only the new tile that the move before it still lacked. */
const wasPause = ({ before, after }: SeenMove, last?: SeenMove): boolean =>
  last !== undefined &&
  hasMovement(last.before, last.after) &&
  gainOf(last.before, before) === 0 &&
  Boolean(tilesAdded(before, after));

const MAX_MOVES_A_ROUND = 700;
/** A game that adds no tile in so many moves has nothing more to show. */
const STALE_MOVES = 20;

export class GameTable {
  kind: GameKind = "web";
  moveCount = 0;
  movesSinceNewKind = 0;
  lack?: string;
  private readonly coverage = new Coverage();
  private readonly controls: Controls;
  private readonly random: Random;
  private sight: Sight = {};
  private error?: string;
  private isSlow: boolean;

  constructor(controls: Controls, random: Random) {
    this.controls = controls;
    this.isSlow = controls.isSlow;
    this.random = random;
  }

  missingKinds(): number {
    return this.coverage.missing();
  }

  private get board(): Grid | undefined {
    return this.sight.end ? undefined : this.controls.view.read(this.sight);
  }

  private isWitnessed(board: Grid): boolean | undefined {
    const kept = this.controls.witness?.read(this.sight);
    return kept && sameGrid(board, kept);
  }

  private *send(order: Order): Playing<void> {
    this.sight = yield order;
    this.error ??= this.sight.error;
    this.lack ??= this.sight.lack;
    this.kind = this.sight.kind ?? this.kind;
  }

  private *wait(): Playing<void> {
    if (!this.sight.end && !this.sight.wantsLine) yield* this.send({ act: "wait" });
  }

  /** Presses a key. Unless a right slide and its new tile are there at once, it waits and looks again. */
  private *press(key: string, before: Grid, expected: Grid): Playing<void> {
    yield* this.send(orderFor(key, this.sight));
    const early = this.board;
    if (early && !this.isSlow && tilesAdded(expected, early) && this.isWitnessed(early) !== false) return;
    yield* this.wait();
    const late = this.board;
    this.isSlow ||= Boolean(early && late && !sameGrid(early, late) && !sameGrid(late, before));
  }

  /** Undefined if the game has ended, has begun again, or shows no board. */
  private *move(direction: Direction, before: Grid): Playing<PlayedMove | undefined> {
    const key = this.controls.keys[DIRECTIONS.indexOf(direction)];
    const expected = slid(before, direction);
    const wasWitnessed = this.isWitnessed(before);
    this.error = undefined;
    yield* this.press(key, before, expected);
    // A key may be lost to an animation, or to "Press Enter to go on".
    const isIgnored = () => !sameGrid(before, expected) && sameGrid(before, this.board ?? []);
    for (let again = 0; again < 2 && isIgnored(); again++) yield* this.press(key, before, expected);
    const after = this.board;
    if (after?.length !== before.length) return undefined;
    const isNewGame = sumOf(after.flat()) <= 16 && gainOf(before, after) < -16;
    if (isNewGame) return undefined;
    const move = { key, direction, before, after, expected };
    const isRight = tilesAdded(expected, after) !== undefined;
    const isProof = isRight ? hasMovement(before, after) : directionsBetween(before, after).length > 0;
    const isWitnessed = wasWitnessed && this.isWitnessed(after);
    return {
      ...move,
      isRight,
      isProof,
      isOdd: !isRight && !isProof && hasOddNewTile(move),
      isWitnessed,
      error: this.error,
    };
  }

  private choose(board: Grid, directions: Direction[]): Direction {
    const merits = directions.map((direction) => {
      const way = DIRECTIONS.indexOf(direction);
      const next = slid(board, direction);
      const wanted = sumOf(turnToLeft(board, direction).map((line) => this.coverage.wantedIn(line, way)));
      return 100 * wanted + 40 * this.coverage.promiseOf(next) + tidinessOf(next) * 4 + this.random.below(100) / 100;
    });
    return directions[merits.indexOf(Math.max(...merits))];
  }

  *playRound(seed: string, isEnough: () => boolean, onMove?: (move: SeenMove, count: number) => void): Playing<Round> {
    const { opening, view, witness } = this.controls;
    for (const order of [
      { act: "start", seed, watch: [view, witness].flatMap((one) => one?.path ?? []) } as const,
      ...opening,
    ]) {
      yield* this.send(order);
      yield* this.wait();
      if (this.sight.end) return { moves: [], end: { ...this.sight.end, isAtFullBoard: false } };
    }
    const moves: PlayedMove[] = [];
    let ignored: Direction[] = [];
    let hasIdled = false;
    for (let board = this.board; board && moves.length < MAX_MOVES_A_ROUND; board = this.board) {
      const before: Grid = board;
      const idle = DIRECTIONS.filter((direction) => sameGrid(before, slid(before, direction)));
      const open = DIRECTIONS.filter((direction) => !idle.includes(direction) && !ignored.includes(direction));
      // One move a round changes nothing. Never on a full board, where a search for a blank may not end.
      const isIdle: boolean =
        !hasIdled && idle.length > 0 && blanksIn(before) > 3 && (moves.length > 10 || open.length === 0);
      hasIdled ||= isIdle;
      if (open.length === 0 && !isIdle) break;
      const direction = isIdle ? this.random.pick(idle) : this.choose(before, open);
      const move = yield* this.move(direction, before);
      const { end } = this.sight;
      if (!move) return { moves, end: end && { ...end, isAtFullBoard: blanksIn(slid(before, direction)) <= 2 } };
      if (wasPause(move, moves.at(-1))) continue;
      moves.push(move);
      const missing = this.missingKinds();
      this.coverage.add(move);
      this.movesSinceNewKind = this.missingKinds() < missing ? 0 : this.movesSinceNewKind + 1;
      this.moveCount++;
      onMove?.(move, this.moveCount);
      ignored = sameGrid(before, move.after) ? [...ignored, direction] : [];
      const isStale = moves.length > STALE_MOVES && gainOf(moves[moves.length - STALE_MOVES].before, move.after) === 0;
      if (isStale || (move.isRight && isEnough())) break;
    }
    return { moves };
  }
}
