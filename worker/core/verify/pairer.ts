import { Aligner, isRight } from "./align.ts";
import { firstGuesses } from "./guesses.ts";
import type { Key } from "./key.ts";
import type { Output, Place } from "./output.ts";
import type { Pairing } from "./path.ts";
import { surveyOutput } from "./survey.ts";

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
      const [target, candidate] = [key.targetAt(index), output.find(place)];
      if (!candidate || !isRight(target, candidate) || candidate.isCase) break;
      // A right board in another spelling may be a debug line, if there are lines to spare.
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
