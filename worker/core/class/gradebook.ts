// A student's final result, with the teacher's override and what a person should look at; and its columns and feedback.
import { someOf } from "../grade/index.ts";
import { groupBy, listOf, RULE_IDS, type RuleId, reveal } from "../puzzle/index.ts";
import { failedSecondCheck, makeText, pointsFor, type Report, tallyInWords } from "../report/index.ts";
import { flagsRow } from "../report/messages/index.ts";
import { type Override, type Overrides, rounded } from "./overrides.ts";
import type { Person, Roster } from "./roster.ts";
import type { RunSettings } from "./run-folder.ts";
import type { SheetCell } from "./sheet.ts";
import type { Student } from "./students.ts";
import { mainEntryOf } from "./work.ts";

export const NOT_GRADED = "not-graded";

/** More than a flag names, so that a whole class of one starter file costs no time. */
const MAX_TWINS = 10;

/** A student's report, or the reason why there is none. */
export interface StudentResult {
  student: Student;
  language?: string;
  report?: Report;
  reason?: string;
  /** Of the work, to tell whether it has changed. */
  digest: string;
  /** The best score of another version of the work. */
  earlierScore?: number;
  /** The same for two students who handed in the same code. */
  codeDigest?: string;
  flags: string[];
}

export interface GradebookRow extends StudentResult {
  /** For people: the roster's name, if there is one. */
  name: string;
  verdict: string;
  /** The override's, if there is one. */
  score?: number;
  override?: Override;
  /** The teacher's score for an earlier version of the work. */
  setAside?: Override;
  isLate: boolean;
}

function flagsOn(report: Report): string[] {
  return [
    failedSecondCheck(report)
      ? `passed the suite, but failed the second check: ${tallyInWords(report.secondCheck)}`
      : [],
    report.cause ? `not a mistake of logic: ${report.cause.message}` : [],
    report.notes.filter(flagsRow).map(({ message }) => message),
  ].flat();
}

function nameFor({ siteNames, id, namesakes, entry, name }: Student, person?: Person): string {
  const known = person?.name || siteNames[0]?.person;
  if (known) return `${known} (${id})`;
  return namesakes.length > 0 ? entry : name;
}

/** Canvas gives the members of a group one file, which is no copy. */
const isPartner = ({ siteNames }: Student, other: Student) =>
  siteNames.some(({ fileId }) => fileId && other.siteNames.some((name) => name.fileId === fileId));

interface RowContext {
  version: number;
  overrides: Overrides;
  roster?: Roster;
}

export function makeRows(results: StudentResult[], { version, overrides, roster }: RowContext): GradebookRow[] {
  const byCode = groupBy(results, ({ codeDigest }) => codeDigest);
  const listed = new Map(roster?.people.map((person) => [person.id, person]));
  return results.map((result) => {
    const { student, report, reason, codeDigest, earlierScore } = result;
    const { override, setAside } = overrides.forResult(result);
    const otherId = student.siteNames.find((name) => name.otherId)?.otherId;
    const person = listed.get(student.id ?? "");
    const twins = codeDigest
      ? (byCode.get(codeDigest) ?? [])
          .slice(0, MAX_TWINS)
          .filter((other) => other !== result && !isPartner(student, other.student))
      : [];
    const sinceVersion2 = [
      report ? flagsOn(report) : `not graded: ${reason}`,
      result.flags,
      twins.length > 0 ? `identical to ${someOf(twins.map((twin) => mainEntryOf(twin.student)))}` : [],
      roster && !person ? "not in the roster" : [],
      otherId ? `the name is unclear: it was read as user ${student.id}, and could be user ${otherId}` : [],
    ];
    const flags = [
      student.namesakes.length > 0 ? `duplicate name: see also ${listOf(student.namesakes)}` : [],
      // The rows of version 1 stay as they were.
      version > 1 ? sinceVersion2.flat() : [],
      earlierScore !== undefined && earlierScore > (report?.score ?? -1)
        ? `handed in again: an earlier version scored ${earlierScore}`
        : [],
      setAside
        ? `the work has changed, so your override of ${rounded(setAside.score)} is set aside: ${setAside.reason}`
        : [],
      override ? `overridden${report ? ` from ${report.score}` : ""}: ${override.reason}` : [],
    ];
    return {
      ...result,
      name: nameFor(student, person),
      verdict: report?.verdict ?? NOT_GRADED,
      score: override?.score ?? report?.score,
      override,
      setAside,
      isLate: Boolean(person?.isLate) || student.siteNames.some(({ isLate }) => isLate),
      flags: flags.flat().map(reveal),
    };
  });
}

type Columns = Record<string, (row: GradebookRow, points: number) => SheetCell>;

/** Whole, so that no spreadsheet reads it as a date, and rounded down, so that 100 means all. */
const percent = (tally?: { passed: number; total: number }) => tally && Math.floor((100 * tally.passed) / tally.total);

const FIRST_COLUMNS: Columns = {
  student: ({ student }) => student.name,
  verdict: ({ verdict }) => verdict,
  score: ({ score }) => score && rounded(score),
  mistakes: ({ report }) => report?.mistakes.map(({ id }) => id).join(" "),
  points: ({ score }, points) => (score === undefined ? undefined : pointsFor(score, points)),
  passed: ({ report }) => report?.passed,
  total: ({ report }) => report?.total,
  language: ({ language }) => language,
  entry: ({ student }) => student.entry,
  reason: ({ reason }) => reason,
  flag: ({ flags }) => flags.map((flag) => flag.replace(/\.$/, "")).join("; "),
};

const ruleColumn = (id: RuleId) => (row: GradebookRow) => percent(row.report?.rules.find((rule) => rule.id === id));

/** Scripts may count the columns, so a new one goes last. */
const COLUMNS: Columns = {
  ...FIRST_COLUMNS,
  id: ({ student }) => student.id,
  late: ({ isLate }) => (isLate ? "yes" : ""),
  ...Object.fromEntries(RULE_IDS.map((id) => [id, ruleColumn(id)])),
  "second-check": ({ report }) => percent(report?.secondCheck),
  cause: ({ report }) => report?.cause?.code,
};

/** With its header. */
export function gradebookCells(
  rows: GradebookRow[],
  { version, points }: Pick<RunSettings, "version" | "points">,
): SheetCell[][] {
  const columns = version === 1 ? FIRST_COLUMNS : COLUMNS;
  return [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row, points)))];
}

export function makeFeedback({ student, report, reason = "", score, override }: GradebookRow, points: number): string {
  const earned = score === undefined ? "" : `: ${pointsFor(score, points)} of ${points} points`;
  const paragraphs = [
    `Feedback on ${reveal(mainEntryOf(student))}${earned}\n`,
    override &&
      `Your teacher set the score to ${rounded(override.score)} of 100: ${reveal(override.reason)}\nThe grader's own report follows.\n`,
    report ? makeText(report) : `Not graded: ${reason}.\n`,
  ];
  return paragraphs.filter(Boolean).join("\n");
}

/** The lines of a feedback file that give the points and the teacher's score, wherever an edit has put them. */
export const headingOf = (feedback: string) => feedback.match(/^(Feedback on|Your teacher set) .*/gm)?.join("\n");
