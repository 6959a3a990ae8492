// A look at the rest of the output as a whole, before any of it is paired with a case.
import type { Key } from "./key.ts";
import { hashOf, sumOfValue } from "./line-value.ts";
import type { Output, Place } from "./output.ts";
import { Spellings, totalOf } from "./spellings.ts";

export interface Survey {
  /** Boards less cases. */
  surplus: number;
  misshapen: number;
  /** Boards in other spellings than the answers' are passed over as debug lines. */
  hasDebugBoards: boolean;
  /** If not, a board that equals a case's input is a guess like any other: that nothing moves. */
  areEchoesFree: boolean;
  /** Whether the boards are the right answers, in any order. */
  isPermutation(): boolean;
}

/** With this many lines with "|" for each case, and a board for each too, those lines are no answers. */
const FLOOD_FACTOR = 10;

/** It also tells the output which lines to ignore. None of its choices depends on which boards are right. */
export function surveyOutput(key: Key, output: Output, firstIndex: number, from: Place): Survey {
  const caseCount = key.count - firstIndex;
  const countLines = (findsEchoes: boolean) => {
    const counts = { spellings: new Spellings(), misshapen: 0 };
    for (let line = output.find(from); line; line = output.find(line.next)) {
      if (line.value.kind === "misshapen") counts.misshapen++;
      else counts.spellings.add(line, findsEchoes && key.isEcho(line));
    }
    return counts;
  };

  // Finding echoes reads every case once more, so it is done only where they can matter.
  const hasSpareLines = output.hasMoreLinesThan(caseCount, from);
  let counts = countLines(hasSpareLines);
  if (!hasSpareLines && counts.spellings.ofAnswers(caseCount)) counts = countLines(true);
  const { spellings, misshapen } = counts;
  const answers = key.isText ? undefined : spellings.ofAnswers(caseCount);
  if (answers) output.ignore((line) => line.value.kind === "board" && !answers.includes(spellings.tallyOf(line)));

  const kept = answers ?? spellings.all;
  const surplus = totalOf(kept, "boards") - caseCount;
  const isFlood = surplus >= 0 && misshapen > FLOOD_FACTOR * caseCount;
  if (isFlood) output.ignore(({ value }) => value.kind === "misshapen");

  return {
    surplus,
    misshapen: isFlood ? 0 : misshapen,
    hasDebugBoards: answers !== undefined,
    // Either the other boards are not too many, or every case is echoed.
    areEchoesFree: totalOf(kept, "echoes") >= Math.min(surplus, caseCount),
    isPermutation() {
      let [checksum, tileSum] = [totalOf(kept, "checksum") | 0, totalOf(kept, "tileSum")];
      if (surplus !== 0 || misshapen > 0) return false;
      for (let index = firstIndex; index < key.count; index++) {
        const { value } = key.targetAt(index);
        checksum = (checksum - hashOf(value)) | 0;
        tileSum -= sumOfValue(value);
      }
      return checksum === 0 && tileSum === 0;
    },
  };
}
