// One HTML file, with no script and nothing to fetch. Every name in it passes through `text`.
import { count, escapeMarkup, groupBy, range, reveal, sumOf } from "../puzzle/index.ts";
import { failedSecondCheck, suiteInWords } from "../report/index.ts";
import { VERDICTS } from "../report/messages/index.ts";
import { type GradebookRow, NOT_GRADED } from "./gradebook.ts";
import type { RunSettings } from "./run-folder.ts";

/** A longer list opens with a click. */
const SHOWN_NAMES = 12;

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; background: light-dark(#faf8ef, #1b1917); color: light-dark(#3a332c, #eee6da) }
h2 { margin: 2rem 0 0.5rem; font-size: 1.1rem }
a { color: light-dark(#7a5a36, #e9c766) }
table { width: 100%; border-collapse: collapse; text-align: left; font-variant-numeric: tabular-nums }
th, td { padding: 3px 16px 3px 0; vertical-align: top; border-bottom: 1px solid light-dark(#e2dacb, #403a35); }
tbody th, td:last-child { overflow-wrap: anywhere }
td:not(:last-child) { white-space: nowrap }
tbody th { min-width: 8em; font-weight: 400 }
.chart th { width: 30% }
.chart td:nth-child(2) { width: 3em; text-align: right }
.chart p, details { margin: 0.2em 0; font-size: 0.9em }
summary { cursor: pointer }
ul { margin: 0; padding: 0; list-style: none }
.bar { height: 1.1em; margin-top: 0.2em; border-radius: 3px; background: #f2b179; print-color-adjust: exact }`;

const text = (value: string | number = "") => escapeMarkup(reveal(String(value)));

type Bar = [label: string, rows: GradebookRow[]];

function linkTo({ student }: GradebookRow): string {
  const person = student.siteNames[0]?.person;
  const name = person ? `${person} (${student.id})` : student.namesakes.length > 0 ? student.entry : student.name;
  return `<a href="feedback/${escapeMarkup(encodeURIComponent(student.feedbackFile))}">${text(name)}</a>`;
}

function namesOf(rows: GradebookRow[]): string {
  const links = rows.map(linkTo).join(", ");
  if (rows.length > SHOWN_NAMES)
    return `<details><summary>${count(rows.length, "student")}</summary>${links}</details>`;
  return links && `<p>${links}</p>`;
}

const section = (title: string, body: string) => `<h2>${title}</h2>\n${body || "<p>None.</p>"}`;

function chart(bars: Bar[]): string {
  const most = Math.max(1, ...bars.map(([, rows]) => rows.length));
  const lines = bars.map(([label, rows]) => {
    const bar = `<div class="bar" style="width: ${Math.round((100 * rows.length) / most)}%"></div>`;
    return `<tr><th scope="row">${text(label)}</th><td>${rows.length}</td><td>${bar}${namesOf(rows)}</td></tr>`;
  });
  return bars.length > 0 ? `<table class="chart">\n${lines.join("\n")}\n</table>` : "";
}

function table(rows: GradebookRow[], title: string, remarksOn: (row: GradebookRow) => (string | undefined)[]): string {
  const lines = rows.map((row) => {
    const remarks = remarksOn(row).flatMap((remark) => (remark ? `<li>${text(remark)}</li>` : []));
    const cells = [text(row.verdict), text(row.score), `<ul>${remarks.join("")}</ul>`];
    return `<tr><th scope="row">${linkTo(row)}</th>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
  });
  const head = `<thead><tr><th>Student</th><th>Verdict</th><th>Score</th><th>${title}</th></tr></thead>`;
  return rows.length > 0 ? `<table>\n${head}\n<tbody>\n${lines.join("\n")}\n</tbody>\n</table>` : "";
}

/** A bar for each label that some row has, the longest first. */
function barsOf(rows: GradebookRow[], labelsOf: (row: GradebookRow) => string[]): Bar[] {
  const pairs = rows.flatMap((row) => labelsOf(row).map((label) => ({ label, row })));
  const bars = [...groupBy(pairs, ({ label }) => label)].map(([label, own]): Bar => [label, own.map(({ row }) => row)]);
  return bars.sort((one, other) => other[1].length - one[1].length);
}

export const groupByVerdict = (rows: GradebookRow[]): Bar[] =>
  [...VERDICTS.toReversed(), NOT_GRADED]
    .map((verdict): Bar => [verdict, rows.filter((row) => row.verdict === verdict)])
    .filter(([, own]) => own.length > 0);

const groupByScore = (rows: GradebookRow[]): Bar[] =>
  range(11)
    .reverse()
    .map((ten) => [
      ten === 10 ? "100" : `${10 * ten} to ${10 * ten + 9}`,
      rows.filter(({ score }) => score !== undefined && Math.floor(score / 10) === ten),
    ]);

const mistakesOf = ({ report }: GradebookRow) => (report?.mistakes ?? []).filter(({ toldWith }) => !toldWith);

function overview(rows: GradebookRow[], { suite }: RunSettings): string {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const median = (scores[Math.floor((scores.length - 1) / 2)] + scores[Math.floor(scores.length / 2)]) / 2;
  const failedLater = rows.filter(({ report }) => report && failedSecondCheck(report)).length;
  const cases = suite ? `suite ${suiteInWords(suite)}` : "your own cases";
  const sentences = [
    `${scores.length} of ${count(rows.length, "submission")} graded, on ${cases}.`,
    scores.length > 0 && `The median score is ${median}, and the mean ${(sumOf(scores) / scores.length).toFixed(1)}.`,
    failedLater > 0 && `${count(failedLater, "program")} passed the suite, but failed the second check.`,
  ];
  return text(sentences.filter(Boolean).join(" "));
}

export function makeSummary(rows: GradebookRow[], settings: RunSettings): string {
  const flagged = rows.filter(({ flags }) => flags.length > 0);
  const mistakes = barsOf(rows, (row) => mistakesOf(row).map(({ id, title }) => `${title} (${id})`));
  const causes = barsOf(rows, ({ report }) => (report?.cause ? [report.cause.code] : []));
  const remarksOn = (row: GradebookRow) => [
    row.isLate ? "late" : "",
    ...mistakesOf(row).map(({ id }) => id),
    row.reason,
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>slide2048: class summary</title>
<style>${STYLE}</style>
<main>
<h1>Class summary</h1>
<p>${overview(rows, settings)}</p>
${section(
  "Flagged",
  table(flagged, "Why", ({ flags }) => flags),
)}
${section("Scores", chart(groupByScore(rows)))}
${section("Mistakes", chart(mistakes))}
${section("Faults that are not logic", chart(causes))}
${section("Verdicts", chart(groupByVerdict(rows)))}
${section("Students", table(rows, "Remarks", remarksOn))}
</main>
</html>
`;
}
