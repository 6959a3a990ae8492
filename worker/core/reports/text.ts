import type { Example, Failure, NamedMistake, Report } from "../judge/report.ts";
import { RULES } from "../judge/rules.ts";
import { count, makeParagraphs, reveal, wrap } from "../puzzle/text.ts";
import { drawBoards, gridIn, inColour, type Paint, plainly } from "./boards.ts";
import { exampleInWords, headline, reachInWords, suiteInWords } from "./words.ts";

const [DRAWN_FAILURES, SHOWN_LINES] = [3, 5];
const PROSE_WIDTH = 100;

const indent = (lines: string[]) => lines.map((line) => `  ${line}`);
const wrapProse = (prose: string) => wrap(prose, PROSE_WIDTH);
const more = (total: number, shown: number) => (total > shown ? [`and ${count(total - shown, "more", "more")}`] : []);

function boardsOf({ input, expected, actual }: Omit<Example, "observed">, paint: Paint): string[] {
  const [before, right, printed] = [input, expected, actual].map(gridIn);
  const heading = input ? [reveal(input)] : [];
  if (!right || right.length !== printed?.length) {
    return [...heading, `expected: ${reveal(expected)}`, `actual:   ${actual ? reveal(actual) : "‹no answer›"}`];
  }
  const panels = [
    ...(before ? [{ title: "before", grid: before }] : []),
    { title: "expected", grid: right },
    { title: "actual", grid: printed, against: right },
  ];
  return [...heading, ...drawBoards(panels, paint)];
}

export function describeFailure(failure: Failure, paint = plainly): string[] {
  const place = failure.line ? `, on line ${failure.line} of the output` : "";
  return [paint("bold", `Case ${failure.case}: ${failure.status}${place}`), ...indent(boardsOf(failure, paint))];
}

function describeMistake(mistake: NamedMistake, report: Report, paint: Paint): string[] {
  const { id, title, advice, evidence, example } = mistake;
  const prose = [
    `${evidence} ${reachInWords(mistake, report)}`,
    advice,
    `Smallest example: ${exampleInWords(example)}`,
  ];
  return [
    `${paint("bold", `${title}.`)} ${paint("dim", `(${id})`)}`,
    ...indent([...prose.flatMap(wrapProse), ...boardsOf(example, paint)]),
  ];
}

function describeRules({ rules, score, passed, total }: Report, paint: Paint): string[] {
  if (rules.length < 2 || (score === undefined && passed === total)) return [];
  const width = String(total).length;
  return rules.map((rule) => {
    const mark = rule.passed === rule.total ? paint("green", "ok  ") : paint("red", "FAIL");
    const tally = `${String(rule.passed).padStart(width)} of ${String(rule.total).padEnd(width)}`;
    return `${mark}  ${tally}  ${rule.id.padEnd(15)} ${paint("dim", RULES[rule.id])}`;
  });
}

const titled = (title: string, lines: string[], paint: Paint) =>
  lines.length > 0 ? [paint("bold", title), ...indent(lines)] : [];

/** For a terminal. Everything that a program printed passes through `reveal`. */
export function makeText(report: Report, { colour = false } = {}): string {
  const paint = colour ? inColour : plainly;
  const { suite, mistakes, smallestFailure, culprit, failures, extraLines, keyErrors, notes, log = "" } = report;
  const isNewExample = smallestFailure && !mistakes.some(({ example }) => example.input === smallestFailure.input);
  const logLines = log
    ? log.split("\n").map((line) => `> ${reveal(`.${line.replaceAll("\t", "    ")}.`).slice(1, -1)}`)
    : [];
  const extras = extraLines.slice(0, SHOWN_LINES).map(({ line, text }) => `line ${line}: ${reveal(text)}`);
  const keyLines = keyErrors
    .slice(0, SHOWN_LINES)
    .flatMap((error) => [
      `case ${error.case}: it says ${error.given ? reveal(error.given) : "nothing"}`,
      `${" ".repeat(`case ${error.case}: `.length)}and not ${error.correct}`,
    ]);
  const paragraphs = [
    [
      paint("bold", paint(report.verdict === "accepted" ? "green" : "red", headline(report))),
      ...(suite ? [paint("dim", `Suite ${suiteInWords(suite)}`)] : []),
    ],
    titled(report.verdict === "compile-error" ? "The compiler said" : "The program said", logLines, paint),
    titled(`Case ${culprit?.case} stops it`, culprit ? [culprit.input] : [], paint),
    ...mistakes.map((mistake) => describeMistake(mistake, report, paint)),
    titled("The smallest case that it fails", isNewExample ? boardsOf(smallestFailure, paint) : [], paint),
    notes.flatMap((note) => wrapProse(reveal(note.message)).map((line, at) => (at === 0 ? `- ${line}` : `  ${line}`))),
    ...(report.verdict === "compile-error"
      ? []
      : [
          describeRules(report, paint),
          ...failures.slice(0, DRAWN_FAILURES).map((failure) => describeFailure(failure, paint)),
          more(report.total - report.passed, DRAWN_FAILURES).map(
            (line) => `… ${line}; the JSON report lists the first 100.`,
          ),
        ]),
    titled("Extra lines", [...extras, ...(extraLines.length > SHOWN_LINES ? ["…"] : [])], paint),
    titled("Errors in the expected output", [...keyLines, ...(keyErrors.length > SHOWN_LINES ? ["…"] : [])], paint),
  ];
  return makeParagraphs(paragraphs);
}
