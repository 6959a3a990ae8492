// Alignment looks for right answers, so by itself it would pick the best of several guesses.
import type { Key, Target } from "./key.ts";
import { type HashedBoard, isSame, isSameShape, type PrintedValue } from "./line-value.ts";
import type { Candidate } from "./output.ts";
import { isAttemptAt, type Pairing } from "./path.ts";

/** A few boards between two answers cost nothing, if they can answer no case. */
const MAX_FREE_STRAYS = 3;

/**
 * Makes each guess cost a case. A board that the alignment passed over takes the next free place, and what the
 * alignment had put there becomes an extra line. So only the first board in a case's place counts.
 */
export function* firstGuesses(
  pairings: Iterable<Pairing>,
  key: Key,
  firstIndex: number,
  areEchoesFree: boolean,
): Generator<Pairing> {
  let free = firstIndex;
  let previous = firstIndex > 0 ? key.targetAt(firstIndex - 1) : undefined;
  let next: Target | undefined;
  let lastPrinted: PrintedValue | undefined;
  let strays = 0;
  let sidesAndSums: Uint8Array | undefined;

  const isGuess = (line: Candidate, board: HashedBoard, { value }: Target): boolean => {
    if (value.kind !== "board" || ((areEchoesFree || line.isCase) && key.isEcho(line))) return false;
    const fitsNext = isAttemptAt(value, board);
    const isRepeat = lastPrinted !== undefined && isSame(lastPrinted, board);
    if (previous && isAttemptAt(previous.value, board)) return fitsNext && !isRepeat;
    if (isSameShape(value, board) || ++strays > MAX_FREE_STRAYS) return true;
    sidesAndSums ??= sidesAndSumsOf(key);
    return sidesAndSums[slotOf(board)] === 1;
  };

  for (const { target, candidate } of pairings) {
    let placed = target?.index === free ? target : undefined;
    const board = candidate?.value;
    const isAligned = target && board && isAttemptAt(target.value, board);
    if (isAligned) strays = 0;
    if (!placed && !isAligned && candidate && board?.kind === "board" && free < key.count) {
      if (next?.index !== free) next = key.targetAt(free);
      if (isGuess(candidate, board, next)) placed = next;
    }
    if (placed) {
      previous = placed;
      free++;
    }
    if (board) lastPrinted = board;
    if (placed || candidate) yield { target: placed, candidate };
  }
}

const SLOT_BITS = 16;
const slotOf = ({ side, sum }: HashedBoard) => Math.imul(64 * sum + side, 0x2c1b3c6d) >>> (32 - SLOT_BITS);

/** A hashed set. A board with a side and a sum that are not in it answers no case. */
function sidesAndSumsOf(key: Key): Uint8Array {
  const slots = new Uint8Array(2 ** SLOT_BITS);
  for (let index = 0; index < key.count; index++) {
    const { value } = key.targetAt(index);
    if (value.kind === "board") slots[slotOf(value)] = 1;
  }
  return slots;
}
