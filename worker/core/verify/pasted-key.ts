// Reads a key that a person gave: boards, with the same forgiveness as cases, or else any text.
import {
  type Issue,
  lineTooLong,
  MAX_LINE_BYTES,
  MAX_SIDE,
  MAX_TEXT_LENGTH,
  type Note,
  range,
} from "../puzzle/index.ts";
import { cleanKey } from "./clean-key.ts";
import { isSpacing } from "./formatting.ts";
import type { Key } from "./key.ts";
import { isHashed, isSame } from "./line-value.ts";
import { NumberList } from "./number-list.ts";
import { type Candidate, Output, START } from "./output.ts";
import { isRefusal, type Refusal, tooManyCases } from "./refusal.ts";

const ANY_SIDE = new Set(range(MAX_SIDE + 1));
const NO_ANSWER: Issue = {
  code: "no-cases",
  message: "there is no expected answer to compare with",
  line: 1,
  column: 1,
};

type PastedKey = Key & { notes: Note[] };

const linesIn = (bytes: Uint8Array, isText: boolean) =>
  new Output(bytes, { count: bytes.length, sides: ANY_SIDE, isText });
const refusal = (issues: Issue[], badLineCount = 0): Refusal => ({ field: "expected", issues, badLineCount });

/** `actual` is the output that the key will be compared with. */
export function readKey(bytes: Uint8Array, actual: Uint8Array, maxCount: number): PastedKey | Refusal {
  const asGiven = keyOf(bytes, maxCount);
  // Two files that say the same are the same, whatever they hold.
  if (isRefusal(asGiven) || !asGiven.isText || haveSameText(bytes, actual)) return asGiven;
  const cleaned = cleanKey(bytes);
  if (!cleaned) return asGiven;
  if (cleaned.badLineCount > 0) return refusal(cleaned.issues, cleaned.badLineCount);
  const key = keyOf(cleaned.bytes, maxCount);
  return isRefusal(key) ? key : { ...key, notes: cleaned.notes };
}

/** Every line that is not blank is an answer. Unless all of them are plain boards, they are compared as text. */
function keyOf(bytes: Uint8Array, maxCount: number): PastedKey | Refusal {
  const asBoards = linesIn(bytes, false);
  const [offsets, lines] = [new NumberList(), new NumberList()];
  const sides = new Set<number>();
  let isText = false;
  for (let line = asBoards.findText(START); line; line = asBoards.findText(line.next)) {
    if (line.end - line.offset > MAX_LINE_BYTES) return refusal([lineTooLong(line.line)], 1);
    if (offsets.length === maxCount) return refusal([tooManyCases(maxCount)]);
    offsets.push(line.offset);
    lines.push(line.line);
    if (isText) continue;
    const { offset, value, slips } = asBoards.find(line) ?? line;
    if (offset === line.offset && value.kind === "board" && slips.every(isSpacing)) sides.add(value.side);
    else isText = true;
  }
  if (offsets.length === 0) return refusal([NO_ANSWER]);

  const key = linesIn(bytes, isText);
  const lineAt = (index: number) => key.find({ offset: offsets.at(index), line: 1 }) as Candidate;
  return {
    count: offsets.length,
    sides,
    isText,
    notes: [],
    targetAt(index) {
      const { value, slips } = lineAt(index);
      if (!isHashed(value)) throw new Error("Each line of a key was checked, and is a board or text.");
      return { index, line: lines.at(index), slips, value };
    },
    inputAt: () => "",
    expectedAt: (index) => key.excerptOf(lineAt(index), MAX_TEXT_LENGTH),
    isEcho: ({ isCase }) => isCase,
  };
}

function haveSameText(keyBytes: Uint8Array, actualBytes: Uint8Array): boolean {
  const [key, actual] = [linesIn(keyBytes, true), linesIn(actualBytes, true)];
  let [wanted, printed] = [key.find(START), actual.find(START)];
  while (wanted && printed && isSame(wanted.value, printed.value)) {
    [wanted, printed] = [key.find(wanted.next), actual.find(printed.next)];
  }
  return !wanted && !printed;
}
