// A look at the rest of the output as a whole, before any of it is paired with a case.

import { sumOf } from "../puzzle/index.ts";
import { isSpacing } from "./formatting.ts";
import type { Key } from "./key.ts";
import { hashOf, sumOfValue } from "./line-value.ts";
import type { Candidate, Output, Place } from "./output.ts";
import { hasSameSideAndSum } from "./path.ts";

export interface OutputSurvey {
  /** With 12 boards for 10 cases, 2. */
  surplus: number;
  misshapen: number;
  /** Boards in other spellings than the answers' are passed over as debug lines. */
  hasDebugBoards: boolean;
  /** Boards that equal a case's input are debug lines. If not, each is a guess like any other: that nothing moves. */
  areEchoesFree: boolean;
  /** Whether the boards are the right answers, in any order. */
  isPermutation(): boolean;
}

/** If each case has a board and this many lines such as "i=2 | j=3", those lines are debug prints, and no answers. */
const FLOOD_FACTOR = 10;

/** It also tells the output which lines to ignore. None of its choices depends on which boards are right. */
export function surveyOutput(key: Key, output: Output, firstIndex: number, from: Place): OutputSurvey {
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
    // Without the echoes no board is to spare, or else every case is echoed.
    areEchoesFree: totalOf(kept, "echoes") >= Math.min(surplus, caseCount),
    isPermutation() {
      if (surplus !== 0 || misshapen > 0) return false;
      let checksum = totalOf(kept, "checksum") | 0;
      let tileSum = totalOf(kept, "tileSum");
      for (let index = firstIndex; index < key.count; index++) {
        const { value } = key.targetAt(index);
        checksum = (checksum - hashOf(value)) | 0;
        tileSum -= sumOfValue(value);
      }
      return checksum === 0 && tileSum === 0;
    },
  };
}

/** The formats of "2 0|0 0", of "2 0 | 0 0" and of "2 .|. .". */
const PLAIN = ["", "spaced", "marked"];
/** Labels past this many are not told apart, which bounds the memory. */
const MAX_SPELLINGS = 32;
/** What differs from case to case in one label: "Case 3 (LEFT):" becomes "Case():". */
const VARYING = /[\d\s|]+|LEFT|RIGHT|UP|DOWN/gi;
const DEBUG_LABEL = /debug|dbg|before/i;
const ANSWER_LABEL = /result|answer|output/i;
const PROMPT = /^(?:please|enter|type|give)\b|[?>]\s*$/i;

/** What a label says of its board. */
type LabelRole = "none" | "debug" | "answer" | "prompt" | "other";

interface BoardSpelling {
  /** One of PLAIN, or else the slips, such as brackets and commas. The label is no part of it. */
  format: string;
  role: LabelRole;
  /** The label, less what differs from case to case. */
  words: string;
}

/** The boards of one spelling. */
interface SpellingTally extends BoardSpelling {
  boards: number;
  /** Those that equal some case's input. */
  echoes: number;
  checksum: number;
  tileSum: number;
  /** Neighbours with one side and sum, such as "before" and "after", are a group. This many have this spelling. */
  groups: number;
  lastGroup: number;
}

const totalOf = (tallies: SpellingTally[], field: Exclude<keyof SpellingTally, keyof BoardSpelling>): number =>
  sumOf(tallies.map((tally) => tally[field]));

function roleOf(label: string): LabelRole {
  if (DEBUG_LABEL.test(label)) return "debug";
  if (ANSWER_LABEL.test(label)) return "answer";
  return PROMPT.test(label) ? "prompt" : "other";
}

function spellingOf({ slips, isCase, label = "" }: Candidate): BoardSpelling {
  if (isCase) return { format: "case", role: "other", words: "" };
  let format = "";
  let looseness = 0;
  for (const slip of slips) {
    if (slip === "blank-marks") looseness = 2;
    else if (isSpacing(slip)) looseness ||= 1;
    else if (slip !== "label" || !label) format += ` ${slip}`;
  }
  if (!label) return { format: format || PLAIN[looseness], role: "none", words: "" };
  return { format, role: roleOf(label), words: label.replace(VARYING, "") };
}

const isAlike = (a: BoardSpelling, b: BoardSpelling) =>
  a.format === b.format && (a.role === "none") === (b.role === "none");

/** Tells answers from debug boards by their spelling. It counts all spellings in one pass, since reading is slow. */
class Spellings {
  /** In the order in which they first appear. */
  readonly all: SpellingTally[] = [];
  /** The same tallies, so that a line is compared with only those of its own format. */
  private readonly byFormat = new Map<string, SpellingTally[]>();
  private groups = 0;
  private last: Candidate | undefined;

  add(line: Candidate, isEcho: boolean): void {
    if (!this.last || !hasSameSideAndSum(this.last.value, line.value)) this.groups++;
    const tally = this.tallyOf(line);
    tally.boards++;
    tally.echoes += Number(isEcho);
    tally.checksum = (tally.checksum + hashOf(line.value)) | 0;
    tally.tileSum += sumOfValue(line.value);
    if (tally.lastGroup < this.groups) tally.groups++;
    tally.lastGroup = this.groups;
    this.last = line;
  }

  tallyOf(line: Candidate): SpellingTally {
    const { format, role, words } = spellingOf(line);
    const ofFormat = this.byFormat.get(format) ?? [];
    const find = (words: string) => ofFormat.find((tally) => tally.role === role && tally.words === words);
    const hasRoom = this.all.length < MAX_SPELLINGS;
    const known = find(words) ?? (hasRoom ? undefined : find(""));
    if (known) return known;
    const counts = { boards: 0, echoes: 0, checksum: 0, tileSum: 0, groups: 0, lastGroup: 0 };
    const tally = { format, role, words: hasRoom ? words : "", ...counts };
    this.all.push(tally);
    this.byFormat.set(format, [...ofFormat, tally]);
    return tally;
  }

  /** The spellings of the answers, if there are debug boards in other spellings. */
  ofAnswers(caseCount: number): SpellingTally[] | undefined {
    const { all, last } = this;
    if (!last) return undefined;
    const boards = totalOf(all, "boards");
    const isEchoes = (choice: SpellingTally[]) => totalOf(choice, "echoes") > 0.9 * totalOf(choice, "boards");
    const isOneEach = (choice: SpellingTally[]) => totalOf(choice, "boards") === caseCount;
    const isNearlyEverywhere = (choice: SpellingTally[]) => totalOf(choice, "groups") >= Math.max(3, 0.8 * this.groups);
    // A program that was stopped after 50 of 200 cases still has a "before:" board and an answer for each of the 50.
    const isBesideOthers = (choice: SpellingTally[]) =>
      boards !== caseCount && [choice, all.filter((tally) => !choice.includes(tally))].every(isNearlyEverywhere);
    // The first answer may follow a prompt in words that we do not know, as in "Eingabe: 4 0|0 0".
    const withFirst = (choice: SpellingTally[]) => [...new Set(choice).add(all[0])];
    const among = (choices: SpellingTally[][]) =>
      choices.find(isOneEach) ??
      choices.map(withFirst).find((choice) => choice.length > 1 && isOneEach(choice)) ??
      choices.find(isBesideOthers);

    const plainWith = (roles: LabelRole[]) =>
      PLAIN.map((_, at) =>
        all.filter(({ format, role }) => roles.includes(role) && PLAIN.slice(0, at + 1).includes(format)),
      ).filter((choice) => !isEchoes(choice) || choice.includes(this.tallyOf(last)));

    // Of "transposed:", "merged:" and "done:", the one that first appears last is likeliest to be the answer.
    const others = all.filter((tally) => tally.role !== "debug" && !isEchoes([tally])).reverse();
    const named = others.filter(({ role }) => role === "answer");
    // The words of the answers' label may differ from case to case, as "moved:" and "no change:" do.
    const aloneOrAlike = (tallies: SpellingTally[]) =>
      tallies.flatMap((one) => [[one], tallies.filter((other) => isAlike(one, other))]);

    const answers =
      among(plainWith(["none"])) ??
      among(aloneOrAlike(named)) ??
      among(plainWith(["none", "prompt"])) ??
      among(aloneOrAlike(others));
    return answers && answers.length < all.length ? answers : undefined;
  }
}
