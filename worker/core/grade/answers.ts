import { cut, MAX_TEXT_LENGTH } from "../puzzle/index.ts";
import { type CaseList, Comparison, computedKey, prefixOf, sumOfValue, textOfBoard } from "../verify/index.ts";
import type { Run } from "./runner.ts";

export interface Answer {
  isRight: boolean;
  /** One line; canonical if it is a board. */
  text: string;
}

/** What a run printed for each of its cases. */
export function answersIn({ output, fault }: Run, cases: CaseList): (Answer | undefined)[] {
  const answers = new Array<Answer | undefined>(cases.count).fill(undefined);
  // A flood fills every place with something, so only its start is read.
  const isFlood = fault?.verdict === "output-limit";
  const printed = prefixOf(isFlood ? output.subarray(0, 4 * cases.text.length) : output);
  new Comparison(computedKey(cases), printed, {
    onRow({ status, target, candidate }, lines) {
      if (!target || !candidate) return;
      const isRight = status === "right";
      const isUnended = fault !== undefined && !isRight && candidate.end === printed.bytes.length;
      const isCutOff = isUnended && (status === "malformed" || target.index < cases.count - 1);
      const { value } = candidate;
      // A case with no answer is run again. So a board that could have been right counts, or guessing would pay.
      const isGuess = status !== "malformed" && sumOfValue(value) === sumOfValue(target.value);
      if ((isCutOff || isFlood) && !isGuess) return;
      const text = value.kind === "board" ? textOfBoard(value) : cut(lines.textOf(candidate), MAX_TEXT_LENGTH / 2);
      answers[target.index] = { isRight, text };
    },
  });
  return answers;
}
