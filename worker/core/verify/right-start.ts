import { type Content, PackedCase, printCells, slidePacked } from "../puzzle/index.ts";
import type { CaseList } from "./case-list.ts";
import type { RightPrefix } from "./right-prefix.ts";
import { prefixOf } from "./verify.ts";

/** Little is printed in vain if the output goes wrong early. */
const STEP_BYTES = 4096;
const after = new PackedCase().cells;

function printAnswer(one: PackedCase, bytes: Uint8Array, start: number): number {
  slidePacked(one, after);
  return printCells(after, one.side, bytes, start);
}

/** An output, with its plainly right first lines already counted, so that they are never parsed. */
export function withRightStart(output: Content, cases: CaseList): RightPrefix {
  const prefix = prefixOf(output);
  for (const { bytes, lineCount } of cases.printed(printAnswer, STEP_BYTES)) {
    prefix.extend({ answers: bytes, lineCount });
    if (prefix.hasEnded) break;
  }
  return prefix;
}
