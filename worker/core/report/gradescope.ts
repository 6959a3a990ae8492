import {
  boardWith,
  exampleOf,
  MISTAKES,
  modelsOf,
  predictedExample,
  textbookBoard,
  textbookLines,
} from "../explain/index.ts";
import { CASES_SCORE, FULL_SCORE, scoreOf } from "../grade/index.ts";
import { CHALLENGE_SIDES, isIssue, listOf, makeJson, parseCase, sumOf, turnToLeft } from "../puzzle/index.ts";
import { type Check, type RuleCheck, ruleChecks, verdictCheck } from "./checks.ts";
import { isOpenNote, withheldCause } from "./messages/index.ts";
import { makeText } from "./text.ts";
import type { Example, NamedMistake, Report } from "./types.ts";

// A report for a student who must not see the cases yet. A program can put a case into anything that it prints, so
// the report is built anew from what the program cannot have worded. A new field of Report stays out by itself.

const NO_EXAMPLE: Example = { input: "", expected: "", actual: "", observed: false };

/** The report's own example may be one of the cases. It only chooses among the ways of making the mistake. */
function textbookExample({ id, example }: NamedMistake): Example {
  const mistake = MISTAKES.find((one) => one.id === id);
  const seen = parseCase(example.input);
  if (!mistake || isIssue(seen)) return NO_EXAMPLE;
  const { direction, grid } = seen;
  const models = modelsOf(mistake);
  const board = { direction, before: turnToLeft(grid, direction) };
  const model = models.find((one) => predictedExample(one, board).actual === example.actual) ?? models[0];
  const textbook = model && textbookBoard(model, mistake, direction, [...CHALLENGE_SIDES]);
  if (textbook) return predictedExample(model, textbook);
  // With no model of the mistake, nobody knows what the program prints there.
  const [lines] = CHALLENGE_SIDES.flatMap((side) => textbookLines(mistake, side));
  return lines ? exampleOf({ direction, before: boardWith(lines, lines[0].length) }, "", false) : NO_EXAMPLE;
}

function withCasesWithheld(report: Report): Report {
  const { verdict, passed, total, score, secondCheck, cause } = report;
  const mistakes = report.mistakes.map((mistake) => ({
    ...mistake,
    evidence: `It shows with ${listOf(mistake.scope.directions)}.`,
    example: textbookExample(mistake),
  }));
  return {
    verdict,
    passed,
    total,
    score,
    secondCheck,
    language: report.language,
    function: report.function,
    game: report.game,
    cause: cause && withheldCause(cause),
    rules: [],
    mistakes,
    // For a mistake with no name. Its words are ours.
    stages: report.stages?.slice(0, 1),
    failures: [],
    extraLines: [],
    keyErrors: [],
    notes: report.notes.filter(isOpenNote),
  };
}

export const VISIBILITIES = ["visible", "after_due_date", "after_published", "hidden"] as const;
export type Visibility = (typeof VISIBILITIES)[number];

const WHEN_SHOWN: Record<Exclude<Visibility, "visible">, string> = {
  after_due_date: "You will see the cases and your program's log after the due date.",
  after_published: "You will see the cases and your program's log when the grades are published.",
  hidden: "Only your teacher sees the cases and your program's log.",
};

interface GradescopeOptions {
  points?: number;
  /** Of the tests. Gradescope shows the top-level output at once, so that then holds no case and no log. */
  visibility?: Visibility;
  /** From a run that had none of the cases, so that it can be shown at once. */
  compilerLog?: string;
}

/** A score out of 100, as points out of what the assignment is worth. */
export const pointsFor = (score: number, points: number): number => Math.round(score * points) / FULL_SCORE;

/** results.json. Every output is marked as text, or Gradescope would render it as HTML. */
export function makeGradescope(report: Report, options: GradescopeOptions = {}): string {
  const { points = FULL_SCORE, visibility = "visible", compilerLog } = options;
  const score = report.score ?? scoreOf(report);
  const testOf = ({ name, isPassed }: Check, output: string, earned: number, most: number) => ({
    name,
    score: pointsFor(earned, points),
    max_score: pointsFor(most, points),
    status: isPassed ? "passed" : "failed",
    output,
    output_format: "text",
    visibility,
  });
  const verdict = verdictCheck(report);
  const rules = ruleChecks(report);
  // The rules share the part of the score that cases earn, and the verdict has the rest.
  const worthOf = ({ weight }: RuleCheck) => (CASES_SCORE * weight) / 100;
  const rulesWorth = sumOf(rules.map(worthOf));
  const isOpen = visibility === "visible";
  const tests = [
    ...rules.map((rule) =>
      testOf(rule, `${rule.summary}\n\n${rule.details}`.trimEnd(), worthOf(rule) * rule.share, worthOf(rule)),
    ),
    testOf(
      verdict,
      isOpen ? verdict.summary : verdict.details,
      Math.max(0, score - rulesWorth),
      FULL_SCORE - rulesWorth,
    ),
  ];
  const output = isOpen
    ? makeText(report)
    : `${makeText({ ...withCasesWithheld(report), log: compilerLog })}\n${WHEN_SHOWN[visibility]}\n`;
  return makeJson({ score: pointsFor(score, points), output, output_format: "text", tests });
}
