import {
  BAR,
  type Content,
  CR,
  CTRL_Z,
  decodeBytes,
  LF,
  PackedCase,
  printCells,
  type SolvedLines,
  SPACE,
  slidePacked,
} from "../puzzle/index.ts";
import type { CaseList } from "./case-list.ts";
import { isDigit, NO_SLIPS, type Slip, scanBoard } from "./formatting.ts";

type PrintedAnswers = Pick<SolvedLines, "answers" | "lineCount">;

/** Follows the right answers through an output byte by byte, so that what is plainly right is never parsed. */
export class RightPrefix {
  /** The output's first `count` lines, which end at `offset`, are the first `count` answers. */
  count = 0;
  offset = 0;
  hasEnded = false;
  readonly bytes: Uint8Array;
  /** What each of those lines has: the spaces or the "|" that a printing loop leaves behind. */
  readonly slips: Slip[];
  /** What follows the last tile of each: " |" in "4 0 |2 0 |". */
  private readonly ending: Uint8Array;
  private readonly view: DataView;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const { slips, end } = scanBoard(bytes, 0) ?? { slips: NO_SLIPS, end: 0 };
    this.slips = slips;
    this.ending = bytes.subarray(bytes.subarray(0, end).findLastIndex(isDigit) + 1, end);
  }

  extend(solved: PrintedAnswers | undefined): void {
    const end = solved && !this.hasEnded ? this.follow(solved) : -1;
    this.hasEnded = end < 0;
    if (!solved || this.hasEnded) return;
    this.offset = end;
    this.count += solved.lineCount;
  }

  /** Returns where the answers end in the output, or -1 if they are not there, each spelt as the first line is. */
  private follow({ answers, lineCount }: PrintedAnswers): number {
    const { bytes, view, ending } = this;
    const words = new DataView(answers.buffer, answers.byteOffset, answers.length);
    let to = this.offset;
    let endings = 0;
    let spacedLines = 0;
    let hasSpaceAtBar = false;
    for (let from = 0; from < answers.length; from++, to++) {
      const end = from + Math.min(answers.length - from, bytes.length - to) - 8;
      // Eight bytes of an answer are never NaN or zero, so equal numbers mean equal bytes.
      for (; from < end && words.getFloat64(from, true) === view.getFloat64(to, true); from += 8) to += 8;
      for (; from < answers.length - 1 && answers[from] === bytes[to]; from++) to++;

      if (answers[from] === BAR && bytes[to] === SPACE) {
        hasSpaceAtBar = true;
        to++;
      } else if (answers[from] === LF && bytes[to] === ending[0]) {
        for (let at = 0; at < ending.length; at++) if (bytes[to++] !== ending[at]) return -1;
        endings++;
        spacedLines += Number(hasSpaceAtBar);
        hasSpaceAtBar = false;
      }
      if (answers[from] === LF && bytes[to] === CR) to++;
      if (to >= bytes.length || answers[from] !== bytes[to]) return -1;
    }
    const isOnEveryLine = (count: number, isWanted: boolean) => count === (isWanted ? lineCount : 0);
    const hasSameSpaces = !hasSpaceAtBar && isOnEveryLine(spacedLines, this.slips.includes("extra-space"));
    return hasSameSpaces && isOnEveryLine(endings, ending.length > 0) ? to : -1;
  }
}

export function prefixOf(content: Content): RightPrefix {
  const bytes = decodeBytes(content);
  return new RightPrefix(bytes.at(-1) === CTRL_Z ? bytes.subarray(0, -1) : bytes);
}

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
