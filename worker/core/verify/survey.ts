// A look at the rest of the output as a whole, before any of it is paired with a case.

import { sumOf } from "../puzzle/index.ts";
import { isSpacing } from "./formatting.ts";
import type { Key } from "./key.ts";
import { hashOf, sumOfValue } from "./line-value.ts";
import type { Candidate, Output, Place } from "./output.ts";
import { hasSameSideAndSum } from "./path.ts";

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

// Tells answers from debug boards by their spelling. No choice here depends on which boards are right.

/** The challenge's spelling, then the same with looser spacing, and then with marks for blanks. */
const PLAIN = ["", "spaced", "marked"];
/** Labels past this many are not told apart, which bounds the memory. */
const MAX_SPELLINGS = 32;
/** What differs from case to case in one label. */
const VARYING = /[\d\s|]+|LEFT|RIGHT|UP|DOWN/gi;
const DEBUG_LABEL = /debug|dbg|before/i;
const ANSWER_LABEL = /result|answer|output/i;
const PROMPT = /^(?:please|enter|type|give)\b|[?>]\s*$/i;

/** What a label says of its board. */
type Role = "none" | "debug" | "answer" | "prompt" | "other";

interface Spelling {
  /** One of PLAIN, or else the slips, such as brackets and commas. The label is no part of it. */
  format: string;
  role: Role;
  /** The label, less what differs from case to case. */
  words: string;
}

/** The boards of one spelling. */
interface Tally extends Spelling {
  boards: number;
  /** Those that equal some case's input. */
  echoes: number;
  checksum: number;
  tileSum: number;
  /** Neighbours with the same side and sum are about one case. This counts such groups that have this spelling. */
  groups: number;
  lastGroup: number;
}

const totalOf = (tallies: Tally[], field: Exclude<keyof Tally, keyof Spelling>): number =>
  sumOf(tallies.map((tally) => tally[field]));

function roleOf(label: string): Role {
  if (DEBUG_LABEL.test(label)) return "debug";
  if (ANSWER_LABEL.test(label)) return "answer";
  return PROMPT.test(label) ? "prompt" : "other";
}

function spellingOf({ slips, isCase, label = "" }: Candidate): Spelling {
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

const isAlike = (a: Spelling, b: Spelling) => a.format === b.format && (a.role === "none") === (b.role === "none");

/** Counts an output's boards in every spelling at once, since reading an oddly spelt line is slow. */
class Spellings {
  /** In the order in which they first appear. */
  readonly all: Tally[] = [];
  /** The same tallies, so that a line is compared with only those of its own format. */
  private readonly byFormat = new Map<string, Tally[]>();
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

  tallyOf(line: Candidate): Tally {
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
  ofAnswers(caseCount: number): Tally[] | undefined {
    const { all, last } = this;
    if (!last) return undefined;
    const boards = totalOf(all, "boards");
    const isEchoes = (choice: Tally[]) => totalOf(choice, "echoes") > 0.9 * totalOf(choice, "boards");
    const isOneEach = (choice: Tally[]) => totalOf(choice, "boards") === caseCount;
    const isNearlyEverywhere = (choice: Tally[]) => totalOf(choice, "groups") >= Math.max(3, 0.8 * this.groups);
    // This covers a program that also lost some answers, or was stopped.
    const isBesideOthers = (choice: Tally[]) =>
      boards !== caseCount && [choice, all.filter((tally) => !choice.includes(tally))].every(isNearlyEverywhere);
    // The first board may bear a prompt in words that we do not know.
    const withFirst = (choice: Tally[]) => [...new Set(choice).add(all[0])];
    const among = (choices: Tally[][]) =>
      choices.find(isOneEach) ??
      choices.map(withFirst).find((choice) => choice.length > 1 && isOneEach(choice)) ??
      choices.find(isBesideOthers);

    const plainWith = (roles: Role[]) =>
      PLAIN.map((_, at) =>
        all.filter(({ format, role }) => roles.includes(role) && PLAIN.slice(0, at + 1).includes(format)),
      ).filter((choice) => !isEchoes(choice) || choice.includes(this.tallyOf(last)));

    // Debug boards show the work, so of the other spellings the answers are likely to have the last.
    const others = all.filter((tally) => tally.role !== "debug" && !isEchoes([tally])).reverse();
    const named = others.filter(({ role }) => role === "answer");
    // The words of the answers' label may differ from case to case, as "moved:" and "no change:" do.
    const aloneOrAlike = (tallies: Tally[]) =>
      tallies.flatMap((one) => [[one], tallies.filter((other) => isAlike(one, other))]);

    const answers =
      among(plainWith(["none"])) ??
      among(aloneOrAlike(named)) ??
      among(plainWith(["none", "prompt"])) ??
      among(aloneOrAlike(others));
    return answers && answers.length < all.length ? answers : undefined;
  }
}
