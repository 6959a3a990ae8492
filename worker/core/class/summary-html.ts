// summary.html: one file, with no script and nothing to fetch. Every name in it passes through `text`.
import { count, escapeMarkup, reveal } from "../puzzle/index.ts";
import type { GradebookRow } from "./gradebook.ts";
import { rounded } from "./overrides.ts";
import { type Bar, type ClassSummary, remarksOn } from "./summary.ts";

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

const linkTo = ({ student, name }: GradebookRow) =>
  `<a href="feedback/${escapeMarkup(encodeURIComponent(student.feedbackFile))}">${text(name)}</a>`;

function namesOf(rows: GradebookRow[]): string {
  const links = rows.map(linkTo).join(", ");
  if (rows.length > SHOWN_NAMES)
    return `<details><summary>${count(rows.length, "student")}</summary>${links}</details>`;
  return links && `<p>${links}</p>`;
}

const section = (title: string, body: string) => `<h2>${title}</h2>\n${body || "<p>None.</p>"}`;

function chart(bars: Bar[]): string {
  const most = Math.max(1, ...bars.map(({ rows }) => rows.length));
  const lines = bars.map(({ label, rows }) => {
    const bar = `<div class="bar" style="width: ${Math.round((100 * rows.length) / most)}%"></div>`;
    return `<tr><th scope="row">${text(label)}</th><td>${rows.length}</td><td>${bar}${namesOf(rows)}</td></tr>`;
  });
  return bars.length > 0 ? `<table class="chart">\n${lines.join("\n")}\n</table>` : "";
}

function table(rows: GradebookRow[], title: string, remarksOf: (row: GradebookRow) => string[]): string {
  const lines = rows.map((row) => {
    const remarks = remarksOf(row).map((remark) => `<li>${text(remark)}</li>`);
    const cells = [text(row.verdict), text(row.score && rounded(row.score)), `<ul>${remarks.join("")}</ul>`];
    return `<tr><th scope="row">${linkTo(row)}</th>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
  });
  const head = `<thead><tr><th>Student</th><th>Verdict</th><th>Score</th><th>${title}</th></tr></thead>`;
  return rows.length > 0 ? `<table>\n${head}\n<tbody>\n${lines.join("\n")}\n</tbody>\n</table>` : "";
}

export function makeSummary({ overview, flagged, charts, rows }: ClassSummary): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>slide2048: class summary</title>
<style>${STYLE}</style>
<main>
<h1>Class summary</h1>
<p>${text(`${overview.tally}, ${overview.basis}. ${overview.findings}`.trim())}</p>
${section(
  "Flagged",
  table(flagged, "Why", ({ flags }) => flags),
)}
${charts.map(({ title, bars }) => section(title, chart(bars))).join("\n")}
${section("Students", table(rows, "Remarks", remarksOn))}
</main>
</html>
`;
}
