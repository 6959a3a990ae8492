// Tells answers from debug boards by their spelling. No choice here depends on which boards are right.
import { sumOf } from "../puzzle/index.ts";
import { isSpacing } from "./formatting.ts";
import { hashOf, sumOfValue } from "./line-value.ts";
import type { Candidate } from "./output.ts";
import { hasSameSideAndSum } from "./path.ts";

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

export const totalOf = (tallies: Tally[], field: Exclude<keyof Tally, keyof Spelling>): number =>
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
export class Spellings {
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
