// A class at a glance. summary.html and the page /class draw this one layout, each with its own kind of node.
import { FULL_SCORE } from "../grade/index.ts";
import { count, escapeMarkup, groupBy, range, reveal, sumOf } from "../puzzle/index.ts";
import { failedSecondCheck, pointsFor, suiteInWords, VERDICT_WORDS } from "../report/index.ts";
import { VERDICTS } from "../report/messages/index.ts";
import { type GradebookRow, NOT_GRADED } from "./gradebook.ts";
import { mistakesIn, rounded } from "./overrides.ts";
import type { RunSettings } from "./run-folder.ts";

/** A longer list opens with a click. */
const SHOWN_NAMES = 8;

interface Bar {
  label: string;
  rows: GradebookRow[];
  /** The id of the mistake that these rows share. */
  mistake?: string;
}

/** A bar for each label that some row has, the longest first. */
function barsOf(rows: GradebookRow[], labelsOf: (row: GradebookRow) => Omit<Bar, "rows">[]): Bar[] {
  const pairs = rows.flatMap((row) => labelsOf(row).map((bar) => ({ bar, row })));
  return [...groupBy(pairs, ({ bar }) => bar.label).values()]
    .map((own) => ({ ...own[0].bar, rows: own.map(({ row }) => row) }))
    .sort((one, other) => other.rows.length - one.rows.length);
}

const groupByMistake = (rows: GradebookRow[]): Bar[] =>
  barsOf(rows, ({ report }) => mistakesIn(report).map(({ id, title }) => ({ label: `${title} (${id})`, mistake: id })));

const groupByCause = (rows: GradebookRow[]): Bar[] =>
  barsOf(rows, ({ report }) => (report?.cause ? [{ label: report.cause.code }] : []));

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
    }))
    .filter((bar) => bar.rows.length > 0);

/** "7 of 8 submissions graded, on your own cases. The median score is…" */
export function overviewOf(rows: GradebookRow[], { suite, grading }: RunSettings): string {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const median = (scores[Math.floor((scores.length - 1) / 2)] + scores[Math.floor(scores.length / 2)]) / 2;
  const failedLater = rows.filter(({ report }) => report && failedSecondCheck(report)).length;
  const cases = suite ? `suite ${suiteInWords(suite)}` : "your own cases";
  const basis = grading.game ? `by playing, with seed ${suite?.seed}` : `on ${cases}`;
  const sentences = [
    `${scores.length} of ${count(rows.length, "submission")} graded, ${basis}.`,
    scores.length > 0 &&
      `The median score is ${rounded(median)}, and the mean ${(sumOf(scores) / scores.length).toFixed(1)}.`,
    failedLater > 0 && `${count(failedLater, "program")} passed the suite, but failed the second check.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

const remarksOn = ({ isLate, report, reason }: GradebookRow): string[] => [
  ...(isLate ? ["late"] : []),
  ...mistakesIn(report).map(({ title }) => title),
  ...(reason ? [reason] : []),
];

/** The verdict already says "Not graded". */
const flagsOn = ({ flags, reason }: GradebookRow): string[] =>
  flags.map((flag) => (reason && flag.endsWith(reason) ? reason : flag));

/** A string is always text, and never markup. */
type Drawn<Node> = Node | string | number | false | undefined | Drawn<Node>[];

export interface SummaryPen<Node> {
  /** As Preact's `h`. */
  element(tag: string, attributes: Record<string, string>, ...contents: Drawn<Node>[]): Node;
  /** The student's name, as a way to their feedback. */
  nameOf(row: GradebookRow): Node;
  /** Stands below the bar of a mistake. */
  toolFor?(bar: Bar): Node;
}

export function drawSummary<Node>(rows: GradebookRow[], points: number, pen: SummaryPen<Node>): Node {
  const { element, nameOf, toolFor } = pen;
  const scales = [...new Set([FULL_SCORE, points])];

  const section = (title: string, kind: string, lines: Node[], head?: Node) =>
    element(
      "section",
      { class: "card" },
      element("h2", {}, title),
      lines.length > 0
        ? element("table", { class: kind }, head, element("tbody", {}, lines))
        : element("p", { class: "soft" }, "None."),
    );

  function list(title: string, some: GradebookRow[], remarksOf: (row: GradebookRow) => string[]): Node {
    const titles = ["Student", "Verdict", "Score", ...scales.slice(1).map((most) => `Of ${most}`)];
    const head = titles.map((text) => element("th", { scope: "col" }, text));
    const lines = some.map((row) => {
      const { student, report, score } = row;
      const verdict = report
        ? element("span", { class: report.verdict === "accepted" ? "good" : "bad" }, VERDICT_WORDS[report.verdict])
        : element("span", { class: "warn" }, "Not graded");
      const remarks = remarksOf(row).map((remark) => element("p", { class: "soft" }, remark));
      return element(
        "tr",
        { key: student.entry },
        element("th", { scope: "row" }, nameOf(row)),
        element("td", {}, verdict, remarks),
        scales.map((most) => element("td", {}, score === undefined ? "–" : pointsFor(score, most))),
      );
    });
    return section(title, "rows", lines, element("thead", {}, element("tr", {}, head)));
  }

  function namesOf(some: GradebookRow[]): Node {
    const names = element("div", { class: "names" }, some.map(nameOf));
    if (some.length <= SHOWN_NAMES) return names;
    return element("details", {}, element("summary", {}, count(some.length, "student")), names);
  }

  function chart(title: string, bars: Bar[]): Node {
    const most = Math.max(...bars.map((bar) => bar.rows.length));
    const lines = bars.map((bar) => {
      const length = element("div", { class: "length", style: `width: ${(100 * bar.rows.length) / most}%` });
      return element(
        "tr",
        { key: bar.label },
        element("th", { scope: "row" }, bar.label),
        element("td", {}, bar.rows.length),
        element("td", {}, length, namesOf(bar.rows), bar.mistake && toolFor?.(bar)),
      );
    });
    return section(title, "chart", lines);
  }

  const flagged = rows.filter(({ flags }) => flags.length > 0);
  const sections = [
    list("Flagged", flagged, flagsOn),
    chart("Scores", groupByScore(rows)),
    chart("Mistakes", groupByMistake(rows)),
    chart("Faults that are not logic", groupByCause(rows)),
    chart("Verdicts", groupByVerdict(rows)),
  ];
  return element("div", { class: "class-summary" }, element("div", {}, sections), list("Students", rows, remarksOn));
}

export const SUMMARY_STYLE = `
.class-summary table { width: 100%; margin-top: 6px; font-variant-numeric: tabular-nums }
.class-summary :is(th, td) { padding: 5px 10px 5px 0; font-weight: 400 }
.class-summary tbody tr { border-top: 1px solid var(--line) }
.class-summary tbody th { width: 34%; overflow-wrap: anywhere }
.class-summary td :is(p, summary, .names) { margin: 0; font-size: 0.87rem; overflow-wrap: anywhere }
.class-summary summary { padding: 3px 0; cursor: pointer }
.rows tr > :nth-child(n + 3) { width: 1%; padding-inline: 10px 0; text-align: right; white-space: nowrap }
.chart td:nth-child(2) { width: 3em; text-align: right }
.chart .length { height: 1.1em; margin-top: 0.2em; border-radius: 3px; background: #f2b179; print-color-adjust: exact }
.chart .names { display: flex; flex-wrap: wrap; gap: 0 14px }
@media (width < 560px) {
  .rows tr { display: grid; grid-auto-flow: column; grid-template-columns: minmax(0, 1fr) }
  .class-summary .rows tr > * { width: auto; min-width: 3.6em }
  .rows td:nth-child(2) { grid-area: 2 / 1 / auto / span 3; padding-top: 0 }
  .rows th:nth-child(2) { display: none }
}`;

/** What the pages get from their own style sheet. */
const FILE_STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; --line: light-dark(#e2dacb, #403a35) }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; background: light-dark(#faf8ef, #1b1917); color: light-dark(#3a332c, #eee6da) }
h2 { margin: 2rem 0 0; font-size: 1.1rem }
a { color: light-dark(#7a5a36, #e9c766) }
table { border-collapse: collapse; text-align: left }
th, td { vertical-align: top }
.names a { min-height: 24px }`;

interface Markup {
  html: string;
}

function htmlOf(content: Drawn<Markup>): string {
  if (Array.isArray(content)) return content.map(htmlOf).join("");
  if (typeof content === "object") return content.html;
  return content === undefined || content === false ? "" : escapeMarkup(reveal(String(content)));
}

const markup: SummaryPen<Markup>["element"] = (tag, { key, ...attributes }, ...contents) => {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeMarkup(value)}"`);
  // A line for each row.
  return { html: `${key ? "\n" : ""}<${tag}${written.join("")}>${htmlOf(contents)}</${tag}>` };
};

const linkTo = ({ student, name }: GradebookRow) =>
  markup("a", { href: `feedback/${encodeURIComponent(student.feedbackFile)}` }, name);

/** summary.html: one file, with no script and nothing to fetch. */
export const makeSummary = (rows: GradebookRow[], settings: RunSettings): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>slide2048: class summary</title>
<style>${FILE_STYLE}${SUMMARY_STYLE}</style>
<main>
<h1>Class summary</h1>
<p>${htmlOf(overviewOf(rows, settings))}</p>
${drawSummary(rows, settings.points, { element: markup, nameOf: linkTo }).html}
</main>
</html>
`;
