import { RULE_IDS, type RuleId, reveal } from "../../worker/core/puzzle/index.ts";
import { makeText, pointsFor } from "../../worker/core/report/index.ts";
import type { Cell } from "./csv.ts";
import type { Row } from "./rows.ts";
import type { Settings } from "./run-folder.ts";
import { mainEntryOf } from "./uploads.ts";

type Columns = Record<string, (row: Row, points: number) => Cell>;

/** Whole, so that no spreadsheet reads it as a date, and rounded down, so that 100 means all. */
const percent = (tally?: { passed: number; total: number }) => tally && Math.floor((100 * tally.passed) / tally.total);

const FIRST_COLUMNS: Columns = {
  student: ({ student }) => student.name,
  verdict: ({ verdict }) => verdict,
  score: ({ score }) => score,
  mistakes: ({ report }) => report?.mistakes.map(({ id }) => id).join(" "),
  points: ({ score }, points) => (score === undefined ? undefined : pointsFor(score, points)),
  passed: ({ report }) => report?.passed,
  total: ({ report }) => report?.total,
  language: ({ language }) => language,
  entry: ({ student }) => student.entry,
  reason: ({ reason }) => reason,
  flag: ({ flags }) => flags.map((flag) => flag.replace(/\.$/, "")).join("; "),
};

const ruleColumn = (id: RuleId) => (row: Row) => percent(row.report?.rules.find((rule) => rule.id === id));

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
export function gradebookCells(rows: Row[], { version, points }: Pick<Settings, "version" | "points">): Cell[][] {
  const columns = version === 1 ? FIRST_COLUMNS : COLUMNS;
  return [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row, points)))];
}

export function makeFeedback({ student, report, reason = "", score, override }: Row, points: number): string {
  const earned = score === undefined ? "" : `: ${pointsFor(score, points)} of ${points} points`;
  const paragraphs = [
    `Feedback on ${reveal(mainEntryOf(student))}${earned}\n`,
    override &&
      `Your teacher set the score to ${override.score} of 100: ${reveal(override.reason)}\nThe grader's own report follows.\n`,
    report ? makeText(report) : `Not graded: ${reason}.\n`,
  ];
  return paragraphs.filter(Boolean).join("\n");
}
