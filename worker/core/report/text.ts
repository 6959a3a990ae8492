// Feedback for a terminal. Everything that a program printed passes through `reveal`.

import { MISTAKES } from "../explain/index.ts";
import { count, DIRECTIONS, listOf, makeParagraphs, reveal, wrap } from "../puzzle/index.ts";
import type { Audit } from "../verify/index.ts";
import { drawBoards, drawLine, inColour, type Paint, plainly } from "./boards.ts";
import { type Feedback, feedbackOf, type Section } from "./feedback.ts";
import type { ShownFailure } from "./shown-failures.ts";
import type { Report, RuleResult } from "./types.ts";
import { headline, passedSecondCheckInWords, suiteInWords } from "./words.ts";

const SHOWN_LINES = 5;
const INDENT = "  ";
const PROSE_WIDTH = 80 - INDENT.length;

const indent = (lines: string[]) => lines.map((line) => INDENT + line);
/** A space at which no line may break. After `reveal`, a text has no such character of its own. */
const GLUE = "\u0001";
const wrapGlued = (text: string) => wrap(text, PROSE_WIDTH).map((line) => line.replaceAll(GLUE, " "));
/** A row of tiles stays on one line. */
const wrapProse = (prose: string) => wrapGlued(reveal(prose).replace(/(?<=\d) (?=\d)/g, GLUE));
const hang = ([first, ...rest]: string[]) => [first, ...indent(rest)];
const firstFew = (entries: string[][]) => [
  ...entries.slice(0, SHOWN_LINES).flat(),
  ...(entries[SHOWN_LINES] ? ["…"] : []),
];

const titled = (title: string, lines: string[], paint: Paint) =>
  lines.length > 0 ? [paint("bold", title), ...indent(lines)] : [];

/** The title shares its line with the first point, to keep all sections on one screen. */
function sectionLines({ title, points }: Section, paint: Paint): string[] {
  const [first, ...rest] = points.flatMap(({ lead, text, input }, at) => [
    ...hang(wrapProse([at === 0 ? `${title}:` : "-", lead, text].filter(Boolean).join(" "))),
    ...indent(indent(input ? [reveal(input)] : [])),
  ]);
  return [paint("bold", `${title}:`) + first.slice(title.length + 1), ...rest];
}

function viewLines({ input, view }: ShownFailure, paint: Paint): string[] {
  const heading = input ? [reveal(input)] : [];
  if (view.kind === "texts") {
    const actual = view.actual ? reveal(view.actual) : "‹no answer›";
    return [...heading, `expected: ${reveal(view.expected)}`, `actual:   ${actual}`, ...wrapProse(view.remark ?? "")];
  }
  if (view.kind === "lines") {
    const more = view.moreLines > 0 ? [`and ${count(view.moreLines, "more wrong line")}`] : [];
    return [...(view.move ? [view.move] : []), ...view.lines.flatMap((line) => drawLine(line, paint)), ...more];
  }
  const panels = [
    ...(view.puzzle ? [{ title: "before", grid: view.puzzle.grid }] : []),
    { title: "expected", grid: view.expected },
    { title: "actual", grid: view.actual, against: view.expected },
  ];
  return [...heading, ...drawBoards(panels, paint)];
}

export const failureLines = (failure: ShownFailure, paint = plainly): string[] =>
  titled(failure.title, viewLines(failure, paint), paint);

function logLines({ log }: Feedback, isUrgent: boolean, paint: Paint): string[] {
  if (log?.isUrgent !== isUrgent) return [];
  const quoted = log.lines.map((line) => `> ${line}`);
  return titled(log.title, quoted, paint);
}

function ruleLines(rules: RuleResult[]): string[] {
  const isAlike = rules.every(({ passed, total }) => passed === total) || rules.every(({ passed }) => passed === 0);
  if (rules.length < 2 || isAlike) return [];
  const tallies = rules.map(({ id, passed, total }) => `${id}${GLUE}${passed}/${total}`);
  return hang(wrapGlued(`Cases passed, by rule: ${tallies.join(", ")}`));
}

const keyErrorLines = ({ case: number, given, correct }: Report["keyErrors"][number]) => [
  `case ${number}: it says ${given ? reveal(given) : "nothing"}`,
  `${" ".repeat(`case ${number}: `.length)}and not ${correct}`,
];

export function makeText(report: Report, { colour = false } = {}): string {
  const paint = colour ? inColour : plainly;
  const { suite, extraLines, keyErrors } = report;
  const feedback = feedbackOf(report);
  return makeParagraphs([
    ...feedback.opening.map((section) => sectionLines(section, paint)),
    [
      paint("bold", paint(report.verdict === "accepted" ? "green" : "red", headline(report))),
      ...(suite ? [paint("dim", `Suite ${suiteInWords(suite)}`)] : []),
      ...wrapProse(passedSecondCheckInWords(report)),
      ...wrapProse(report.function?.description ?? ""),
    ],
    ...feedback.sections.map((section) => sectionLines(section, paint)),
    logLines(feedback, true, paint),
    ...feedback.failures.map((failure) => failureLines(failure, paint)),
    feedback.remarks.flatMap((remark) => hang(wrapProse(`- ${remark}`))),
    titled("Extra lines", firstFew(extraLines.map(({ line, text }) => [`line ${line}: ${reveal(text)}`])), paint),
    titled("Errors in the expected output", firstFew(keyErrors.map(keyErrorLines)), paint),
    ruleLines(feedback.rules),
    logLines(feedback, false, paint),
  ]);
}

const AUDIT_WIDTH = 100;

export const auditHeadline = ({ caught }: Audit): string =>
  `These cases catch ${caught.length === MISTAKES.length ? "all" : `${caught.length} of the`} ${MISTAKES.length} known mistakes, in every known form and every direction.`;

/** Each title says for which directions, unless that is all of them. */
export const missedMistakes = ({ gaps }: Audit): { id: string; title: string }[] =>
  gaps.map(({ id, directions }) => {
    const where = directions.length < DIRECTIONS.length ? ` (for ${listOf(directions, "or")})` : "";
    return { id, title: `${MISTAKES.find((mistake) => mistake.id === id)?.title}${where}` };
  });

export function makeAuditText(audit: Audit): string {
  const missed = missedMistakes(audit).map(({ id, title }) => `  ${id.padEnd(24)}${title}`);
  const paragraphs = [
    [auditHeadline(audit)],
    missed.length > 0 ? ["A program could pass them with some form of:", ...missed] : [],
    audit.notes.flatMap(({ message }) => wrap(message, AUDIT_WIDTH).map((line, at) => `${at > 0 ? " " : "-"} ${line}`)),
    audit.suggestedCases.length > 0 ? ["Add these to close the gap:", ...audit.suggestedCases] : [],
  ];
  return makeParagraphs(paragraphs);
}
