// A class at a glance, as plain data. summary.html and the page only lay it out.
import { count, groupBy, range, sumOf } from "../puzzle/index.ts";
import { failedSecondCheck, suiteInWords } from "../report/index.ts";
import { VERDICTS } from "../report/messages/index.ts";
import { type GradebookRow, NOT_GRADED } from "./gradebook.ts";
import { mistakesIn, rounded } from "./overrides.ts";
import type { RunSettings } from "./run-folder.ts";

export interface Bar {
  label: string;
  rows: GradebookRow[];
  /** The id of the mistake that these rows share. */
  mistake?: string;
}

export interface ClassSummary {
  /** Two clauses, "7 of 8 submissions graded" and "on your own cases", and then whole sentences. */
  overview: { tally: string; basis: string; findings: string };
  flagged: GradebookRow[];
  charts: { title: string; bars: Bar[] }[];
  rows: GradebookRow[];
}

/** A bar for each label that some row has, the longest first. */
function barsOf(rows: GradebookRow[], labelsOf: (row: GradebookRow) => Omit<Bar, "rows">[]): Bar[] {
  const pairs = rows.flatMap((row) => labelsOf(row).map((bar) => ({ bar, row })));
  return [...groupBy(pairs, ({ bar }) => bar.label).values()]
    .map((own) => ({ ...own[0].bar, rows: own.map(({ row }) => row) }))
    .sort((one, other) => other.rows.length - one.rows.length);
}

export const groupByVerdict = (rows: GradebookRow[]): Bar[] =>
  [...VERDICTS.toReversed(), NOT_GRADED]
    .map((label) => ({ label, rows: rows.filter(({ verdict }) => verdict === label) }))
    .filter((bar) => bar.rows.length > 0);

const groupByScore = (rows: GradebookRow[]): Bar[] =>
  range(11)
    .reverse()
    .map((ten) => ({
      label: ten === 10 ? "100" : `${10 * ten} to ${10 * ten + 9}`,
      rows: rows.filter(({ score }) => score !== undefined && Math.floor(score / 10) === ten),
    }));

function overviewOf(rows: GradebookRow[], { suite, grading }: RunSettings): ClassSummary["overview"] {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const median = (scores[Math.floor((scores.length - 1) / 2)] + scores[Math.floor(scores.length / 2)]) / 2;
  const failedLater = rows.filter(({ report }) => report && failedSecondCheck(report)).length;
  const cases = suite ? `suite ${suiteInWords(suite)}` : "your own cases";
  const findings = [
    scores.length > 0 &&
      `The median score is ${rounded(median)}, and the mean ${(sumOf(scores) / scores.length).toFixed(1)}.`,
    failedLater > 0 && `${count(failedLater, "program")} passed the suite, but failed the second check.`,
  ];
  return {
    tally: `${scores.length} of ${count(rows.length, "submission")} graded`,
    basis: grading.game ? `by playing, with seed ${suite?.seed}` : `on ${cases}`,
    findings: findings.filter(Boolean).join(" "),
  };
}

export const remarksOn = ({ isLate, report, reason }: GradebookRow): string[] => [
  ...(isLate ? ["late"] : []),
  ...mistakesIn(report).map(({ title }) => title),
  ...(reason ? [reason] : []),
];

export function summaryOf(rows: GradebookRow[], settings: RunSettings): ClassSummary {
  const mistakes = barsOf(rows, ({ report }) =>
    mistakesIn(report).map(({ id, title }) => ({ label: `${title} (${id})`, mistake: id })),
  );
  const causes = barsOf(rows, ({ report }) => (report?.cause ? [{ label: report.cause.code }] : []));
  return {
    overview: overviewOf(rows, settings),
    flagged: rows.filter(({ flags }) => flags.length > 0),
    charts: [
      { title: "Scores", bars: groupByScore(rows) },
      { title: "Mistakes", bars: mistakes },
      { title: "Faults that are not logic", bars: causes },
      { title: "Verdicts", bars: groupByVerdict(rows) },
    ],
    rows,
  };
}
