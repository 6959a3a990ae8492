// Pairs cases with lines of output, so that one missing or extra line does not shift the rest.
import type { Key, RightAnswer } from "./key.ts";
import { type HashedBoard, isSame, isSameShape, landmarkOf, type PrintedValue } from "./line-value.ts";
import type { Candidate, Output, Place } from "./output.ts";
import { bestPath, fitsInPlace, isAttemptAt, isConvincing, type Pairing } from "./path.ts";
import { type OutputSurvey, surveyOutput } from "./survey.ts";

/** Decides which line stands in the place of each case, from a place where line N answers case N. */
export class Pairer {
  /** Both are known once the pairings are done. */
  isReordered = false;
  hasDebugBoards = false;
  private readonly key: Key;
  private readonly output: Output;
  private readonly from: Place;

  constructor(key: Key, output: Output, from: Place) {
    this.key = key;
    this.output = output;
    this.from = from;
  }

  *realigned(): Generator<Pairing> {
    const { key, output } = this;
    let place = this.from;
    let index = place.line - 1;
    let hasSpareLines: boolean | undefined;
    for (; index < key.count; index++) {
      const target = key.targetAt(index);
      const candidate = output.find(place);
      if (!candidate || !isRight(target, candidate) || candidate.isCase) break;
      // A right board such as "[4, 0|0, 0]" may be a debug line, if there are more lines than cases.
      if (candidate.slips.length > 0) hasSpareLines ??= output.hasMoreLinesThan(key.count - index, place);
      if (hasSpareLines) break;
      yield { target, candidate };
      place = candidate.next;
    }

    const survey = surveyOutput(key, output, index, place);
    const aligner = new Aligner(key, output, index, place, survey);
    yield* firstGuesses(aligner.pairings(), key, index, survey.areEchoesFree);
    this.isReordered = aligner.isReordered === true;
    this.hasDebugBoards = survey.hasDebugBoards;
  }

  /** Pairs each case with the line of the same number. */
  *lineForLine(): Generator<Pairing> {
    const { key, output, from } = this;
    let candidate = output.find(from);
    for (let index = from.line - 1; index < key.count; index++) {
      const isInPlace = candidate?.line === index + 1;
      yield { target: key.targetAt(index), candidate: isInPlace ? candidate : undefined };
      if (candidate && isInPlace) candidate = output.find(candidate.next);
    }
  }
}

/** Small files are aligned whole. Large ones get narrower windows, so that time grows in step with their size. */
const WORK = 2_000_000;
const MIN_WINDOW = 16;
const MAX_WINDOW = 512;
const MAX_LINES_IN_WINDOW = 4096;
/** This bounds a window's memory when the boards are large. */
const MAX_TILES_IN_WINDOW = 500_000;
/** Each failed search for a landmark reads all that is left. */
const MAX_FAILED_SEARCHES = 2;

const tilesIn = ({ value }: Candidate) => (value.kind === "board" ? value.tiles.length : 0);

export const isRight = (target: RightAnswer, candidate: Candidate): boolean => isSame(target.value, candidate.value);

/** Takes over at the first line that is not right, and aligns a window of cases and lines at a time. */
class Aligner {
  /** The output is the right answers in another order, and is taken as it comes. Decided at the first difference. */
  isReordered: boolean | undefined;
  private readonly key: Key;
  private readonly output: Output;
  private readonly survey: OutputSurvey;
  private readonly window: number;
  private readonly targets: RightAnswer[] = [];
  private readonly candidates: Candidate[] = [];
  private nextIndex: number;
  private nextPlace: Place | undefined;
  /** With 12 boards left for 10 cases, 2. */
  private surplus: number;
  /** How many of the lines that are left have a "|", but are no board. */
  private misshapen: number;
  private tilesInWindow = 0;
  private failedSearches = 0;
  private hasSearchedHere = false;

  constructor(key: Key, output: Output, firstIndex: number, firstPlace: Place, survey: OutputSurvey) {
    this.key = key;
    this.output = output;
    this.survey = survey;
    this.nextIndex = firstIndex;
    this.nextPlace = firstPlace;
    this.surplus = survey.surplus;
    this.misshapen = survey.misshapen;
    const length = key.count + Math.max(0, survey.surplus + survey.misshapen);
    this.window = Math.min(MAX_WINDOW, Math.max(MIN_WINDOW, Math.floor(WORK / length)));
  }

  *pairings(): Generator<Pairing> {
    for (;;) {
      this.fill(2, 2);
      const target = this.targets.at(0);
      const candidate = this.candidates.at(0);
      if (!target && !candidate) return;
      if (!target || !candidate || this.isInPlace(target, candidate)) yield this.take(!!target, !!candidate);
      else yield* this.realign();
    }
  }

  private isInPlace(target: RightAnswer, candidate: Candidate): boolean {
    // An echo of "LEFT; 2; 2 4|0 0" holds the right board, since nothing moves. The real answer may follow it.
    if (isRight(target, candidate)) return !candidate.isCase;
    this.isReordered ??= this.survey.isPermutation();
    const doCountsAgree = this.surplus === 0 && this.misshapen === 0;
    return this.isReordered || (doCountsAgree && fitsInPlace(this.targets, this.candidates));
  }

  private *realign(): Generator<Pairing> {
    const spareLines = this.surplus + this.misshapen;
    const linesPerCase = 1 + Math.max(0, spareLines) / (this.key.count - this.targets[0].index);
    const lineWindow = Math.min(MAX_LINES_IN_WINDOW, Math.ceil(this.window * (linesPerCase + 0.5)));
    this.fill(this.window, lineWindow);
    const path = bestPath(this.targets, this.candidates, this.surplus, this.key);
    const isWhole = this.nextIndex === this.key.count && !this.nextPlace;
    const pairCount = path.filter(({ target, candidate }) => target && candidate).length;
    const isLost = path.filter(isConvincing).length < pairCount / 3;
    if (!isLost) this.hasSearchedHere = false;

    const jump = isLost && !isWhole ? this.search() : undefined;
    if (jump) {
      const shared = Math.min(jump.cases, jump.lines);
      for (let step = shared; step < jump.cases; step++) yield this.take(true, false);
      for (let step = shared; step < jump.lines; step++) yield this.take(false, true);
      for (let step = 0; step <= shared; step++) yield this.take(true, true);
    } else if (isLost && spareLines === 0) {
      // Nothing here resembles anything and the counts agree, so gaps would be guesswork.
      for (let step = Math.min(this.targets.length, this.candidates.length); step > 0; step--)
        yield this.take(true, true);
    } else {
      // Near the window's edge the path is blind, so only its first part is kept.
      const half = path.slice(0, Math.ceil(path.length / 2));
      const lastSure = half.findLastIndex(isConvincing);
      const kept = isWhole ? path : lastSure >= 0 && !isLost ? half.slice(0, lastSure + 1) : half;
      for (const { target, candidate } of kept) yield this.take(!!target, !!candidate);
    }
  }

  private take(takesCase: boolean, takesLine: boolean): Pairing {
    this.fill(1, 1);
    const target = takesCase ? this.targets.shift() : undefined;
    const candidate = takesLine ? this.candidates.shift() : undefined;
    if (target) this.surplus++;
    if (candidate) this.tilesInWindow -= tilesIn(candidate);
    if (candidate?.value.kind === "misshapen") this.misshapen--;
    else if (candidate) this.surplus--;
    return { target, candidate };
  }

  private fill(targetCount: number, candidateCount: number): void {
    while (this.targets.length < targetCount && this.nextIndex < this.key.count) {
      this.targets.push(this.key.targetAt(this.nextIndex++));
    }
    while (this.candidates.length < candidateCount && this.tilesInWindow < MAX_TILES_IN_WINDOW && this.nextPlace) {
      const found = this.output.find(this.nextPlace);
      this.nextPlace = found?.next;
      if (!found) return;
      this.candidates.push(found);
      this.tilesInWindow += tilesIn(found);
    }
  }

  /** Looks past the window, on both sides at once, for the nearest right answer to something in it. */
  private search(): { cases: number; lines: number } | undefined {
    if (this.hasSearchedHere || this.failedSearches === MAX_FAILED_SEARCHES) return undefined;
    const { key, output } = this;
    const caseMarks = new Map<number, number>();
    const lineMarks = new Map<number, number>();
    const targetAt = (index: number) => (index < key.count ? key.targetAt(index) : undefined);
    let target: RightAnswer | undefined = this.targets[0];
    let line: Candidate | undefined = this.candidates[0];
    for (let step = 0; target || line; step++) {
      if (target) {
        const next = targetAt(target.index + 1);
        const mark = landmarkOf(target.value, next?.value);
        const lines = lineMarks.get(mark);
        if (lines !== undefined) return { cases: step, lines };
        if (step < this.window && !caseMarks.has(mark)) caseMarks.set(mark, step);
        target = next;
      }
      if (line) {
        const next = output.find(line.next);
        const mark = landmarkOf(line.value, next?.value);
        const cases = caseMarks.get(mark);
        if (cases !== undefined) return { cases, lines: step };
        if (step < this.window && !lineMarks.has(mark)) lineMarks.set(mark, step);
        line = next;
      }
    }
    this.hasSearchedHere = true;
    this.failedSearches++;
    return undefined;
  }
}

/** A few boards between two answers cost nothing, if they can answer no case. */
const MAX_FREE_STRAYS = 3;

/**
 * Makes each guess cost a case. If a program prints all four slides of each board, alignment alone would pick the
 * right one. Here a board that it passed over takes the next free place, so only the first in a case's place counts.
 */
function* firstGuesses(
  pairings: Iterable<Pairing>,
  key: Key,
  firstIndex: number,
  areEchoesFree: boolean,
): Generator<Pairing> {
  let free = firstIndex;
  let previous = firstIndex > 0 ? key.targetAt(firstIndex - 1) : undefined;
  let next: RightAnswer | undefined;
  let lastPrinted: PrintedValue | undefined;
  let strays = 0;
  let sidesAndSums: Uint8Array | undefined;

  const isGuess = (line: Candidate, board: HashedBoard, { value }: RightAnswer): boolean => {
    if (value.kind !== "board" || ((areEchoesFree || line.isCase) && key.isEcho(line))) return false;
    const fitsNext = isAttemptAt(value, board);
    const isRepeat = lastPrinted !== undefined && isSame(lastPrinted, board);
    // A second try at the last case is only an extra board, unless it could also be an answer to the next.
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

/** A set of each answer's side and sum, hashed. No move changes those, so a board that is not in it answers no case. */
function sidesAndSumsOf(key: Key): Uint8Array {
  const slots = new Uint8Array(2 ** SLOT_BITS);
  for (let index = 0; index < key.count; index++) {
    const { value } = key.targetAt(index);
    if (value.kind === "board") slots[slotOf(value)] = 1;
  }
  return slots;
}
