// One HTML file, with no script and nothing to fetch. Every name in it passes through `text`.

import { MISTAKES } from "../../worker/core/judge/diagnose/mistakes.ts";
import { VERDICTS } from "../../worker/core/judge/report.ts";
import { range, sumOf } from "../../worker/core/puzzle/board.ts";
import { count, reveal } from "../../worker/core/puzzle/text.ts";
import { escapeMarkup } from "../../worker/core/reports/markup.ts";
import { suiteInWords } from "../../worker/core/reports/words.ts";
import { flagOf, NOT_GRADED, type Outcome, verdictOf } from "./gradebook.ts";
import type { Settings } from "./run-folder.ts";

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
.chart th { width: 40% }
.chart td:nth-child(2) { width: 3em; text-align: right }
.bar { height: 1.1em; margin-top: 0.2em; border-radius: 3px; background: #f2b179; print-color-adjust: exact }`;

const text = (value: string | number = "") => escapeMarkup(reveal(String(value)));

type Tally = [label: string, students: number];

function chart(title: string, tallies: Tally[]): string {
  const most = Math.max(1, ...tallies.map(([, students]) => students));
  const rows = tallies.map(
    ([label, students]) =>
      `<tr><th scope="row">${text(label)}</th><td>${students}</td><td><div class="bar" style="width: ${Math.round((100 * students) / most)}%"></div></td></tr>`,
  );
  return `<h2>${title}</h2>\n${rows.length > 0 ? `<table class="chart">\n${rows.join("\n")}\n</table>` : "<p>None was named.</p>"}`;
}

function rowOf(outcome: Outcome): string {
  const { student, report, reason } = outcome;
  const remarks = [...(report?.mistakes.map(({ id }) => id) ?? []), reason, flagOf(outcome)].filter(Boolean);
  const link = `<a href="feedback/${escapeMarkup(encodeURIComponent(student.feedbackFile))}">${text(student.name)}</a>`;
  const cells = [verdictOf(outcome), report?.score, remarks.join("; ")].map((cell) => `<td>${text(cell)}</td>`);
  return `<tr><th scope="row">${link}</th>${cells.join("")}</tr>`;
}

export const tallyVerdicts = (outcomes: Outcome[]): Tally[] =>
  [...VERDICTS.toReversed(), NOT_GRADED]
    .map((verdict): Tally => [verdict, outcomes.filter((outcome) => verdictOf(outcome) === verdict).length])
    .filter(([, students]) => students > 0);

export function makeSummary(outcomes: Outcome[], { suite }: Settings): string {
  const reports = outcomes.flatMap(({ report }) => report ?? []);
  const scores = reports.map(({ score = 0 }) => score).sort((a, b) => a - b);
  const median = (scores[Math.floor((scores.length - 1) / 2)] + scores[Math.floor(scores.length / 2)]) / 2;
  const middle =
    scores.length > 0
      ? ` The median score is ${median}, and the mean ${(sumOf(scores) / scores.length).toFixed(1)}.`
      : "";
  const cases = suite ? `suite ${suiteInWords(suite)}` : "your own cases";
  const spread = range(11).map(
    (ten): Tally => [
      ten === 10 ? "100" : `${10 * ten} to ${10 * ten + 9}`,
      scores.filter((score) => Math.floor(score / 10) === ten).length,
    ],
  );
  const mistakes = MISTAKES.map(
    ({ id, title }): Tally => [
      `${title} (${id})`,
      reports.filter((report) => report.mistakes.some((mistake) => mistake.id === id)).length,
    ],
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>slide2048: class summary</title>
<style>${STYLE}</style>
<main>
<h1>Class summary</h1>
<p>${reports.length} of ${count(outcomes.length, "submission")} graded, on ${text(cases)}.${middle}</p>
${chart("Scores", spread.reverse())}
${chart(
  "Mistakes",
  mistakes.filter(([, students]) => students > 0).sort((a, b) => b[1] - a[1]),
)}
${chart("Verdicts", tallyVerdicts(outcomes))}
<h2>Students</h2>
<table>
<thead><tr><th>Student</th><th>Verdict</th><th>Score</th><th>Remarks</th></tr></thead>
<tbody>
${outcomes.map(rowOf).join("\n")}
</tbody>
</table>
</main>
</html>
`;
}
