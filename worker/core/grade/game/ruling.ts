// From the rounds that were played to a report, or to the reason why there is none.
import { DIRECTIONS, type Grid, isTile, makeBoard, makeCase, type Note, sameGrid, sumOf } from "../../puzzle/index.ts";
import type { Report } from "../../report/index.ts";
import { keyInWords, NOT_PLAYED, note } from "../../report/messages/index.ts";
import { CaseList, judge, prefixOf } from "../../verify/index.ts";
import { scored } from "../exam.ts";
import { SUITES } from "../suites/suites.ts";
import { blanksIn, gainOf, hasMovement, tilesAdded, withoutNewTile } from "./moves.ts";
import type { PlayedMove, Round } from "./play.ts";
import type { GameKind, SeenMove } from "./player.ts";

/** One or two wrong moves may still be our mistake. */
export const LEAST_BLAMED = 3;
const LEAST_SHARE_WITH_EXTRA = 0.05;

/** The moves of all rounds, sorted by what they prove. */
export interface SortedMoves {
  right: PlayedMove[];
  /** Wrong, with both boards surely read. */
  blamed: PlayedMove[];
  /** Neither. One of these is enough to keep a game from being accepted. */
  unexplained: PlayedMove[];
}

const isChange = ({ before, after }: SeenMove) => !sameGrid(before, after);
const addedBy = ({ expected, after }: SeenMove) => tilesAdded(expected, after) ?? 0;

/** A game that is over ignores keys, and may draw words across its board. So a round's last change is never blamed. */
function withoutEnding(moves: PlayedMove[]): PlayedMove[] {
  const last = moves.findLastIndex(isChange);
  return moves.filter((move, at) => at < last || (move.isRight && move.isWitnessed !== false));
}

function isSurelyRead(moves: PlayedMove[], at: number): boolean {
  const move = moves[at];
  if (move.isWitnessed !== undefined) return move.isWitnessed;
  const next = moves.find((one, index) => index > at && isChange(one));
  // A move that threw may have slid the tiles and never drawn them.
  const previous = moves.findLast((one, index) => index < at && (isChange(one) || one.error));
  return Boolean(next?.isProof && (!isChange(move) || previous?.isProof));
}

/** `isScreenOnly`: no memory confirms the screen, which can hide a tile or show one that is not there. */
export function weigh(rounds: Round[], isScreenOnly: boolean): SortedMoves {
  const kept = rounds.map(({ moves }) => withoutEnding(moves));
  const all = kept.flat();
  const slides = all.filter((move) => move.isRight && move.isWitnessed !== false);
  const withExtra = slides.filter((move) => move.isProof && addedBy(move) > 1);
  // A game that adds two tiles on purpose does so often. A rare one may be left by the slide: `4 4 0 2` from `2 2 2 2`.
  const isExtraRare = withExtra.length < LEAST_SHARE_WITH_EXTRA * slides.length;
  const right = isExtraRare ? slides.filter((move) => !withExtra.includes(move)) : slides;
  const isRight = new Set(right);
  const usualGain = slides.reduce((most, { before, after }) => Math.max(most, gainOf(before, after)), 4);
  const hasValueFromNowhere = all.some(({ before, after }) => gainOf(before, after) > usualGain);
  const tilesSeen = new Set(all.flatMap(({ after }) => after.flat()));
  // Such as a 128 that is drawn as a picture. From then on the board has a tile that we do not see.
  const hidesTile = ({ before, after, expected }: SeenMove) =>
    gainOf(before, after) < 0 && expected.flat().some((tile) => !tilesSeen.has(tile));

  const wrong = all.filter((move) => !move.isRight || move.isWitnessed === false);
  // A tile that blinks seems lost in one move, and passes for a second new tile in another.
  const hasBlinking =
    slides.some((move) => addedBy(move) > 1) &&
    wrong.some((move) => isChange(move) && gainOf(move.before, move.after) <= 0);
  const isInDoubt =
    (isScreenOnly && (hasValueFromNowhere || hasBlinking)) ||
    2 * wrong.filter(({ isOdd }) => isOdd).length > wrong.length;
  const blamed = kept.flatMap((moves) => {
    const hidden = isScreenOnly ? moves.findIndex(hidesTile) : -1;
    const mayBlame = (move: PlayedMove, at: number) =>
      !move.isRight && !move.isOdd && !move.error && (hidden < 0 || at < hidden) && move.before.flat().every(isTile);
    return isInDoubt ? [] : moves.filter((move, at) => mayBlame(move, at) && isSurelyRead(moves, at));
  });
  const isBlamed = new Set(blamed);
  return { right, blamed, unexplained: all.filter((move) => !isRight.has(move) && !isBlamed.has(move)) };
}

const plainest = <Move extends SeenMove>(moves: Move[]): Move =>
  moves.reduce((best, move) => (blanksIn(move.before) > blanksIn(best.before) ? move : best));

/** Why these moves give no score. */
export function doubtAbout(moves: PlayedMove[]): string {
  const error = moves.find((move) => move.error)?.error;
  if (error) return NOT_PLAYED.crash(error);
  const inSight = moves.filter(({ isRight, isWitnessed }) => !isRight || isWitnessed !== false);
  if (inSight.length === 0) return NOT_PLAYED["two-boards"]();
  const odd = moves.filter((move) => move.isOdd);
  const isMostlyOdd = 2 * odd.length > moves.length;
  const { before, key, after } = plainest(isMostlyOdd ? odd : inSight);
  const example = `on ${makeBoard(before)}, ${keyInWords(key)} gave ${makeBoard(after)}`;
  return NOT_PLAYED[isMostlyOdd ? "odd-new-tile" : "unsure"](example);
}

function notesOn({ right, blamed, unexplained }: SortedMoves, rounds: Round[]): Note[] {
  const all = [...right, ...blamed, ...unexplained];
  const deadKeys = DIRECTIONS.flatMap((direction) => {
    const works = all.some((move) => move.direction === direction && hasMovement(move.before, move.after));
    return works ? [] : (blamed.find((move) => move.direction === direction)?.key ?? []);
  });
  const failure = rounds.find(({ end }) => end?.isAtFullBoard && (end.why === "crash" || end.why === "endless"))?.end;
  return [
    deadKeys.length > 0 && note("dead-keys", { keys: deadKeys }),
    right.some((move) => sameGrid(move.before, move.expected) && addedBy(move) > 0) && note("idle-move-adds-tile"),
    right.some((move) => addedBy(move) > 1) && note("extra-tiles"),
    failure && note("fails-at-full-board", { isEndless: failure.why === "endless" }),
  ].filter((one) => typeof one === "object");
}

/** The usual report, in which each judged move is a case, and the board without its new tile is the answer. */
export function reportOn(evidence: SortedMoves, rounds: Round[], kind: GameKind): Report {
  const isClear = (move: SeenMove) => !withoutNewTile(move).isGuess;
  const clear = evidence.blamed.filter(isClear);
  const wrong = clear.length >= LEAST_BLAMED ? clear : evidence.blamed;
  // A new tile can make a wrong move look right, and then no mistake would fit all moves.
  const right = evidence.right.filter((move) => move.before.flat().every(isTile) && (!wrong.length || isClear(move)));
  const isJudged = new Set([...right, ...wrong]);
  const judged = rounds.flatMap(({ moves }) => moves.filter((move) => isJudged.has(move)));
  const cases = CaseList.of(judged.map(({ direction, before }) => ({ direction, grid: before })));
  const answerTo = (move: PlayedMove): Grid => (move.isRight ? move.expected : withoutNewTile(move).grid);
  const output = judged.map((move) => `${makeBoard(answerTo(move))}\n`).join("");
  const report = judge(cases, prefixOf(output), { isLineForLine: true });

  report.failures = report.failures.map((failure) => ({ ...failure, line: undefined }));
  // Notes on the form of an output have no meaning here: we wrote it.
  report.notes = notesOn(evidence, rounds);
  const topTile = judged.reduce((top, { expected }) => Math.max(top, ...expected.flat()), 0);
  report.game = { kind, side: judged[0].before.length, moves: judged.length, topTile };
  if (wrong.length > 0) {
    const move = plainest(wrong);
    const { key, direction, before, after, expected } = move;
    report.wrongMove = { key, direction, before, after, expected };
    const input = makeCase({ direction, grid: before });
    report.smallestFailure = {
      input,
      expected: makeBoard(expected),
      actual: makeBoard(answerTo(move)),
      observed: true,
    };
  }
  // The rules weigh as in the standard suite, but play may not meet them all.
  const usual = SUITES.standard.weights;
  const met = sumOf(report.rules.map(({ id }) => usual?.[id] ?? 0));
  const weights = usual && {
    ...usual,
    ...Object.fromEntries(report.rules.map(({ id }) => [id, (100 * usual[id]) / met])),
  };
  return scored(report, { cases, weights, notes: [] });
}
